package record

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surety/surety/gate/internal/durable"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// folder is a run's own new directory.
type folder struct {
	dir            string
	stdout, stderr *log
}

func createFolder(dir string) (*folder, error) {
	err := os.MkdirAll(filepath.Dir(dir), 0o777)
	if err == nil {
		if err = durable.Step("mkdir", dir, func() error { return os.Mkdir(dir, 0o700) }); errors.Is(err, fs.ErrExist) {
			return nil, &reason.Error{Code: reason.OutDirExists, Detail: err.Error()}
		}
	}
	if err == nil {
		err = durable.SyncDir(filepath.Dir(dir))
	}
	f := &folder{dir: dir}
	if err == nil {
		f.stdout, err = createLog(dir, receipt.StdoutLog)
	}
	if err == nil {
		f.stderr, err = createLog(dir, receipt.StderrLog)
	}
	if err != nil {
		return nil, &reason.Error{Code: reason.OutDirUncreatable, Detail: err.Error()}
	}
	return f, nil
}

func (f *folder) closeLogs() receipt.Logs {
	stdout, outErr := f.stdout.close()
	stderr, errErr := f.stderr.close()
	return receipt.Logs{Stdout: stdout, Stderr: stderr, Incomplete: outErr != nil || errErr != nil}
}

// publish returns the SHA-256 of what it wrote.
func (f *folder) publish(r *receipt.Receipt) (string, error) {
	data, err := receipt.Encode(r)
	if err != nil {
		return "", err
	}
	return digest.Bytes(data), durable.Replace(filepath.Join(f.dir, receipt.File), data)
}

// log hashes output on its way to a file, so the digest is of what the command wrote even if
// something else writes to the file meanwhile.
type log struct {
	file *os.File
	hash hash.Hash
	size int64
	echo io.Writer
}

func createLog(dir, name string) (*log, error) {
	l, path := &log{hash: sha256.New()}, filepath.Join(dir, name)
	return l, durable.Step("create", path, func() (err error) {
		l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		return err
	})
}

func (l *log) echoing(echo io.Writer) io.Writer {
	l.echo = echo
	return l
}

func (l *log) Write(p []byte) (n int, err error) {
	err = durable.Step("write", l.file.Name(), func() (err error) {
		n, err = l.file.Write(p)
		return err
	})
	l.hash.Write(p[:n])
	l.size += int64(n)
	if l.echo != nil {
		_, _ = l.echo.Write(p[:n]) // a watcher that goes away does not spoil the log
	}
	return n, err
}

func (l *log) close() (receipt.Log, error) {
	bound := receipt.Log{File: filepath.Base(l.file.Name()), Bytes: l.size, SHA256: hex.EncodeToString(l.hash.Sum(nil))}
	return bound, errors.Join(durable.Step("sync", l.file.Name(), l.file.Sync), l.file.Close())
}
