package record

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/tree"
)

// input is the files that a run is bound to.
type input struct {
	root string
	repo *git.Repo // nil for a source-only input
}

func (in input) snapshot(ctx context.Context) (*tree.Snapshot, error) {
	if in.repo == nil {
		return tree.Directory(ctx, in.root, tree.Options{})
	}
	return tree.Checkout(ctx, in.repo, tree.Options{})
}

// locate finds the top of the input.
func (r *recorder) locate(ctx context.Context) (seen decide.Preflight) {
	r.input.root = r.req.Check.Cwd
	if r.req.Check.Mode == receipt.Committed {
		if repo, err := git.Open(ctx, r.req.Check.Cwd); err != nil {
			seen.CheckoutFault = r.because(checkoutFault(err), err)
		} else {
			r.input = input{root: repo.Root, repo: repo}
		}
	}
	seen.OutDirInside = fspath.Within(r.input.root, r.req.OutDir)
	return seen
}

func checkoutFault(err error) reason.Code {
	switch {
	case errors.Is(err, git.ErrUnavailable):
		return reason.GitUnavailable
	case errors.Is(err, git.ErrNotACheckout):
		return reason.NotAGitCheckout
	case errors.Is(err, git.ErrRootNotOwning):
		return reason.GitRootNotOwningCwd
	}
	return reason.GitQueryFailed
}

// inspect reads the input and the executable.
func (r *recorder) inspect(ctx context.Context, seen *decide.Preflight) {
	if seen.CheckoutFault != "" {
		return
	}
	var err error
	if seen.Input, err = r.input.snapshot(ctx); err != nil {
		code := reason.GitQueryFailed
		if _, onFile := errors.AsType[*fs.PathError](err); onFile || r.input.repo == nil {
			code = reason.InputStateUnavailable
		}
		seen.Input, seen.InputFault = nil, r.because(code, err)
	}
	r.run.Before = seen.Input

	if r.path, seen.ExecutableFault = FindExecutable(r.req.Check.Argv[0], r.req.Check.Cwd, os.Getenv("PATH")); seen.ExecutableFault != "" {
		return
	}
	sum, err := digest.File(r.path)
	if err != nil {
		seen.ExecutableFault = r.because(reason.ExecutableNotExecutable, err)
		return
	}
	r.run.Executable, r.run.ExecutableSHA256 = new(strings.ToValidUTF8(fspath.Real("", r.path), "\uFFFD")), &sum
}
