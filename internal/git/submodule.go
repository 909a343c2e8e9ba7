package git

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"
)

// Submodule opens the checkout at the slash path of a gitlink. It is nil unless that very folder is
// the top of one, reached through no symlink. Neither .gitmodules nor submodule.* has a say.
func (r *Repo) Submodule(ctx context.Context, path string) (*Repo, error) {
	dir := filepath.Join(r.Root, path)
	sub, err := Open(ctx, dir)
	switch {
	case err == nil && sub.Root == dir && dir != r.Root:
		return sub, nil
	case errors.Is(err, ErrUnavailable):
		return nil, err
	case errors.Is(err, ErrNotACheckout), errors.Is(err, ErrRootNotOwning), errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	}
	return nil, err
}

// Tracked lists the paths in HEAD or the index, and those of every submodule that is initialised.
// One may be listed twice.
func (r *Repo) Tracked(ctx context.Context) ([]string, error) {
	listing, err := r.list(ctx, r.Root)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range listing.Index {
		if paths = append(paths, entry.Path); entry.Mode == Gitlink {
			inner, err := r.trackedIn(ctx, entry.Path)
			if err != nil {
				return nil, err
			}
			paths = append(paths, inner...)
		}
	}
	head, err := r.Head(ctx)
	if head == "" || err != nil {
		return paths, err
	}
	committed, err := r.Tree(ctx, head)
	for _, entry := range committed {
		paths = append(paths, entry.Path)
	}
	return paths, err
}

func (r *Repo) trackedIn(ctx context.Context, submodule string) ([]string, error) {
	sub, err := r.Submodule(ctx, submodule)
	if sub == nil {
		return nil, err
	}
	paths, err := sub.Tracked(ctx)
	for i := range paths {
		paths[i] = submodule + "/" + paths[i]
	}
	return paths, err
}
