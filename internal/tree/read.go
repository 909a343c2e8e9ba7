package tree

import (
	"context"
	"crypto/sha1" // Git names blobs by it. Fingerprints use SHA-256.
	"crypto/sha256"
	"maps"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// kind is a file's type and, for a regular file, its executable bit. Other
// permissions follow the umask, so they are no part of a tree's identity.
type kind string

const (
	absent      kind = ""
	directory   kind = "directory"
	regular     kind = "regular"
	executable  kind = "executable"
	symlink     kind = "symlink"
	fifo        kind = "fifo"
	socket      kind = "socket"
	charDevice  kind = "character device"
	blockDevice kind = "block device"
	otherKind   kind = "other"
)

func (k kind) isRegular() bool { return k == regular || k == executable }

func (k kind) isSpecial() bool {
	return !k.isRegular() && k != symlink && k != directory && k != absent
}

// file is what was found at a path. Only regular files and symlinks have sums,
// a size and a stamp.
type file struct {
	path string
	kind kind
	// sum and sum1 hash the bytes, or a link's target, as a git blob: each is
	// the object id in a repository of its format. sum1 is set only on request.
	sum   [sha256.Size]byte
	sum1  [sha1.Size]byte
	size  int64
	stamp stamp
}

func filePath(f *file) string { return f.path }

func (f *file) sameContent(other *file) bool {
	return f.kind == other.kind && f.sum == other.sum
}

// reading is the files found at some paths, and the directories on the way.
type reading struct {
	files []file
	dirs  directories
}

// add joins a later reading to r. A directory keeps its earlier stamp.
func (r *reading) add(later reading) {
	r.files = append(r.files, later.files...)
	maps.Copy(later.dirs, r.dirs)
	r.dirs = later.dirs
}

// batchSize is how many neighbouring paths a worker takes at most: enough to
// open few directories twice.
const batchSize = 128

// read hashes the files at paths below root on all cores, and returns one file
// for each path, in order. It is fastest when the paths are sorted.
func read(ctx context.Context, root string, paths []string, wanted sums) (reading, error) {
	result := reading{files: make([]file, len(paths)), dirs: directories{}}
	workers := min(runtime.GOMAXPROCS(0), len(paths))
	var (
		taken atomic.Int64
		mu    sync.Mutex
	)
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			c, err := newCursor(root)
			if err != nil {
				return err
			}
			defer c.close()
			h := newHasher(c, wanted)
			// Few files may be large ones, which should be shared out too.
			batch := max(1, min(batchSize, len(paths)/(8*workers)))
			for {
				start := int(taken.Add(int64(batch))) - batch
				if start >= len(paths) {
					break
				}
				for i := start; i < min(start+batch, len(paths)); i++ {
					result.files[i].path = paths[i]
					if err := h.fill(ctx, &result.files[i]); err != nil {
						return err
					}
				}
			}
			mu.Lock()
			defer mu.Unlock()
			maps.Copy(result.dirs, c.seen)
			return nil
		})
	}
	err := group.Wait()
	return result, err
}
