// Package input finds and reads the files that a check is bound to.
package input

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/tree"
)

// Input is a checkout, or the folder of a source-only check.
type Input struct {
	Root string
	// Shallow leaves submodules and LFS files unread, to be refused, as the one-command form of run does.
	Shallow bool
	repo    *git.Repo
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

// Widen returns the checkout that holds project if in is a submodule of it, and otherwise in.
// Bound alone, a submodule would pass on a commit that the project does not record.
func (in Input) Widen(ctx context.Context, project string) (Input, *reason.Error) {
	if in.repo == nil || fspath.Within(in.Root, project) {
		return in, nil
	}
	outer, fault := Locate(ctx, project, receipt.Committed)
	if fault != nil && fault.Code != reason.NotAGitCheckout {
		return in, fault
	} else if fault != nil || !fspath.Within(outer.Root, in.Root) {
		return in, nil
	}
	tracked, err := outer.repo.Tracked(ctx)
	if err != nil {
		return in, &reason.Error{Code: reason.GitQueryFailed, Detail: err.Error()}
	}
	if place, _ := filepath.Rel(outer.Root, in.Root); slices.Contains(tracked, place) { // both are absolute
		return outer, nil
	}
	return in, nil
}

// Snapshot reads the input as the check's mode binds it, less its outputs.
func (in Input) Snapshot(ctx context.Context, check decide.Check) (*tree.Snapshot, *reason.Error) {
	opts := tree.Options{Untracked: check.Mode == receipt.Worktree, Deep: !in.Shallow}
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

// IsCheckout reports whether git knows the input.
func (in Input) IsCheckout() bool { return in.repo != nil }

// Tracked lists the paths in HEAD or the index, or in those of a submodule, that match one of the
// globs. One may be listed twice.
func (in Input) Tracked(ctx context.Context, globs []string) ([]string, error) {
	if in.repo == nil {
		return nil, git.ErrNotACheckout
	}
	paths, err := in.repo.Tracked(ctx)
	return slices.DeleteFunc(paths, func(path string) bool { return !decide.Matches(globs, path) }), err
}

// Differing lists the tracked paths that match one of the globs, and are not as in HEAD.
func (in Input) Differing(ctx context.Context, globs []string) ([]string, error) {
	if tracked, err := in.Tracked(ctx, globs); err != nil || len(tracked) == 0 {
		return nil, err
	}
	unmatched := func(path string) bool { return !decide.Matches(globs, path) }
	s, err := tree.Checkout(ctx, in.repo, tree.Options{Deep: true, Exclude: unmatched})
	if err != nil {
		return nil, err
	}
	return sets.Sorted(slices.DeleteFunc(slices.Concat(s.Staged, s.Mismatched), unmatched)), nil
}
