// Package proc is the one place that starts subprocesses. Each runs in a process group of its
// own, under a deadline, and only that group or a child of this process is ever signalled.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// toolGrace is how long a tool has between SIGTERM and SIGKILL, and how long its output is
// awaited once it has gone.
const toolGrace = 5 * time.Second

// Spec describes a tool to run.
type Spec struct {
	Args           []string // Args[0] is looked up in PATH
	Dir            string
	Env            []string // nil inherits
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Timeout        time.Duration // zero: only the context ends it
	// Resident, on Linux, ends the tool once one of its processes holds that many bytes. Zero is no limit.
	Resident int64
}

// Run runs a tool to its end and then ends whatever is left of its group. The error is for a
// tool that could not start or whose output was lost; how it ended is in the Exit.
func Run(ctx context.Context, spec Spec) (Exit, error) {
	if spec.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, spec.Timeout)
		defer cancel()
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(ctx, spec.Args[0], spec.Args[1:]...)
	cmd.Dir, cmd.Env = spec.Dir, spec.Env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = spec.Stdin, spec.Stdout, spec.Stderr
	// The parent-death signal is tied to the thread that started the tool.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = toolAttributes()
	cmd.WaitDelay = toolGrace
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		if ctx.Err() != nil {
			return Exit{Code: -1}.cutShort(ctx), nil
		}
		return Exit{Code: -1}, err
	}
	if spec.Resident > 0 {
		go watchResident(ctx, cmd.Process.Pid, spec.Resident, stop)
	}
	err := cmd.Wait()
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails when the group is already empty
	if cmd.ProcessState == nil {
		return Exit{Code: -1}, err
	}
	status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
	exit := exitOf(status)
	if errors.Is(context.Cause(ctx), ErrMemory) {
		return exit, ErrMemory
	}
	if err != nil && ctx.Err() != nil {
		return exit.cutShort(ctx), nil
	}
	if _, ended := errors.AsType[*exec.ExitError](err); err != nil && !ended {
		return exit, fmt.Errorf("%s: output lost: %w", spec.Args[0], err)
	}
	return exit, nil
}

// Error is a tool that started and did not exit 0.
type Error struct {
	Args   []string
	Exit   Exit
	Stderr string
}

func (e *Error) Error() string {
	if e.Exit.Interrupted {
		return e.Args[0] + " was interrupted" // Neither its arguments nor its last words are the cause.
	}
	text := fmt.Sprintf("%s: %s", strings.Join(e.Args, " "), e.Exit)
	if e.Stderr != "" {
		text += ": " + e.Stderr
	}
	return text
}

// Output runs a tool and returns its stdout. Anything but exit 0 is an [*Error].
func Output(ctx context.Context, spec Spec) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	spec.Stdout, spec.Stderr = &stdout, &stderr
	exit, err := Run(ctx, spec)
	if err == nil && !exit.Is(0) {
		err = &Error{Args: spec.Args, Exit: exit, Stderr: strings.TrimSpace(stderr.String())}
	}
	return stdout.Bytes(), err
}

// ErrNotFound is what [Run] wraps when a tool is not in PATH.
var ErrNotFound = exec.ErrNotFound

// LookPath finds a tool in PATH.
func LookPath(name string) (string, error) { return exec.LookPath(name) }
