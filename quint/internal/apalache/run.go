// Package apalache makes one bounded check with the pinned Apalache, and judges what it shows.
package apalache

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/quint/itf"
)

const (
	inputFile = "model.qnt.json"
	outFolder = "out"
)

// Call is one start of Apalache.
type Call struct {
	Java, Jar string
	// Compiled is Quint's compiled JSON, which defines q::init, q::step and q::inv.
	Compiled []byte
	Length   int
	Timeout  time.Duration
}

// Answer is what Apalache said. The zero value says nothing.
type Answer struct {
	// NoError is true if it found no violation within the length.
	NoError bool
	// Violation is its counterexample, which nothing has confirmed yet.
	Violation *itf.Trace
	// Tail is the end of its log. It is set along with an error too.
	Tail string
}

// Run makes the call in a private folder. Anything but one of the two exact outcomes is an error.
func Run(ctx context.Context, call Call) (Answer, error) {
	dir, err := os.MkdirTemp("", "surety-apalache-")
	if err != nil {
		return Answer{}, err
	}
	defer os.RemoveAll(dir)
	if dir, err = filepath.Abs(dir); err != nil {
		return Answer{}, err
	}
	if err := os.WriteFile(filepath.Join(dir, inputFile), call.Compiled, 0o600); err != nil {
		return Answer{}, err
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return Answer{}, err
	}
	defer log.Close()
	out := filepath.Join(dir, outFolder)
	exit, err := proc.Run(ctx, proc.Spec{
		Args: []string{
			call.Java, "-Duser.home=" + dir, "-Djava.io.tmpdir=" + dir, "-jar", call.Jar,
			"check", "--length=" + strconv.Itoa(call.Length), "--init=q::init", "--next=q::step", "--inv=q::inv",
			"--out-dir=" + out, inputFile,
		},
		Dir: dir, Env: environment(dir), Stdout: log, Stderr: log, Timeout: call.Timeout,
	})
	if err != nil {
		return Answer{}, fmt.Errorf("starting Apalache: %w", err)
	}
	if _, err := log.Seek(0, io.SeekStart); err != nil {
		return Answer{}, err
	}
	return Read(exit, log, os.DirFS(out), call.Length)
}

// environment is an allowlist, as a variable such as JAVA_TOOL_OPTIONS can change what Java runs.
// The locale stays: Java spells paths by it.
func environment(home string) []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains([]string{"PATH", "LANG", "LC_ALL", "LC_CTYPE"}, name)
	})
	return append(kept, "HOME="+home, "TMPDIR="+home)
}

// Read gives the answer of a run that ended so, with this log and this output folder.
func Read(exit proc.Exit, log io.Reader, out fs.FS, length int) (Answer, error) {
	said, err := scan(log)
	answer := Answer{Tail: strings.Join(said.tail, "\n")}
	if err != nil {
		return answer, fmt.Errorf("reading Apalache's log: %w", err)
	}
	violated, err := said.outcome(exit, length)
	if err != nil {
		return answer, err
	}
	traces, err := fs.Glob(out, inputFile+"/*/violation1.itf.json")
	switch {
	case err != nil:
	case !violated && len(traces) == 0:
		answer.NoError = true
	case !violated:
		err = fmt.Errorf("the log of Apalache reports no error, but it wrote %s", traces[0])
	case len(traces) != 1:
		err = fmt.Errorf("the log of Apalache reports a violation, but it wrote %d traces, not 1", len(traces))
	default:
		answer.Violation, err = readTrace(out, traces[0])
	}
	return answer, err
}

func readTrace(out fs.FS, name string) (*itf.Trace, error) {
	file, err := out.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	trace, err := itf.Read(file)
	if err != nil {
		return nil, fmt.Errorf("the trace of Apalache's violation is not valid: %w", err)
	}
	return trace, nil
}
