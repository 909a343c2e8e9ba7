// Package input finds and reads the files that a check is bound to.
package input

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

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

// IsCheckout reports whether git knows the input.
func (in Input) IsCheckout() bool { return in.repo != nil }

// Tracked lists the paths in HEAD or the index that match one of the globs. One may be listed twice.
func (in Input) Tracked(ctx context.Context, globs []string) ([]string, error) {
	if in.repo == nil {
		return nil, git.ErrNotACheckout
	}
	index, err := in.repo.Output(ctx, "ls-files", "-z")
	if err != nil {
		return nil, err
	}
	paths := strings.Split(string(index), "\x00")
	head, err := in.repo.Head(ctx)
	var committed []git.Entry
	if err == nil && head != "" {
		committed, err = in.repo.Tree(ctx, head)
	}
	for _, entry := range committed {
		paths = append(paths, entry.Path)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" || !decide.Matches(globs, path) }), err
}

// Differing lists the tracked paths that match one of the globs, and are not as in HEAD.
func (in Input) Differing(ctx context.Context, globs []string) ([]string, error) {
	if tracked, err := in.Tracked(ctx, globs); err != nil || len(tracked) == 0 {
		return nil, err
	}
	s, err := tree.Checkout(ctx, in.repo, tree.Options{Exclude: func(path string) bool { return !decide.Matches(globs, path) }})
	if err != nil {
		return nil, err
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Staged, s.Mismatched)))), nil
}
