package record

import (
	"context"
	"errors"
	"strings"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
)

// locate finds the top of the input.
func (r *recorder) locate(ctx context.Context) (seen decide.Preflight) {
	var fault *reason.Error
	if r.input, fault = input.Locate(ctx, r.req.Check.Cwd, r.req.Check.Mode); fault == nil && r.req.Project != "" {
		r.input, fault = r.input.Widen(ctx, r.req.Project)
	}
	if r.input.Shallow = !r.req.Declared; fault != nil {
		seen.CheckoutFault = r.because(fault.Code, errors.New(fault.Detail))
	}
	seen.OutDirInside = fspath.Within(r.input.Root, r.req.OutDir)
	return seen
}

// inspect reads the input and the executable.
func (r *recorder) inspect(ctx context.Context, seen *decide.Preflight) {
	if seen.CheckoutFault != "" {
		return
	}
	var fault *reason.Error
	if seen.Input, fault = r.input.Snapshot(ctx, r.req.Check); fault != nil {
		seen.InputFault = r.because(fault.Code, errors.New(fault.Detail))
	}
	r.run.Before = seen.Input

	if r.path, seen.ExecutableFault = FindExecutable(r.req.Check.Argv[0], r.req.Check.Cwd, Variable(r.req.Env, "PATH")); seen.ExecutableFault != "" {
		return
	}
	sum, err := digest.File(r.path)
	if err != nil {
		seen.ExecutableFault = r.because(reason.ExecutableNotExecutable, err)
		return
	}
	r.run.Executable, r.run.ExecutableSHA256 = new(strings.ToValidUTF8(fspath.Real("", r.path), "\uFFFD")), &sum
}
