package tree

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

var errEscapes = errors.New("not a plain path below the root")

// cursor reaches files one directory at a time, so that it never passes through
// a symlink. It keeps the directories of the latest path open for the next.
type cursor struct {
	root string
	// open is a chain of directories that starts at the root.
	open []openDir
	seen directories
}

type openDir struct {
	// prefix is the directory's path and a slash, or "" for the root.
	prefix string
	fd     int
}

const dirFlags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_CLOEXEC

func newCursor(root string) (*cursor, error) {
	c := &cursor{root: root, seen: directories{}}
	if err := c.push(unix.AT_FDCWD, root, "", dirFlags); err != nil {
		c.close()
		return nil, c.pathError(".", err)
	}
	var st unix.Stat_t
	if err := retry(func() error { return unix.Fstatat(c.open[0].fd, "..", &st, 0) }); err != nil {
		c.close()
		return nil, c.pathError(".", err)
	}
	c.seen[aboveRoot] = dirStamp{stamp: stampOf(&st)}
	return c, nil
}

// seek returns the open directory that holds path, and path's last element.
func (c *cursor) seek(path string) (dir int, name string, err error) {
	for !strings.HasPrefix(path, c.open[len(c.open)-1].prefix) {
		c.pop()
	}
	for {
		top := c.open[len(c.open)-1]
		name, _, more := strings.Cut(path[len(top.prefix):], "/")
		if name == "" || name == "." || name == ".." {
			return 0, "", errEscapes
		}
		if !more {
			return top.fd, name, nil
		}
		if err := c.push(top.fd, name, path[:len(top.prefix)+len(name)+1], dirFlags|unix.O_NOFOLLOW); err != nil {
			return 0, "", err
		}
	}
}

func (c *cursor) push(parent int, name, prefix string, flags int) error {
	fd, err := openAt(parent, name, flags)
	if err != nil {
		return err
	}
	c.open = append(c.open, openDir{prefix: prefix, fd: fd})
	var st unix.Stat_t
	if err := retry(func() error { return unix.Fstat(fd, &st) }); err != nil {
		return err
	}
	c.seen[cmp.Or(strings.TrimSuffix(prefix, "/"), ".")] = dirStamp{stamp: stampOf(&st), born: birthTime(fd)}
	return nil
}

func (c *cursor) pop() {
	last := len(c.open) - 1
	_ = unix.Close(c.open[last].fd)
	c.open = c.open[:last]
}

func (c *cursor) close() {
	for len(c.open) > 0 {
		c.pop()
	}
}

func (c *cursor) pathError(path string, err error) error {
	return &fs.PathError{Op: "read", Path: filepath.Join(c.root, path), Err: err}
}

// isGone reports whether err means that a path leads to nothing, unless a
// symlink is followed.
func isGone(err error) bool {
	return errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP)
}

func openAt(dir int, name string, flags int) (fd int, err error) {
	err = retry(func() error {
		fd, err = unix.Openat(dir, name, flags, 0)
		return err
	})
	return fd, err
}

// retry repeats a system call that a signal interrupted, as happens on network
// and FUSE file systems.
func retry(call func() error) error {
	for {
		if err := call(); err == nil || !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
