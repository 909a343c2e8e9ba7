// Package record runs one command and leaves its receipt. It gathers facts and acts; package
// decide draws every conclusion.
package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

const defaultGrace = 5 * time.Second

// Request is a run to record. Its paths may be relative.
type Request struct {
	Check   decide.Check
	OutDir  string
	Timeout time.Duration
	Grace   time.Duration // zero is defaultGrace
	Env     []string      // all of the command's environment; nil is this process's
	// Declared binds submodules and LFS files, and words the explanations for a check in surety.yaml,
	// which has keys and not flags.
	Declared bool
	// Project, if set, is the root of the project that declares the check. See [input.Input.Widen].
	Project string
	// Stdout and Stderr, if set, also get the command's output as it comes.
	Stdout, Stderr io.Writer
}

// Result is a recorded run.
type Result struct {
	Receipt *receipt.Receipt
	SHA256  string // of its file
	OutDir  string
	// Input is what the command started on. It may be nil if that was not launched.
	Input *tree.Snapshot
	// Explanations say, for people, what lies behind each of the receipt's reasons.
	Explanations []string
	Warnings     []string
}

// Run records one command. A [*reason.Error] is wrong usage, and leaves nothing behind. Any other
// error means that there is no receipt. It is bound by [proc.Supervise]'s rule on subprocesses.
func Run(ctx context.Context, req Request) (*Result, error) {
	if fault := req.validate(); fault != nil {
		return nil, fault
	}
	req.Check.Cwd, req.OutDir = fspath.Real("", req.Check.Cwd), fspath.Real("", req.OutDir)
	if req.Env == nil {
		req.Env = os.Environ()
	}
	r := &recorder{req: req, causes: map[reason.Code]error{}}
	r.run = decide.Run{Check: req.Check, Timeout: req.Timeout, Started: time.Now()}
	r.run.CwdFromReceipt, _ = filepath.Rel(req.OutDir, req.Check.Cwd) // both are absolute
	if !receipt.IsText(req.Check.Cwd) || !receipt.IsText(r.run.CwdFromReceipt) {
		return nil, &reason.Error{Code: reason.InvalidArguments, Detail: "the working directory's real path is not UTF-8, so no manifest could name it"}
	}

	seen := r.locate(ctx)
	// A folder inside the input would itself change the input, so that refusal has no receipt.
	var folder *folder
	if !seen.OutDirInside {
		var err error
		if folder, err = createFolder(req.OutDir); err != nil {
			return nil, err
		}
		r.inspect(ctx, &seen)
	}
	r.run.Refusal = decide.Refusal(req.Check, seen)
	if r.run.Refusal == "" && ctx.Err() == nil {
		r.launch(ctx, folder)
	}
	r.run.Interrupted = proc.Interrupted(ctx)
	if r.run.Child == nil && ctx.Err() != nil {
		r.run.Interrupted = true // the caller's deadline is no fault of the input
	}
	if folder != nil {
		r.run.Logs = folder.closeLogs()
	}
	sealed := decide.Seal(r.run)
	result := &Result{Receipt: sealed, OutDir: req.OutDir, Input: r.run.Before, Explanations: r.explain(sealed.Gate.Reasons)}
	if sealed.Child.Launched {
		r.warn(result)
	}
	if folder != nil {
		var err error
		if result.SHA256, err = folder.publish(sealed); err != nil {
			return nil, fmt.Errorf("the run has no receipt: %w", err)
		}
	}
	return result, nil
}

// recorder holds one run's facts as they come in.
type recorder struct {
	req    Request
	run    decide.Run
	input  input.Input
	path   string // the executable, as it is to be run
	causes map[reason.Code]error
}

// because keeps the error behind a code, to explain it.
func (r *recorder) because(code reason.Code, cause error) reason.Code {
	r.causes[code] = cause
	return code
}

func (r *recorder) launch(ctx context.Context, folder *folder) {
	r.run.Started = time.Now()
	child, err := proc.Supervise(ctx, proc.Job{
		Path: r.path, Args: r.req.Check.Argv, Dir: r.req.Check.Cwd, Env: WithVariable(r.req.Env, "PWD", r.req.Check.Cwd),
		Stdout: folder.stdout.echoing(r.req.Stdout), Stderr: folder.stderr.echoing(r.req.Stderr),
		Timeout: r.req.Timeout, Grace: cmp.Or(r.req.Grace, defaultGrace), KeepDaemons: r.req.Check.AllowDaemons,
	})
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		r.run.Refusal = r.because(reason.LaunchFailed+reason.Code(cmp.Or(unix.ErrnoName(errno), "EUNKNOWN")), err)
		return
	}
	r.run.Child = &child
	r.because(reason.LogsIncomplete, child.OutputErr)
	// An interrupted run still says what became of its input.
	var fault *reason.Error
	if r.run.After, fault = r.input.Snapshot(context.WithoutCancel(ctx), r.req.Check); fault != nil {
		r.because(reason.InputStateUnavailable, errors.New(fault.Detail))
		return
	}
	r.run.Touched = tree.Touched(r.run.Before, r.run.After)
}
