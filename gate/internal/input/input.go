// Package input finds and reads the files that a check is bound to.
package input

import (
	"context"
	"errors"
	"io/fs"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/tree"
)

// Input is a checkout, or the folder of a source-only check.
type Input struct {
	Root string
	repo *git.Repo
}

// Locate finds the input of a check that runs in cwd. With a fault, its Root is cwd.
func Locate(ctx context.Context, cwd string, mode receipt.Mode) (Input, *reason.Error) {
	if mode == receipt.SourceOnly {
		return Input{Root: cwd}, nil
	}
	repo, err := git.Open(ctx, cwd)
	if err == nil {
		return Input{Root: repo.Root, repo: repo}, nil
	}
	code := reason.GitQueryFailed
	switch {
	case errors.Is(err, git.ErrUnavailable):
		code = reason.GitUnavailable
	case errors.Is(err, git.ErrNotACheckout):
		code = reason.NotAGitCheckout
	case errors.Is(err, git.ErrRootNotOwning):
		code = reason.GitRootNotOwningCwd
	}
	return Input{Root: cwd}, &reason.Error{Code: code, Detail: err.Error()}
}

// Snapshot reads the input as the check's mode binds it, less its outputs.
func (in Input) Snapshot(ctx context.Context, check decide.Check) (*tree.Snapshot, *reason.Error) {
	opts := tree.Options{Untracked: check.Mode == receipt.Worktree}
	if len(check.Outputs) > 0 {
		opts.Exclude = func(path string) bool { return decide.Matches(check.Outputs, path) }
	}
	var snapshot *tree.Snapshot
	var err error
	if in.repo == nil {
		snapshot, err = tree.Directory(ctx, in.Root, opts)
	} else {
		snapshot, err = tree.Checkout(ctx, in.repo, opts)
	}
	if err == nil {
		return snapshot, nil
	}
	code := reason.GitQueryFailed
	if _, onFile := errors.AsType[*fs.PathError](err); onFile || in.repo == nil {
		code = reason.InputStateUnavailable
	}
	return nil, &reason.Error{Code: code, Detail: err.Error()}
}
