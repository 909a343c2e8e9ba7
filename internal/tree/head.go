package tree

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/git"
)

// emptyBlob is the id of a blob with no content, by object format.
var emptyBlob = map[string]string{
	"sha1":   "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
	"sha256": "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
}

func entryPath(e *git.Entry) string { return e.Path }

func indexPath(e *git.IndexEntry) string { return e.Path }

// mismatched returns the paths of HEAD whose working file differs. Most files
// hold their blob's very bytes; git is asked to convert only the others.
func (c *checkout) mismatched(ctx context.Context, s *Snapshot) ([]string, error) {
	var differsFromPointer map[string]bool
	if len(c.filters.LFS) > 0 {
		var err error
		if differsFromPointer, err = c.compareLFS(ctx, s); err != nil {
			return nil, err
		}
	}
	var mismatched, toConvert, wanted []string
	for entry, f := range join(c.tree, c.reading.files, entryPath, filePath) {
		switch {
		case entry.Mode == git.Gitlink:
		case !modeMatches(entry.Mode, f.kind, c.config):
			mismatched = append(mismatched, f.path)
		case f.isBlob(entry.ID):
		default:
			differs, hasPointer := differsFromPointer[f.path]
			if _, isFiltered := slices.BinarySearch(s.Filtered, f.path); differs || isFiltered || entry.Mode == git.Symlink {
				mismatched = append(mismatched, f.path)
			} else if !hasPointer {
				toConvert, wanted = append(toConvert, f.path), append(wanted, entry.ID)
			}
		}
	}
	ids, err := c.repo.BlobIDs(ctx, c.config, toConvert)
	if err != nil {
		return nil, err
	}
	for i, id := range ids {
		if id != wanted[i] {
			mismatched = append(mismatched, toConvert[i])
		}
	}
	return sortedSet(mismatched), nil
}

// modeMatches reports whether git could have checked out mode as this kind of file.
func modeMatches(mode git.Mode, found kind, config git.Config) bool {
	switch {
	case mode == git.Symlink:
		return found == symlink || (found.isRegular() && !config.Symlinks)
	case !config.FileMode:
		return found.isRegular()
	case mode == git.Executable:
		return found == executable
	default:
		return found == regular
	}
}

// isBlob reports whether the file's raw bytes are those of the blob with this id.
func (f *file) isBlob(id string) bool {
	sum := f.sum[:]
	if len(id) != hex.EncodedLen(len(sum)) {
		sum = f.sum1[:]
	}
	var buffer [2 * sha256.Size]byte
	return string(hex.AppendEncode(buffer[:0], sum)) == id
}

// compareIndex fills in what s says of the index, and returns the paths that
// are files only there, not in HEAD.
func (c *checkout) compareIndex(ctx context.Context, s *Snapshot) (added []string, err error) {
	index := c.listing.Index
	if c.opts.Exclude != nil {
		index = slices.DeleteFunc(index, func(e git.IndexEntry) bool { return c.opts.excludesEntry(&e.Entry) })
	}
	empty, anyEmpty := emptyBlob[c.repo.ObjectFormat], false
	for committed, staged := range join(c.tree, index, entryPath, indexPath) {
		if committed != nil && committed.Mode == git.Gitlink {
			s.Gitlinks = append(s.Gitlinks, committed.Path)
		}
		if staged == nil {
			s.Staged = append(s.Staged, committed.Path)
			continue
		}
		if committed == nil || *committed != staged.Entry || staged.Stage != 0 {
			s.Staged = append(s.Staged, staged.Path)
		} else if staged.ID == empty {
			anyEmpty = true
		}
		if staged.SkipWorktree || staged.AssumeUnchanged {
			s.Flagged = append(s.Flagged, staged.Path)
		}
		if staged.Mode == git.Gitlink {
			s.Gitlinks = append(s.Gitlinks, staged.Path)
		} else if committed == nil || committed.Mode == git.Gitlink {
			added = append(added, staged.Path)
		}
	}
	// An entry that is only intended to be added is listed as an empty file, so
	// where HEAD has an empty file too, it takes another query to tell.
	if anyEmpty {
		removed, err := c.repo.Removed(ctx, c.head)
		if err != nil {
			return nil, err
		}
		s.Staged = append(s.Staged, slices.DeleteFunc(removed, c.opts.excludes)...)
	}
	s.Staged, s.Flagged, s.Gitlinks = sortedSet(s.Staged), sortedSet(s.Flagged), sortedSet(s.Gitlinks)
	s.index = index
	return added, nil
}

func fingerprintIndex(index []git.IndexEntry) string {
	fingerprint := digest.New()
	for i := range index {
		e := &index[i]
		fingerprint.Add(e.Path, string(e.Mode), e.ID, strconv.Itoa(indexState(e)))
	}
	return fingerprint.Sum()
}

// indexState packs an entry's stage and flags into one small number.
func indexState(e *git.IndexEntry) int {
	state := int(e.Stage)
	if e.SkipWorktree {
		state |= 4
	}
	if e.AssumeUnchanged {
		state |= 8
	}
	return state
}
