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

	"github.com/google/renameio/v2"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// folder is a run's own new directory.
type folder struct {
	dir            string
	stdout, stderr *log
}

func createFolder(dir string) (*folder, error) {
	err := os.MkdirAll(filepath.Dir(dir), 0o777)
	if err == nil {
		if err = os.Mkdir(dir, 0o700); errors.Is(err, fs.ErrExist) {
			return nil, &reason.Error{Code: reason.OutDirExists, Detail: err.Error()}
		}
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

func (f *folder) publish(r *receipt.Receipt) error {
	data, err := receipt.Encode(r)
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(f.dir, receipt.File), data, 0o600, renameio.WithTempDir(f.dir))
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
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	return &log{file: file, hash: sha256.New()}, err
}

func (l *log) echoing(echo io.Writer) io.Writer {
	l.echo = echo
	return l
}

func (l *log) Write(p []byte) (int, error) {
	n, err := l.file.Write(p)
	l.hash.Write(p[:n])
	l.size += int64(n)
	if l.echo != nil {
		_, _ = l.echo.Write(p[:n]) // a watcher that goes away does not spoil the log
	}
	return n, err
}

func (l *log) close() (receipt.Log, error) {
	bound := receipt.Log{File: filepath.Base(l.file.Name()), Bytes: l.size, SHA256: hex.EncodeToString(l.hash.Sum(nil))}
	return bound, errors.Join(l.file.Sync(), l.file.Close())
}
