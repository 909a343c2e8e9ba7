package gotest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/internal/proc"
)

// roomFactor is how many times its cap a process may reserve in a roomy run.
const roomFactor = 8

// Options say how to run a test.
type Options struct {
	// Timeout is required.
	Timeout time.Duration
	// Memory caps each process's writable memory, in bytes, on Linux. Zero is no cap.
	Memory int64
	// Roomy holds Memory against what a process uses, and ends the whole run there. Otherwise a child
	// that is refused memory dies unseen, and its test fails like any other.
	Roomy bool
	// FailFast starts no subtest after one has failed.
	FailFast bool
	// Env (KEY=value) overrides the runner's environment.
	Env []string
}

// Run is how one run of a named test went.
type Run struct {
	// Status is Passed only if the named test passed and its binary exited 0, and
	// Failed only if the test itself failed or panicked. All doubt is Unfinished.
	Status Status
	// Reason is one line, for every status but Passed.
	Reason string
	// Output is an excerpt of what the test printed.
	Output string
	// Attrs are those of the test and its subtests.
	Attrs   []Attr
	Elapsed time.Duration
	// PanickedAtStart says that the binary panicked before the test began.
	PanickedAtStart bool
	// Missing says that the binary ran well, and has no such test.
	Missing bool
}

// Pattern is the value of -run that selects one test or subtest, and no other of its level.
func Pattern(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

// Run runs one test or subtest as `go test` would, in its package's folder, with
// a temporary folder of its own.
func (b *Binary) Run(ctx context.Context, name string, options Options) Run {
	temporary, err := os.MkdirTemp(b.runner.scratch, "")
	if err != nil {
		return Run{Reason: "no temporary folder: " + err.Error()}
	}
	defer os.RemoveAll(temporary)

	started := time.Now()
	var parser Parser
	exit, err := b.runner.convert(ctx, b.command(name, temporary, options), &parser)
	if errors.Is(err, proc.ErrMemory) {
		return Run{Reason: err.Error(), Elapsed: time.Since(started)}
	} else if err != nil {
		return Run{Reason: "the test could not be run: " + err.Error()}
	}
	report, err := parser.Finish()
	run := judge(name, report, err, exit)
	run.Elapsed = time.Since(started)
	// At the cap the runtime may fault on memory of its own before it can say that it has none.
	if run.Status == Unfinished && options.Memory > 0 && report.Starved == "" && signalLine.MatchString(report.Fatal) {
		run.Reason += fmt.Sprintf("; it may be that it ran short of a resource, the %d MiB of memory that it was given", options.Memory>>20)
	}
	if exit.TimedOut {
		run.Reason = fmt.Sprintf("timed out after %s", options.Timeout.Round(time.Second))
	}
	// A lost temporary folder or a full disk looks like any other failure.
	if run.Status == Failed {
		if err := os.WriteFile(filepath.Join(temporary, ".surety-probe"), []byte{0}, 0o600); err != nil {
			run.Status, run.Reason = Unfinished, "the test failed, and its temporary folder is unusable: "+err.Error()
		}
	}
	return run
}

func (b *Binary) command(name, temporary string, options Options) proc.Spec {
	args := []string{
		b.Path, "-test.v=test2json", "-test.paniconexit0", "-test.count=1", "-test.run=" + Pattern(name),
		// Ours must be the deadline that strikes: a test that watches t.Deadline would make a hang look like a failure.
		"-test.timeout=" + (10*options.Timeout + time.Minute).String(),
	}
	if options.FailFast {
		args = append(args, "-test.failfast")
	}
	reserved, resident := options.Memory, int64(0)
	if options.Roomy {
		reserved, resident = roomFactor*options.Memory, options.Memory
	}
	if reserved > 0 {
		// ulimit fails only where the cap is already lower, or is not supported.
		limit := fmt.Sprintf(`ulimit -d %d 2>/dev/null; ulimit -c 0; exec "$@"`, reserved>>10)
		args = append([]string{"/bin/sh", "-c", limit, "sh"}, args...)
	}
	path := filepath.Join(b.runner.goroot, "bin") + string(filepath.ListSeparator) + os.Getenv("PATH")
	own := []string{"PWD=" + b.dir, "TMPDIR=" + temporary, "GOTMPDIR=" + temporary, "PATH=" + path}
	return proc.Spec{Args: args, Dir: b.dir, Env: slices.Concat(b.runner.env, own, options.Env), Timeout: options.Timeout, Resident: resident}
}
