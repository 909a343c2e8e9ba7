// Package durable writes files so that a crash leaves the old state or the new one, and a return
// means that the new one is on the disk.
package durable

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Boundary is called before each system call that writes evidence. It is nil except in the crash
// tests, where it kills the process or fails the write.
var Boundary func(step, path string) error

// Step does one write, behind its boundary.
func Step(step, path string, write func() error) error {
	if Boundary != nil {
		if err := Boundary(step, path); err != nil {
			return &fs.PathError{Op: step, Path: path, Err: err}
		}
	}
	return write()
}

// Create publishes a new file. It never replaces one.
func Create(path string, data []byte) error { return publish(path, bytesOf(data), os.Link) }

// Replace publishes a file in place of any that is there.
func Replace(path string, data []byte) error { return Stream(path, bytesOf(data)) }

// Stream is [Replace] for content that is too large to hold. An error from write publishes nothing.
func Stream(path string, write func(io.Writer) error) error { return publish(path, write, os.Rename) }

func bytesOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func publish(path string, write func(io.Writer) error, put func(from, to string) error) error {
	dir := filepath.Dir(path)
	if err := MkdirAll(dir); err != nil {
		return err
	}
	var draft *os.File
	err := Step("create", path, func() (err error) {
		draft, err = os.CreateTemp(dir, ".draft-")
		return err
	})
	if err != nil {
		return err
	}
	defer draft.Close()
	err = Step("write", path, func() error { return write(draft) })
	if err == nil {
		err = Step("sync", path, draft.Sync)
	}
	if err == nil {
		err = Step("publish", path, func() error { return put(draft.Name(), path) })
	}
	_ = os.Remove(draft.Name()) // a rename has already taken it
	if err != nil {
		return err
	}
	return SyncDir(dir)
}

// MkdirAll makes a folder, and any above it, for this user alone.
func MkdirAll(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := MkdirAll(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := Step("mkdir", dir, func() error { return os.Mkdir(dir, 0o700) }); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return SyncDir(filepath.Dir(dir))
}

// SyncDir makes a folder's entries last.
func SyncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return Step("sync", dir, folder.Sync)
}
