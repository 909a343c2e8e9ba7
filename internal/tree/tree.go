// Package tree takes snapshots of a checkout or a directory, and compares them.
//
//	before, err := tree.Checkout(ctx, repo, tree.Options{})
//	// run something
//	after, err := tree.Checkout(ctx, repo, tree.Options{})
//	changed, touched := tree.Changed(before, after), tree.Touched(before, after)
//
// Every snapshot reads every file in full. Stat data only ever adds suspicion:
// it can make a file touched, never unchanged. No symlink below the root is
// followed, and no special file is opened.
package tree

import (
	"context"
	"slices"
	"strings"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/git"
)

// Options choose the files of a snapshot.
type Options struct {
	// Untracked makes [Checkout] also read untracked, unignored files, those of
	// nested repositories included. They are listed either way.
	Untracked bool
	// Deep makes [Checkout] go where a commit only points. It treats the files
	// of each submodule, to any depth, as it does those of the top, and holds a
	// Git LFS file against its pointer. Exclude then applies to the files in a
	// submodule, and never to the submodule itself.
	Deep bool
	// Exclude leaves a file out of every list, count and fingerprint. It gets
	// the file's slash path relative to the root, one call at a time. It is not
	// asked about the directories above the file.
	Exclude func(path string) bool
}

func (o Options) excludes(path string) bool {
	return o.Exclude != nil && o.Exclude(path)
}

func (o Options) excludesEntry(e *git.Entry) bool {
	return (!o.Deep || e.Mode != git.Gitlink) && o.excludes(e.Path)
}

// Snapshot is the state of a set of files. Its lists hold sorted slash paths
// relative to the root. Only [Checkout] fills in those lists, Head and
// IndexFingerprint.
type Snapshot struct {
	// Head is the commit that is checked out, or "" if there is none yet.
	Head string
	// Staged paths differ between the index and HEAD, are unmerged, or are only
	// intended to be added.
	Staged []string
	// Mismatched paths are in HEAD, and the working file is missing or differs
	// in content, type or mode. A Filtered file differs unless its raw bytes are
	// the blob's. Gitlinks are compared only with Deep: one differs if it is
	// Moved, or Uninitialised with something in its place.
	Mismatched []string
	// Untracked paths are neither in the index nor ignored. A nested repository
	// is one path that ends in a slash.
	Untracked []string
	// Flagged paths are marked skip-worktree or assume-unchanged.
	Flagged []string
	// Gitlinks are the submodules that are not bound: all that are in HEAD or
	// the index or, with Deep, the Uninitialised and the Moved.
	Gitlinks []string
	// Filtered paths are tracked and routed through a configured filter driver.
	// With Deep, an LFS file is among them only if its pointer is of no use.
	Filtered []string
	// With Deep, Uninitialised submodules have no checkout, and Moved ones have
	// a HEAD other than the one in the index. Unfetched files are still the LFS
	// pointer that HEAD has.
	Uninitialised, Moved, Unfetched []string

	// Count is the number of files that Fingerprint covers. A missing file is
	// not among them.
	Count int
	// IndexFingerprint covers the index's paths, modes, ids, stages and flags.
	IndexFingerprint string
	// Fingerprint covers each file's path, type, executable bit and actual
	// bytes. Neither fingerprint depends on stat data or on where the root is.
	Fingerprint string

	// files are sorted by path, and all present.
	files []file
	dirs  directories
	// index is what IndexFingerprint covers, sorted by path.
	index []git.IndexEntry
}

// seal gives s its files, and returns once any later write to one of them is
// sure to show in its stamp. It takes over r.
func (s *Snapshot) seal(ctx context.Context, r reading) error {
	files := slices.DeleteFunc(r.files, func(f file) bool { return f.kind == absent || f.kind == directory })
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	files = slices.CompactFunc(files, func(a, b file) bool { return a.path == b.path })

	fingerprint := digest.New()
	for i := range files {
		f := &files[i]
		fingerprint.Add(f.path, string(f.kind), string(f.sum[:]))
	}
	s.files, s.dirs, s.Count, s.Fingerprint = files, r.dirs, len(files), fingerprint.Sum()
	return settle(ctx, s)
}

// Covers reports whether the file at this slash path is part of the Fingerprint.
func (s *Snapshot) Covers(path string) bool {
	_, found := slices.BinarySearchFunc(s.files, path, func(f file, path string) int { return strings.Compare(f.path, path) })
	return found
}

// Changed returns the sorted paths whose content, type, executable bit or
// presence differs. It is empty exactly when the Fingerprints are equal.
func Changed(before, after *Snapshot) []string {
	var paths []string
	for was, is := range join(before.files, after.files, filePath, filePath) {
		switch {
		case was == nil:
			paths = append(paths, is.path)
		case is == nil || !was.sameContent(is):
			paths = append(paths, was.path)
		}
	}
	return paths
}

// Touched returns the sorted paths of the files that are not [Changed], but
// were written, replaced, moved, linked or given new permissions between two
// snapshots of one root. A directory that was moved away and back, the root
// included, touches every file below it. Adding or removing other files in a
// directory touches nothing.
//
// Two things can leave no trace in stat data: a write through an existing
// memory mapping that is undone, and the move of a directory if an entry is
// added to it or removed from it afterwards, or in the same clock tick.
func Touched(before, after *Snapshot) []string {
	moved := movedDirectories(before.dirs, after.dirs)
	var paths []string
	for was, is := range join(before.files, after.files, filePath, filePath) {
		if was != nil && is != nil && was.sameContent(is) && (was.stamp != is.stamp || below(moved, is.path)) {
			paths = append(paths, is.path)
		}
	}
	return paths
}

// HasBelow reports whether one of the files lies in this folder.
func (s *Snapshot) HasBelow(dir string) bool {
	return slices.ContainsFunc(s.files, func(f file) bool { return strings.HasPrefix(f.path, dir+"/") })
}
