package tree

import (
	"context"
	"encoding/hex"
	"slices"

	"github.com/surety/surety/internal/git"
)

// compareLFS holds each file for which HEAD has a Git LFS pointer against that pointer, and says by
// path whether it differs. A file with filter=lfs whose blob is no pointer, as an empty one is not,
// is left to be compared like any other.
func (c *checkout) compareLFS(ctx context.Context, s *Snapshot) (differs map[string]bool, err error) {
	var ids []string
	var files []*file
	for entry, f := range join(c.tree, c.reading.files, entryPath, filePath) {
		if _, stored := slices.BinarySearch(c.filters.LFS, entry.Path); stored && (entry.Mode == git.Regular || entry.Mode == git.Executable) {
			ids, files = append(ids, entry.ID), append(files, f)
		}
	}
	pointers, err := c.repo.Pointers(ctx, ids)
	if err != nil {
		return nil, err
	}
	differs = map[string]bool{}
	var paths []string
	var wanted []git.Pointer
	for i, f := range files {
		switch pointer, isPointer := pointers[ids[i]]; {
		case !isPointer:
		case pointer == git.Pointer{}:
			s.Filtered = append(s.Filtered, f.path)
		case f.isBlob(ids[i]):
			s.Unfetched = append(s.Unfetched, f.path)
		case f.size != pointer.Size:
			differs[f.path] = true
		default:
			paths, wanted = append(paths, f.path), append(wanted, pointer)
		}
	}
	// The first reading began before git had said which files these are.
	content, err := read(ctx, c.repo.Root, paths, bareSum)
	if err != nil {
		return nil, err
	}
	for i, f := range content.files {
		differs[f.path] = hex.EncodeToString(f.sum[:]) != wanted[i].SHA256
	}
	// Without git-lfs, a checkout gives a pointer the line endings of any other text.
	var small, blobs []string
	for i, f := range files {
		if differs[f.path] && f.kind.isRegular() && f.size < git.MaxPointer {
			small, blobs = append(small, f.path), append(blobs, ids[i])
		}
	}
	converted, err := c.repo.BlobIDs(ctx, c.config, small)
	for i, id := range converted {
		if id == blobs[i] {
			s.Unfetched, differs[small[i]] = append(s.Unfetched, small[i]), false
		}
	}
	s.Filtered, s.Unfetched = sortedSet(s.Filtered), sortedSet(s.Unfetched)
	return differs, err
}
