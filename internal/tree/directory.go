package tree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/git"
)

// Directory takes a snapshot of every file below dir, without asking git, so
// the files in a .git folder count too. A symlink counts by its target's text
// and a special file by its type; an empty directory does not count. An error
// names the path that could not be read.
func Directory(ctx context.Context, dir string, opts Options) (*Snapshot, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	paths, err := walk(ctx, dir, "")
	if err != nil {
		return nil, err
	}
	var r reading
	if err := r.addPaths(ctx, dir, slices.DeleteFunc(paths, opts.excludes)); err != nil {
		return nil, err
	}
	return sealed(ctx, r)
}

// Working takes a snapshot of the tracked and unignored files below dir as they
// are now, those of submodules and nested repositories included. Where git is
// missing, or knows no file below dir, it takes every file. Nothing named .git
// counts. Paths are relative to dir; exclude may be nil, and is as in [Options].
func Working(ctx context.Context, dir string, exclude func(string) bool) (*Snapshot, error) {
	opts := Options{Exclude: exclude}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	paths, err := listWorking(ctx, dir)
	if err != nil {
		return nil, err
	}
	var r reading
	if err := r.addPaths(ctx, dir, slices.DeleteFunc(paths, opts.excludes)); err != nil {
		return nil, err
	}
	if err := r.addNested(ctx, dir, opts); err != nil {
		return nil, err
	}
	return sealed(ctx, r)
}

// Files takes a snapshot of the files at these absolute paths, which hold no symlink.
func Files(ctx context.Context, paths []string) (*Snapshot, error) {
	below := make([]string, len(paths))
	for i, path := range paths {
		below[i] = strings.TrimPrefix(path, "/")
	}
	var r reading
	if err := r.addPaths(ctx, "/", below); err != nil {
		return nil, err
	}
	return sealed(ctx, r)
}

func sealed(ctx context.Context, r reading) (*Snapshot, error) {
	s := &Snapshot{}
	if err := s.seal(ctx, r); err != nil {
		return nil, err
	}
	return s, nil
}

// addPaths reads more files into r. A path may end in a slash, as git prints a
// nested repository. It takes over paths.
func (r *reading) addPaths(ctx context.Context, root string, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	for i := range paths {
		paths[i] = strings.TrimSuffix(paths[i], "/")
	}
	more, err := read(ctx, root, sortedSet(paths), blobSum)
	if err == nil {
		r.add(more)
	}
	return err
}

// addNested reads the files below every path of r that proved to be a
// directory, to any depth. Git lists another repository as one such path.
func (r *reading) addNested(ctx context.Context, root string, opts Options) error {
	for i := 0; i < len(r.files); i++ { //nolint:intrange // r.files grows on the way.
		if r.files[i].kind != directory {
			continue
		}
		dir := r.files[i].path
		paths, err := listWorking(ctx, filepath.Join(root, dir))
		if err != nil {
			return err
		}
		for j := range paths {
			paths[j] = dir + "/" + paths[j]
		}
		if err := r.addPaths(ctx, root, slices.DeleteFunc(paths, opts.excludes)); err != nil {
			return err
		}
	}
	return nil
}

// listWorking returns the paths that git has for dir or, failing that, all.
func listWorking(ctx context.Context, dir string) ([]string, error) {
	repo, err := git.Open(ctx, dir)
	if errors.Is(err, git.ErrUnavailable) || errors.Is(err, git.ErrNotACheckout) || errors.Is(err, git.ErrRootNotOwning) {
		return walk(ctx, dir, ".git")
	}
	if err != nil {
		return nil, err
	}
	listing, err := repo.List(ctx, dir)
	if err != nil {
		return nil, err
	}
	paths := listing.Untracked
	for _, entry := range listing.Index {
		paths = append(paths, entry.Path)
	}
	// In a submodule that is not initialised, git lists the submodule itself.
	paths = slices.DeleteFunc(paths, func(p string) bool { return p == "./" || strings.HasPrefix(p, "../") })
	if len(paths) == 0 {
		// A checkout further up may ignore all of dir. A snapshot of nothing
		// would then miss every edit.
		return walk(ctx, dir, ".git")
	}
	return paths, nil
}

// walk returns the slash paths of all that is below root and not a directory,
// leaving out whatever is named skip. Package io/fs would refuse names that are
// not UTF-8.
func walk(ctx context.Context, root, skip string) ([]string, error) {
	var paths []string
	for pending := []string{"."}; len(pending) > 0; {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		dir := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		entries, err := os.ReadDir(filepath.Join(root, dir))
		if vanished := dir != "." && errors.Is(err, fs.ErrNotExist); err != nil && !vanished {
			return nil, err
		}
		for _, entry := range entries {
			switch name := path.Join(dir, entry.Name()); {
			case entry.Name() == skip:
			case entry.IsDir():
				pending = append(pending, name)
			default:
				paths = append(paths, name)
			}
		}
	}
	return paths, nil
}
