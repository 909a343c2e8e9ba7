package tree

import (
	"cmp"
	"context"
	"crypto/sha1" // Git names blobs by it. Fingerprints use SHA-256.
	"crypto/sha256"
	"hash"
	"strconv"

	"golang.org/x/sys/unix"
)

// bufferSize also exceeds the longest target that a symlink can have.
const bufferSize = 64 << 10

// unreadKinds are the types that are never opened.
var unreadKinds = map[int]kind{
	unix.S_IFDIR:  directory,
	unix.S_IFIFO:  fifo,
	unix.S_IFSOCK: socket,
	unix.S_IFCHR:  charDevice,
	unix.S_IFBLK:  blockDevice,
}

// sums says how files are hashed.
type sums int

const (
	blobSum sums = iota
	bothBlobSums
	// bareSum puts the SHA-256 of the bytes alone in a file's sum, as Git LFS names them.
	bareSum
)

// hasher is one worker's state for streaming files. It makes the system calls
// itself, because for small files those that an os.File adds double the cost.
type hasher struct {
	cursor *cursor
	buffer []byte
	header []byte
	sha256 hash.Hash
	// sha1 is nil unless it was asked for.
	sha1 hash.Hash
	bare bool
}

func newHasher(c *cursor, wanted sums) *hasher {
	h := &hasher{cursor: c, buffer: make([]byte, bufferSize), sha256: sha256.New(), bare: wanted == bareSum}
	if wanted == bothBlobSums {
		h.sha1 = sha1.New()
	}
	return h
}

// fill records in f what is at f.path, which may be nothing.
func (h *hasher) fill(ctx context.Context, f *file) error {
	switch err := h.inspect(ctx, f); {
	case err == nil:
		return nil
	case isGone(err):
		*f = file{path: f.path}
		return nil
	default:
		return h.cursor.pathError(f.path, err)
	}
}

// inspect takes the stamp before the content, so that a write in between makes
// the file look touched later, never clean.
func (h *hasher) inspect(ctx context.Context, f *file) error {
	dir, name, err := h.cursor.seek(f.path)
	if err != nil {
		return err
	}
	var st unix.Stat_t
	if err := retry(func() error { return unix.Fstatat(dir, name, &st, unix.AT_SYMLINK_NOFOLLOW) }); err != nil {
		return err
	}
	switch format := int(st.Mode & unix.S_IFMT); format {
	case unix.S_IFREG:
		f.kind = regular
		if st.Mode&unix.S_IXUSR != 0 {
			f.kind = executable
		}
		err = h.hashContent(ctx, dir, name, st.Size)
	case unix.S_IFLNK:
		f.kind = symlink
		err = h.hashTarget(dir, name)
	default:
		f.kind = cmp.Or(unreadKinds[format], otherKind)
		return nil
	}
	f.size, f.stamp = st.Size, stampOf(&st)
	h.sha256.Sum(f.sum[:0])
	if h.sha1 != nil {
		h.sha1.Sum(f.sum1[:0])
	}
	return err
}

func (h *hasher) hashTarget(dir int, name string) error {
	return retry(func() error {
		n, err := unix.Readlinkat(dir, name, h.buffer)
		if err == nil {
			h.begin(int64(n))
			h.write(h.buffer[:n])
		}
		return err
	})
}

// hashContent streams a file that had this size a moment ago. If it has another
// now, the sums are those of no blob. It stops at the first read that reaches
// the size, so a file that keeps growing cannot hold it up.
func (h *hasher) hashContent(ctx context.Context, dir int, name string, size int64) error {
	// The flags matter only if the file has just been swapped for another type.
	fd, err := openAt(dir, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(fd) }()
	h.begin(size)
	for offset := int64(0); ctx.Err() == nil; {
		var n int
		if err := retry(func() (err error) {
			n, err = unix.Pread(fd, h.buffer, offset)
			return err
		}); err != nil {
			return err
		}
		h.write(h.buffer[:n])
		if offset += int64(n); n == 0 || offset >= size {
			return nil
		}
	}
	return context.Cause(ctx)
}

// begin starts the sums of a blob of this size.
func (h *hasher) begin(size int64) {
	h.sha256.Reset()
	if h.sha1 != nil {
		h.sha1.Reset()
	}
	if h.bare {
		return
	}
	h.header = append(strconv.AppendInt(append(h.header[:0], "blob "...), size, 10), 0)
	h.write(h.header)
}

func (h *hasher) write(data []byte) {
	h.sha256.Write(data)
	if h.sha1 != nil {
		h.sha1.Write(data)
	}
}
