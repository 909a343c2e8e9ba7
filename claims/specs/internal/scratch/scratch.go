// Package scratch makes temporary checkouts, in which proofs can run without a trace in the project.
package scratch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/tree"
)

// Copy is a project in a temporary checkout.
type Copy struct {
	// Root stands for the project's root. Evidence is a folder for attempts, outside the checkout.
	Root, Evidence string
	// Commit is the project's commit that was checked out, if one was.
	Commit string

	temporary, top string
}

// newCopy keeps the name of the checkout's folder, which some tools take for the project's.
func newCopy(top, root string) (Copy, error) {
	temporary, err := os.MkdirTemp("", "surety")
	if err != nil {
		return Copy{}, err
	}
	c := Copy{temporary: fspath.Real("", temporary)}
	below, _ := filepath.Rel(top, root) // Both are absolute.
	c.top, c.Evidence = filepath.Join(c.temporary, "checkout", filepath.Base(top)), filepath.Join(c.temporary, "evidence")
	c.Root = filepath.Join(c.top, below)
	return c, nil
}

// Remove deletes the copy and its evidence.
func (c Copy) Remove() { _ = os.RemoveAll(c.temporary) }

func (c Copy) unless(err error) (Copy, error) {
	if err != nil {
		c.Remove()
	}
	return c, err
}

// OfHead checks out HEAD of the repository that holds root, with its history.
func OfHead(ctx context.Context, root string) (Copy, error) {
	repo, err := git.Open(ctx, root)
	if err != nil {
		return Copy{}, err
	}
	head, err := repo.Head(ctx)
	if err != nil {
		return Copy{}, err
	} else if head == "" {
		return Copy{}, errors.New("the checkout has no commit yet")
	}
	c, err := newCopy(repo.Root, root)
	if err != nil {
		return Copy{}, err
	}
	c.Commit = head
	return c.unless(repo.Clone(ctx, head, c.top))
}

// OfFiles commits a copy of these slash paths below root, with no history. If root is a subfolder of
// a checkout, the rest of that comes along, since a module may replace another by a relative path.
func OfFiles(ctx context.Context, root string, files []string) (Copy, error) {
	top, prefix := root, "."
	var all []string
	if repo, err := git.Open(ctx, root); err == nil && repo.Root != root {
		top, prefix = repo.Root, strings.TrimPrefix(root, strings.TrimSuffix(repo.Root, "/")+"/")
		around, err := tree.Working(ctx, top, func(file string) bool { return strings.HasPrefix(file, prefix+"/") })
		if err != nil {
			return Copy{}, err
		}
		all = around.Paths()
	}
	for _, file := range files {
		all = append(all, path.Join(prefix, file))
	}
	c, err := newCopy(top, root)
	if err != nil {
		return Copy{}, err
	}
	for _, file := range all {
		if err := errors.Join(context.Cause(ctx), copyFile(filepath.Join(top, file), filepath.Join(c.top, file))); err != nil {
			return c.unless(err)
		}
	}
	return c.unless(git.Adopt(ctx, c.top))
}

// copyFile copies a regular file or a link, and leaves out any other.
func copyFile(from, to string) error {
	info, err := os.Lstat(from)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o755)
	}
	switch {
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(from)
		return errors.Join(err, os.Symlink(target, to))
	case !info.Mode().IsRegular():
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
