// Package confirm has the pinned Quint's simulator go along the explorer's counterexamples. Quint's
// command line can only sample, so a script drives the simulator, for any number of paths in one call.
package confirm

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/quint/internal/cli"
)

//go:embed confirm.js
var script string

// Request is the paths of one model.
type Request struct {
	Main  string `json:"main"`
	Init  string `json:"init"`
	Paths []Path `json:"paths"`
}

// Path is a trace of Step, in ITF, that is said to end in a violation of Invariant.
type Path struct {
	Step      string         `json:"step"`
	Invariant string         `json:"invariant"`
	Trace     jsontext.Value `json:"trace"`
}

// Followed is what Quint made of a path.
type Followed struct {
	// Trace is the simulator's own record, in ITF, as far as it got.
	Trace jsontext.Value `json:"trace"`
	// Violation says that it got to the end, and found the invariant false there.
	Violation bool `json:"violation"`
	// Obstacle is why it got no further, or could not evaluate the invariant.
	Obstacle string `json:"obstacle"`
}

// Key identifies the request, and the script that answers it.
func (r Request) Key() string {
	sum := digest.New()
	sum.Add(script, r.Main, r.Init)
	for _, path := range r.Paths {
		sum.Add(path.Step, path.Invariant, string(bytes.TrimSpace(path.Trace)))
	}
	return sum.Sum()
}

// Run makes the call in root, on the model in input, and returns what [Request.Read] reads. It may
// write in scratch.
func (r Request) Run(ctx context.Context, root, input, scratch string) ([]byte, error) {
	request, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	// The extension keeps a package.json above the folder from making it an ES module.
	scriptFile, requestFile := filepath.Join(scratch, "confirm.cjs"), filepath.Join(scratch, "request.json")
	for file, content := range map[string][]byte{scriptFile: []byte(script), requestFile: request} {
		if err := os.WriteFile(file, content, 0o600); err != nil {
			return nil, err
		}
	}
	out, err := cli.Run(ctx, cli.Call{Script: scriptFile, Args: []string{"confirm", input, requestFile}, Dir: root})
	if err != nil {
		return nil, err
	}
	if report, err := out.Read(root); err != nil {
		return nil, err
	} else if !report.Clean {
		return nil, report.Err()
	}
	_, err = r.Read(out.Report)
	return out.Report, err
}

// Read returns an answer for each of the request's paths.
func (r Request) Read(report []byte) ([]Followed, error) {
	var answer struct {
		Followed []Followed `json:"followed"`
	}
	if err := json.Unmarshal(report, &answer); err != nil {
		return nil, fmt.Errorf("the answer from Quint is unreadable: %w", err)
	}
	if len(answer.Followed) != len(r.Paths) {
		return nil, fmt.Errorf("the answer from Quint is for %d of %d paths", len(answer.Followed), len(r.Paths))
	}
	return answer.Followed, nil
}
