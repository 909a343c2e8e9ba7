package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// Exit is how a process ended.
type Exit struct {
	Code        int    // -1 unless it exited
	Signal      string // the signal that ended it, if one did
	TimedOut    bool
	Interrupted bool
}

// Is reports whether the process exited with this code, in time and undisturbed.
func (e Exit) Is(code int) bool { return e == Exit{Code: code} }

func (e Exit) String() string {
	switch {
	case e.TimedOut:
		return "timed out"
	case e.Interrupted:
		return "interrupted"
	case e.Signal != "":
		return "ended by " + e.Signal
	}
	return fmt.Sprintf("exit %d", e.Code)
}

func (e Exit) cutShort(ctx context.Context) Exit {
	e.Interrupted = Interrupted(ctx)
	e.TimedOut = !e.Interrupted
	return e
}

func exitOf(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return Exit{Code: -1, Signal: signalName(status.Signal())}
	}
	return Exit{Code: status.ExitStatus()}
}

// signalName numbers the real-time signals, which have no fixed names.
func signalName(sig syscall.Signal) string {
	if name := unix.SignalName(sig); name != "" {
		return name
	}
	return fmt.Sprintf("SIG%d", int(sig))
}

// Interruptible returns a context that ends on SIGINT, SIGTERM and, except under nohup, SIGHUP.
func Interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{syscall.SIGINT, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}

// Interrupted reports whether the context ended for another cause than a deadline.
func Interrupted(ctx context.Context) bool {
	return ctx.Err() != nil && !errors.Is(context.Cause(ctx), context.DeadlineExceeded)
}
