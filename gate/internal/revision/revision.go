// Package revision reads a project's config from git's objects, whatever the working files say.
package revision

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/textfile"
)

// Revision is one commit of a checkout. Its paths are slash paths from the top.
type Revision struct {
	Commit  string
	repo    *git.Repo
	entries map[string]git.Entry
}

// Open finds the commit that a name stands for.
func Open(ctx context.Context, repo *git.Repo, name string) (Revision, error) {
	commit, err := repo.Commit(ctx, name)
	if err != nil {
		return Revision{}, err
	} else if commit == "" {
		return Revision{}, errors.New("this checkout has no such commit; in a shallow clone, get it with `git fetch --depth=1 origin BRANCH-OR-SHA`, and name FETCH_HEAD or the SHA")
	}
	entries, err := repo.Tree(ctx, commit)
	r := Revision{Commit: commit, repo: repo, entries: make(map[string]git.Entry, len(entries))}
	for _, entry := range entries {
		r.entries[entry.Path] = entry
	}
	return r, err
}

// Config loads the config that the commit has for a folder of the checkout, given by its real path.
func (r Revision) Config(ctx context.Context, dir string) (*config.Config, error) {
	root, found := r.nearest(r.below(dir))
	if !found {
		return nil, fmt.Errorf("commit %s has %w", r.Commit, config.ErrNotFound)
	}
	c, err := config.LoadFrom(r.absolute(root), func(name string) (string, []byte, error) {
		file, err := r.resolve(ctx, path.Join(root, name))
		if err != nil {
			return "", nil, err
		}
		text, err := r.blob(ctx, file)
		if err == nil {
			text, err = textfile.Decode(text, textfile.Config)
		}
		return r.absolute(file), text, err
	})
	if err != nil {
		return nil, fmt.Errorf("in commit %s: %w", r.Commit, err)
	}
	return c, nil
}

// Files lists what the commit has below a folder, given by its real path, as paths from there.
func (r Revision) Files(dir string) (files []string) {
	for name := range r.entries {
		if file, _ := filepath.Rel(dir, r.absolute(name)); filepath.IsLocal(file) { // both are absolute
			files = append(files, file)
		}
	}
	return files
}

func (r Revision) absolute(name string) string { return filepath.Join(r.repo.Root, name) }

func (r Revision) below(dir string) string {
	name, _ := filepath.Rel(r.repo.Root, dir) // both are absolute
	return name
}

// nearest is [config.Find] within the commit.
func (r Revision) nearest(dir string) (root string, found bool) {
	for ; ; dir = path.Dir(dir) {
		if _, found := r.entries[path.Join(dir, config.FileName)]; found || dir == "." {
			return dir, found
		}
	}
}

func (r Revision) blob(ctx context.Context, name string) ([]byte, error) {
	entry, found := r.entries[name]
	if !found {
		return nil, fs.ErrNotExist
	}
	return r.repo.Blob(ctx, entry.ID, textfile.Config)
}

const maxLinks = 40

// resolve follows the commit's own symlinks, and refuses to leave its files.
func (r Revision) resolve(ctx context.Context, name string) (string, error) {
	done, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(done, rest[0])
		switch rest = rest[1:]; {
		case !filepath.IsLocal(next):
			return "", errors.New("a symlink leads out of the commit")
		case r.entries[next].Mode == git.Gitlink:
			return "", fmt.Errorf("%s is a submodule, whose files are not in the commit", next)
		case r.entries[next].Mode != git.Symlink:
			done = next
		case links == maxLinks:
			return "", syscall.ELOOP
		default:
			target, err := r.blob(ctx, next)
			if err != nil {
				return "", err
			} else if path.IsAbs(string(target)) {
				return "", errors.New("a symlink leads out of the commit")
			}
			links, rest = links+1, slices.Concat(strings.Split(string(target), "/"), rest)
		}
	}
	return done, nil
}
