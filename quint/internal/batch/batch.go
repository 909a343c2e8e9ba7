// Package batch splits a simulation into calls to Quint, and packs each call's traces into one
// cache entry.
package batch

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/quint/internal/cli"
)

// A call costs seconds before it starts, and Quint holds all its traces in memory. These bounds
// weigh the two, and do not depend on the machine, since they decide which traces a seed gives.
const (
	maxTraces = 500
	maxSteps  = 10_000
)

// Request is one simulation by Quint.
type Request struct {
	Step       string
	Invariants []string
	// Quint tries up to Samples traces of up to Steps steps, and keeps Keep of them. It stops
	// early after Keep violations.
	Samples, Steps, Keep int
	Seed                 string
}

// Split plans calls that keep every one of whole's samples, each call with a seed of its own.
func Split(whole Request) []Request {
	size := max(1, min(maxTraces, maxSteps/max(1, whole.Steps)))
	var parts []Request
	for done := 0; done < whole.Samples; done += size {
		part := whole
		part.Samples = min(size, whole.Samples-done)
		part.Keep = part.Samples
		part.Seed = Seed(whole.Seed, "batch", strconv.Itoa(len(parts)))
		parts = append(parts, part)
	}
	return parts
}

// Seed derives a seed for Quint from a user's seed and its purpose. Quint's generator is a counter,
// so seeds that are close to each other share traces.
func Seed(fields ...string) string { return "0x" + digest.Of(fields...)[:15] }

// Batch is what one call gave.
type Batch struct {
	// Violation is Quint's own finding. It can prevent a pass, and never makes one.
	Violation bool
	// Traces holds ITF without #meta, so that equal traces are equal bytes.
	Traces [][]byte
}

// Template is the --out-itf that makes Quint write into dir what Pack reads.
func Template(dir string) string { return filepath.Join(dir, "{seq}.itf.json") }

// Pack returns the cache entry for a simulation that wrote to dir and ended with report: a line
// with Quint's status, and a line for each trace. A call that did not give what req asked for is an
// error, and so is never stored.
func Pack(req Request, report cli.Report, dir string) ([]byte, error) {
	violation := report.Status == cli.StatusViolation && !report.Clean && len(report.Errors) == 0
	if report.Stage != cli.StageRunning || !violation && (report.Status != cli.StatusOK || !report.Clean) {
		return nil, fmt.Errorf("the simulation stopped: %w", report.Err())
	}
	entry := bytes.NewBufferString(report.Status)
	for i := range req.Keep {
		raw, err := os.ReadFile(filepath.Join(dir, strconv.Itoa(i)+".itf.json"))
		if errors.Is(err, fs.ErrNotExist) {
			if violation && i > 0 {
				break
			}
			return nil, fmt.Errorf("the simulation wrote only %d of %d traces", i, req.Keep)
		}
		if err != nil {
			return nil, err
		}
		var trace struct {
			Vars   jsontext.Value `json:"vars"`
			States jsontext.Value `json:"states"`
		}
		if err := json.Unmarshal(raw, &trace); err != nil {
			return nil, fmt.Errorf("the simulation wrote an unreadable trace: %w", err)
		}
		if string(trace.States) == "[]" {
			return nil, errors.New("no initial state: the init action is not enabled for the picks that Quint tried, and a trace has zero states")
		}
		entry.WriteByte('\n')
		if err := json.MarshalWrite(entry, trace); err != nil {
			return nil, err
		}
	}
	return entry.Bytes(), nil
}

// Unpack is the inverse of Pack. It parses no trace.
func Unpack(entry []byte) Batch {
	lines := bytes.Split(entry, []byte("\n"))
	return Batch{Violation: string(lines[0]) != cli.StatusOK, Traces: lines[1:]}
}
