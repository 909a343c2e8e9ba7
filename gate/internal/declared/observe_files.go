package declared

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/internal/tree"
)

func (o observer) tool(ctx context.Context, field, name string) error {
	path, err := o.find(name)
	if err != nil {
		return err
	}
	return o.files(ctx, field, []string{path}, nil)
}

// glob covers what matches, and all that lies in a folder that matches. None is a value too.
func (o observer) glob(ctx context.Context, field, glob string) error {
	var paths []string
	err := doublestar.GlobWalk(os.DirFS(o.check.Root), strings.TrimSuffix(glob, "/**"), func(match string, _ fs.DirEntry) error {
		paths = append(paths, filepath.Join(o.check.Root, match))
		return ctx.Err()
	}, doublestar.WithFailOnIOErrors())
	if err != nil {
		return err
	}
	return o.files(ctx, field, paths, nil)
}

// files follows symlinks, since the command would. Each link on the way counts as a file, so that
// one that is pointed elsewhere and back shows. skip, if not nil, leaves out entries of folders.
func (o observer) files(ctx context.Context, field string, paths []string, skip func(string, fs.DirEntry) bool) error {
	r := reach{targets: map[string]string{"/": "/"}, folders: map[string]bool{}, skip: skip}
	for _, path := range paths {
		if err := r.add(ctx, path); err != nil {
			return err
		}
	}
	snapshot, err := tree.Files(ctx, r.files)
	if err == nil {
		o.Values[field], o.Files[field] = list(list(slices.Sorted(maps.Keys(r.folders))...), snapshot.Fingerprint), snapshot
	}
	return err
}

// reach is all that can be read from some paths. Its files and folders are spelled without symlinks above them.
type reach struct {
	targets map[string]string
	files   []string
	folders map[string]bool
	skip    func(path string, entry fs.DirEntry) bool
}

func (r *reach) add(ctx context.Context, path string) error {
	target, err := r.resolve(path, 0)
	if err != nil || r.folders[target] {
		return err
	}
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil // a link that leads nowhere
	case err != nil:
		return err
	case info.Mode().IsRegular():
		r.files = append(r.files, target)
		return nil
	case !info.IsDir():
		return fmt.Errorf("%s is not a regular file", path)
	}
	r.folders[target] = true
	entries, err := os.ReadDir(target)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	for _, entry := range entries {
		below := filepath.Join(target, entry.Name())
		if r.skip != nil && r.skip(below, entry) {
			continue
		}
		if err := r.add(ctx, below); err != nil {
			return err
		}
	}
	return nil
}

// maxLinks is more than any kernel follows.
const maxLinks = 255

// resolve is [filepath.EvalSymlinks] for an absolute path, but keeps the links that it passes.
func (r *reach) resolve(path string, links int) (string, error) {
	if target, known := r.targets[path]; known {
		return target, nil
	}
	if links > maxLinks {
		return "", &fs.PathError{Op: "read", Path: path, Err: syscall.ELOOP}
	}
	dir, name := filepath.Split(path)
	dir, err := r.resolve("/"+strings.Trim(dir, "/"), links)
	if err != nil {
		return "", err
	}
	target := filepath.Join(dir, name)
	if text, err := os.Readlink(target); err == nil {
		r.files = append(r.files, target)
		if !filepath.IsAbs(text) {
			text = dir + "/" + text // not cleaned: a ".." counts from where the name before it leads
		}
		if target, err = r.resolve(text, links+1); err != nil {
			return "", err
		}
	} else if !errors.Is(err, syscall.EINVAL) && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	r.targets[path] = target
	return target, nil
}
