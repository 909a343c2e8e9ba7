// Package cli makes one call to the pinned Quint, which it installs on first use.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/proc"
)

// DefaultTimeout is the deadline of a call that names none.
const DefaultTimeout = 10 * time.Minute

// slots keeps the number of calls at once to the number of cores, as each takes hundreds of MB.
var slots = make(chan struct{}, runtime.GOMAXPROCS(0))

// Call is one start of Quint.
type Call struct {
	// Args begins with the subcommand. Run adds --out, and --backend where there is a choice.
	Args []string
	// Script, if set, is a file that Node runs in place of Quint's command line, whose path it gets
	// as its last argument.
	Script string
	// Dir is the working directory; empty means the caller's.
	Dir string
	// Timeout counts from Quint's start; zero means DefaultTimeout.
	Timeout time.Duration
	// Console asks for Quint's text for people in place of a report.
	Console bool
}

// Output is all that a call left behind.
type Output struct {
	Exit           proc.Exit
	Stdout, Stderr []byte
	// Report is the JSON that Quint wrote for --out, or nil if it wrote none.
	Report []byte
}

func (c Call) args(report string) []string {
	args := slices.Clone(c.Args)
	// The default backend would download a binary that is not pinned.
	if len(args) > 0 && (args[0] == "run" || args[0] == "test") {
		args = append(args, "--backend=typescript")
	}
	if !c.Console {
		args = append(args, "--out="+report)
	}
	return args
}

// environment leaves out Quint's own settings: they change what a seed gives, and are in no cache key.
func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "QUINT_") })
}

// Run makes the call. An error means that Quint could not be installed or started; how it ended
// is in the output, for the caller to judge.
func Run(ctx context.Context, call Call) (Output, error) {
	quint, err := pins.Quint(ctx)
	if err != nil {
		return Output{}, err
	}
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return Output{}, ctx.Err()
	}
	dir, err := os.MkdirTemp("", "surety-quint-")
	if err != nil {
		return Output{}, err
	}
	defer os.RemoveAll(dir)
	if dir, err = filepath.Abs(dir); err != nil {
		return Output{}, err
	}

	// Quint exits without draining a pipe, so it must write to files.
	stdout, err := os.Create(filepath.Join(dir, "stdout"))
	if err != nil {
		return Output{}, err
	}
	defer stdout.Close()
	stderr, err := os.Create(filepath.Join(dir, "stderr"))
	if err != nil {
		return Output{}, err
	}
	defer stderr.Close()
	report := filepath.Join(dir, "report")

	if call.Timeout == 0 {
		call.Timeout = DefaultTimeout
	}
	args := slices.Concat(quint, call.args(report))
	if call.Script != "" {
		args = slices.Concat([]string{quint[0], call.Script}, call.args(report), quint[1:])
	}
	var out Output
	out.Exit, err = proc.Run(ctx, proc.Spec{
		Args:    args,
		Dir:     call.Dir,
		Env:     environment(),
		Stdout:  stdout,
		Stderr:  stderr,
		Timeout: call.Timeout,
	})
	if err != nil {
		return Output{}, fmt.Errorf("starting Quint: %w", err)
	}
	for path, content := range map[string]*[]byte{stdout.Name(): &out.Stdout, stderr.Name(): &out.Stderr, report: &out.Report} {
		if *content, err = os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Output{}, err
		}
	}
	return out, nil
}
