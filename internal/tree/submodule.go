package tree

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/git"
)

// submodule is what was found at a gitlink of the index.
type submodule struct {
	link git.IndexEntry
	// found is nil unless there is a checkout. Its paths, and those of reading, are its own.
	found   *Snapshot
	reading reading
}

// addSubmodules makes the files and findings of each submodule part of s.
func (c *checkout) addSubmodules(ctx context.Context, s *Snapshot) error {
	var subs []submodule
	var paths []string
	for _, entry := range s.index {
		if entry.Mode == git.Gitlink && (len(paths) == 0 || paths[len(paths)-1] != entry.Path) {
			subs, paths = append(subs, submodule{link: entry}), append(paths, entry.Path)
		}
	}
	if s.Gitlinks = nil; len(subs) == 0 {
		return nil
	}
	// This also stamps the folders on the way, which may hold no file of their own.
	folders, err := read(ctx, c.repo.Root, paths, blobSum)
	if err != nil {
		return err
	}
	c.reading.add(reading{dirs: folders.dirs})
	var oneAtATime sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range subs {
		if folders.files[i].kind == directory {
			group.Go(func() error { return subs[i].inspect(ctx, c.repo, c.opts.inside(paths[i], &oneAtATime)) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, sub := range subs {
		switch at := paths[i]; {
		case sub.found == nil:
			if s.Uninitialised = append(s.Uninitialised, at); c.occupied(&folders.files[i]) {
				s.Mismatched = append(s.Mismatched, at)
			}
			continue
		case sub.found.Head != sub.link.ID || sub.link.Stage != 0:
			s.Moved, s.Mismatched = append(s.Moved, at), append(s.Mismatched, at)
		}
		s.adopt(paths[i], sub.found)
		c.reading.adopt(paths[i], sub.reading)
	}
	for _, list := range s.lists() {
		*list = sortedSet(*list)
	}
	s.Gitlinks = sortedSet(slices.Concat(s.Uninitialised, s.Moved))
	slices.SortStableFunc(s.index, func(a, b git.IndexEntry) int { return strings.Compare(a.Path, b.Path) })
	return nil
}

func (sub *submodule) inspect(ctx context.Context, outer *git.Repo, opts Options) error {
	repo, err := outer.Submodule(ctx, sub.link.Path)
	if repo == nil {
		return err
	}
	c := &checkout{repo: repo, opts: opts}
	sub.found, err = c.inspect(ctx)
	sub.reading = c.reading
	return err
}

// inside is the options for the submodule at dir.
func (o Options) inside(dir string, mu *sync.Mutex) Options {
	if exclude := o.Exclude; exclude != nil {
		o.Exclude = func(path string) bool {
			mu.Lock()
			defer mu.Unlock()
			return exclude(dir + "/" + path)
		}
	}
	return o
}

// occupied reports whether there is more than an empty folder in place of a submodule.
func (c *checkout) occupied(f *file) bool {
	if f.kind != directory {
		return f.kind != absent
	}
	entries, err := os.ReadDir(filepath.Join(c.repo.Root, f.path))
	return err != nil || len(entries) > 0
}

// lists are the findings that a submodule adds to.
func (s *Snapshot) lists() []*[]string {
	return []*[]string{&s.Staged, &s.Mismatched, &s.Untracked, &s.Flagged, &s.Filtered, &s.Uninitialised, &s.Moved, &s.Unfetched}
}

func (s *Snapshot) adopt(dir string, inner *Snapshot) {
	outer := s.lists()
	for i, list := range inner.lists() {
		for _, path := range *list {
			*outer[i] = append(*outer[i], dir+"/"+path)
		}
	}
	for _, entry := range inner.index {
		entry.Path = dir + "/" + entry.Path
		s.index = append(s.index, entry)
	}
}

func (r *reading) adopt(dir string, inner reading) {
	for _, f := range inner.files {
		f.path = dir + "/" + f.path
		r.files = append(r.files, f)
	}
	for name, stamp := range inner.dirs {
		if name != aboveRoot {
			r.dirs[path.Join(dir, name)] = stamp
		}
	}
}
