package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/durable"
	"github.com/surety/surety/gate/internal/evidence"
)

// Disk is what a store needs of the system. Names are slash paths. The other implementation is
// memdisk, over which the replay runs this package's code.
type Disk interface {
	// Read wraps [fs.ErrNotExist] for a missing file. List gives a missing folder as empty.
	Read(name string) ([]byte, error)
	List(dir string) ([]string, error)
	// Create and Replace are atomic, and synced when they return. Create never replaces.
	Create(name string, data []byte) error
	Replace(name string, data []byte) error
	Sync(dir string) error
	// Open and Put are Read and Replace for a file of any size. If its reader fails, Put changes nothing.
	Open(name string) (io.ReadCloser, error)
	Put(name string, from io.Reader) error
	// Lock waits for a lock that lasts until it is released or the process ends.
	Lock(ctx context.Context, name string) (Lock, error)
	// Locked says whether a process holds the lock. It writes nothing.
	Locked(name string) (bool, error)
	// Evidence reads a receipt and the logs beside it.
	Evidence(receipt string) decide.Evidence
}

// Lock is a lock that is held.
type Lock interface {
	Release()
}

// Dir is the disk below a folder.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

// maxFileBytes is the limit on a record. The longest that a store writes is some hundred kilobytes.
const maxFileBytes = 4 << 20

// readFlags open a file without following a symlink or waiting on a FIFO.
const readFlags = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK

// Read never waits on a special file.
func (d Dir) Read(name string) ([]byte, error) {
	file, err := os.OpenFile(d.path(name), readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s is not a regular file within the record limit of %d MiB", file.Name(), maxFileBytes>>20)
	}
	return io.ReadAll(file)
}

// List leaves out names that start with a dot: drafts, and what file browsers leave behind.
func (d Dir) List(dir string) ([]string, error) {
	entries, err := os.ReadDir(d.path(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if entry.Name()[0] != '.' {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Create implements [Disk].
func (d Dir) Create(name string, data []byte) error { return durable.Create(d.path(name), data) }

// Replace implements [Disk].
func (d Dir) Replace(name string, data []byte) error { return durable.Replace(d.path(name), data) }

// Open never waits on a special file.
func (d Dir) Open(name string) (io.ReadCloser, error) {
	file, err := os.OpenFile(d.path(name), readFlags, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, fmt.Errorf("%s is not a regular file", file.Name())
	}
	return file, nil
}

// Put implements [Disk].
func (d Dir) Put(name string, from io.Reader) error {
	return durable.Stream(d.path(name), func(w io.Writer) error {
		_, err := io.Copy(w, from)
		return err
	})
}

// Sync implements [Disk].
func (d Dir) Sync(dir string) error { return durable.SyncDir(d.path(dir)) }

// Evidence implements [Disk].
func (d Dir) Evidence(receipt string) decide.Evidence { return evidence.Gather(string(d), receipt) }

// lockPatience is far longer than any append, which is all that the store's lock is held for.
const lockPatience = time.Minute

type fileLock struct{ *flock.Flock }

func (l fileLock) Release() { l.Close() }

// Lock is a kernel lock. No child inherits it, and a stopped process keeps it.
func (d Dir) Lock(ctx context.Context, name string) (Lock, error) {
	path := d.path(name)
	if err := durable.MkdirAll(filepath.Dir(path)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, lockPatience, errors.New("a stopped process may be holding it"))
	defer cancel()
	lock := fileLock{flock.New(path, flock.SetFlag(os.O_CREATE|readFlags))}
	err := durable.Step("lock", path, func() error {
		_, err := lock.TryLockContext(ctx, time.Millisecond)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, errors.Join(err, context.Cause(ctx)))
	}
	return lock, nil
}

// Locked takes a shared lock for a moment, so two that ask do not see each other.
func (d Dir) Locked(name string) (bool, error) {
	probe := flock.New(d.path(name), flock.SetFlag(readFlags))
	defer probe.Close()
	free, err := probe.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !free, err
}
