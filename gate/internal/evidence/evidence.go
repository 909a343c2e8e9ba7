// Package evidence reads a run's folder. It writes nothing, follows no symlink below the evidence
// root, and never waits on a special file.
package evidence

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// Gather reads the receipt at a slash path below root, and the logs beside it.
func Gather(root, receiptPath string) decide.Evidence {
	found := decide.Evidence{Dir: root}
	parts := strings.Split(receiptPath, "/")
	for _, part := range parts[:len(parts)-1] {
		found.Dir = filepath.Join(found.Dir, part)
		if found.Receipt.Fault = folderFault(found.Dir); found.Receipt.Fault != "" {
			return found
		}
	}
	found.Receipt = inspect(filepath.Join(root, receiptPath), func(r io.Reader, file *decide.File) (err error) {
		found.Bytes, err = io.ReadAll(io.LimitReader(r, receipt.MaxBytes+1))
		if len(found.Bytes) > receipt.MaxBytes {
			file.Fault = decide.TooLarge
		}
		return err
	})
	if found.Receipt.Fault == "" {
		found.Stdout = inspect(filepath.Join(found.Dir, receipt.StdoutLog), hash)
		found.Stderr = inspect(filepath.Join(found.Dir, receipt.StderrLog), hash)
	}
	return found
}

func hash(r io.Reader, file *decide.File) (err error) {
	file.SHA256, file.Size, err = digest.Stream(r)
	return err
}

func folderFault(path string) decide.Fault {
	switch _, fault := lstat(path); fault {
	case decide.Directory:
		return ""
	case decide.Symlink:
		return decide.PathSymlink
	case "", decide.NotRegular:
		return decide.PathNotDirectory
	default:
		return fault
	}
}

func lstat(path string) (fs.FileInfo, decide.Fault) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, decide.Missing
	case err != nil:
		return nil, decide.Unreadable
	case info.Mode()&fs.ModeSymlink != 0:
		return nil, decide.Symlink
	case info.IsDir():
		return nil, decide.Directory
	case !info.Mode().IsRegular():
		return nil, decide.NotRegular
	}
	return info, ""
}

func inspect(path string, read func(io.Reader, *decide.File) error) decide.File {
	named, fault := lstat(path)
	if fault != "" {
		return decide.File{Fault: fault}
	}
	unreadable := decide.File{Fault: decide.Unreadable}
	opened, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return unreadable
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil || !os.SameFile(named, info) {
		return unreadable
	}
	stat, _ := info.Sys().(*syscall.Stat_t)
	file := decide.File{Links: uint64(stat.Nlink), ID: [2]uint64{uint64(stat.Dev), stat.Ino}} //nolint:unconvert // narrower on macOS
	if read(opened, &file) != nil {
		return unreadable
	}
	return file
}
