package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// withoutLFS keeps git-lfs from running, which could ask a server.
var withoutLFS = Config{drivers: map[string]bool{lfs: true}}.withoutFilters()

// Clone checks a commit out in dir, a new or empty folder, with its submodules and LFS files. All
// of it comes from what this checkout has fetched, and nothing is written here.
func (r *Repo) Clone(ctx context.Context, commit, dir string) error {
	err := runAll(ctx,
		query{dir: r.Root, env: []string{"GIT_ALLOW_PROTOCOL=file"}, args: []string{"clone", "--quiet", "--shared", "--no-checkout", "--template=", "--", r.gitDir, dir}},
		query{dir: dir, env: withoutLFS, args: []string{"checkout", "--quiet", "--no-recurse-submodules", "--detach", commit}})
	if err != nil {
		return err
	}
	clone := &Repo{Root: dir, gitDir: filepath.Join(dir, ".git")}
	listing, err := clone.list(ctx, dir)
	if err != nil {
		return err
	}
	for _, entry := range listing.Index {
		if entry.Mode != Gitlink {
			continue
		}
		sub, err := r.Submodule(ctx, entry.Path)
		if sub != nil {
			err = sub.Clone(ctx, entry.ID, filepath.Join(dir, entry.Path))
		} else if err == nil {
			err = errors.New("it is not checked out; run `git submodule update --init --recursive`")
		}
		if err != nil {
			return fmt.Errorf("the submodule %q: %w", entry.Path, err)
		}
	}
	return r.lendLFS(ctx, clone, listing.Index)
}

// lendLFS puts this repository's LFS objects in place of a clone's pointers.
func (r *Repo) lendLFS(ctx context.Context, clone *Repo, index []IndexEntry) error {
	filters, err := clone.Filters(ctx, Config{}, index, true)
	if err != nil || len(filters.LFS) == 0 {
		return err
	}
	idOf := make(map[string]string, len(index))
	for _, entry := range index {
		idOf[entry.Path] = entry.ID
	}
	ids := make([]string, len(filters.LFS))
	for i, path := range filters.LFS {
		ids[i] = idOf[path]
	}
	pointers, err := r.Pointers(ctx, ids)
	if err != nil {
		return err
	}
	store, err := r.lfsStore(ctx)
	if err != nil {
		return err
	}
	for i, path := range filters.LFS {
		sum := pointers[ids[i]].SHA256
		if sum == "" {
			continue
		}
		err := overwrite(filepath.Join(clone.Root, path), filepath.Join(store, "objects", sum[:2], sum[2:4], sum))
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("the content of %q is not fetched; run `git lfs pull`", path)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// lfsStore is the folder in which git-lfs keeps what it has fetched.
func (r *Repo) lfsStore(ctx context.Context) (string, error) {
	out, err := r.Output(ctx, "config", "--default=lfs", "--get", "lfs.storage")
	store := strings.TrimSuffix(string(out), "\n")
	if err != nil || filepath.IsAbs(store) {
		return store, err
	}
	out, err = r.Output(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir")
	return filepath.Join(strings.TrimSuffix(string(out), "\n"), store), err
}

func overwrite(path, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// Adopt makes a temporary folder a checkout, whose one commit holds all of its files.
func Adopt(ctx context.Context, dir string) error {
	identity := []string{"GIT_AUTHOR_NAME=surety", "GIT_AUTHOR_EMAIL=surety@invalid", "GIT_COMMITTER_NAME=surety", "GIT_COMMITTER_EMAIL=surety@invalid"}
	return runAll(ctx,
		query{dir: dir, args: []string{"init", "--quiet", "--template="}},
		query{dir: dir, env: withoutLFS, args: []string{"-c", "core.safecrlf=false", "add", "--all", "--force"}},
		query{dir: dir, env: append(identity, withoutLFS...), args: []string{"-c", "maintenance.auto=false", "commit", "--quiet", "--no-gpg-sign", "--message=A scratch copy"}})
}

func runAll(ctx context.Context, queries ...query) error {
	for _, q := range queries {
		if _, err := q.run(ctx); err != nil {
			return err
		}
	}
	return nil
}
