package tree

import (
	"context"
	"fmt"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/git"
)

// Checkout takes a snapshot of the files in HEAD or the index, and compares
// them with HEAD itself. It does not use `git status` or the index's stat
// data, and runs no filter. Paths are relative to repo.Root.
func Checkout(ctx context.Context, repo *git.Repo, opts Options) (*Snapshot, error) {
	c := &checkout{repo: repo, opts: opts}
	s, err := c.inspect(ctx)
	if err != nil {
		return nil, err
	}
	s.IndexFingerprint = fingerprintIndex(s.index)
	if err := s.seal(ctx, c.reading); err != nil {
		return nil, err
	}
	return s, nil
}

// inspect returns a snapshot that lacks its fingerprints and its files, which are in c.reading.
func (c *checkout) inspect(ctx context.Context) (*Snapshot, error) {
	if err := c.gather(ctx); err != nil {
		return nil, err
	}
	s := &Snapshot{
		Head:      c.head,
		Untracked: sortedSet(slices.DeleteFunc(c.listing.Untracked, c.opts.excludes)),
		Filtered:  sortedSet(slices.DeleteFunc(c.filters.Driven, c.opts.excludes)),
	}
	var err error
	if s.Mismatched, err = c.mismatched(ctx, s); err != nil {
		return nil, err
	}
	added, err := c.compareIndex(ctx, s)
	if err != nil {
		return nil, err
	}
	if c.opts.Untracked {
		added = append(added, s.Untracked...)
	}
	err = c.reading.addPaths(ctx, c.repo.Root, added)
	if err == nil && c.opts.Untracked {
		err = c.reading.addNested(ctx, c.repo.Root, c.opts)
	}
	if err == nil && c.opts.Deep && len(s.Gitlinks) > 0 {
		err = c.addSubmodules(ctx, s)
	}
	return s, err
}

// checkout is the facts that [Checkout] judges.
type checkout struct {
	repo *git.Repo
	opts Options

	head string
	// tree is HEAD's entries, less the excluded ones.
	tree []git.Entry
	// reading starts with the working file of each entry of tree but the gitlinks.
	reading reading

	config  git.Config
	listing git.Listing
	filters git.Filters
}

// gather reads HEAD's files while git lists the index and looks for untracked ones.
func (c *checkout) gather(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return c.readHead(ctx) })
	group.Go(func() error { return c.readIndex(ctx) })
	return group.Wait()
}

func (c *checkout) readHead(ctx context.Context) (err error) {
	if c.head, err = c.repo.Head(ctx); err != nil || c.head == "" {
		return err
	}
	if c.tree, err = c.repo.Tree(ctx, c.head); err != nil {
		return err
	}
	if c.opts.Exclude != nil {
		c.tree = slices.DeleteFunc(slices.Clone(c.tree), func(e git.Entry) bool { return c.opts.excludesEntry(&e) })
	}
	paths := make([]string, 0, len(c.tree))
	for _, entry := range c.tree {
		if entry.Mode != git.Gitlink {
			paths = append(paths, entry.Path)
		}
	}
	wanted := blobSum
	if c.repo.ObjectFormat == "sha1" {
		wanted = bothBlobSums
	}
	if c.reading, err = read(ctx, c.repo.Root, paths, wanted); err != nil {
		return err
	}
	return refuseBlockingRules(c.reading.files)
}

func (c *checkout) readIndex(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		c.config, err = c.repo.Config(groupCtx)
		return err
	})
	group.Go(func() (err error) {
		c.listing, err = c.repo.List(groupCtx, c.repo.Root)
		return err
	})
	err := group.Wait()
	if err == nil {
		c.filters, err = c.repo.Filters(ctx, c.config, c.listing.Index, c.opts.Deep)
	}
	return err
}

// refuseBlockingRules fails if git would wait for ever on one of its own rule
// files. The error also ends a query that is waiting already.
func refuseBlockingRules(files []file) error {
	for i := range files {
		if f := &files[i]; f.kind.isSpecial() {
			if name := path.Base(f.path); name == ".gitignore" || name == ".gitattributes" {
				return fmt.Errorf("%q is a %s, which git cannot read: restore the file", f.path, f.kind)
			}
		}
	}
	return nil
}
