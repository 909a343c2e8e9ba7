package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// Limit is a named bound on a file's size.
type Limit struct {
	Name string
	MiB  int64
}

// The limits that several packages hold files to.
var (
	Config  = Limit{Name: "config or manifest", MiB: 16}
	Receipt = Limit{Name: "receipt", MiB: 4}
)

type tooLargeError struct{ limit Limit }

func (e tooLargeError) Error() string {
	return fmt.Sprintf("larger than the %s limit of %d MiB", e.limit.Name, e.limit.MiB)
}

// IsTooLarge reports whether an error comes of [Limit.Check].
func IsTooLarge(err error) bool { return errors.As(err, new(tooLargeError)) }

// Check refuses a size, in bytes, that is past the limit.
func (l Limit) Check(size int64) error {
	if size > l.MiB<<20 {
		return tooLargeError{l}
	}
	return nil
}

// ReadFile returns a file's bytes as they are. It reads none of a regular file that is past the
// limit, and of a pipe no more than the limit.
func (l Limit) ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var raw bytes.Buffer
	size := info.Size()
	if l.Check(size) == nil {
		raw.Grow(int(size) + bytes.MinRead)
		if size, err = raw.ReadFrom(io.LimitReader(file, l.MiB<<20+1)); err != nil {
			return nil, err
		}
	}
	if err := l.Check(size); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return raw.Bytes(), nil
}
