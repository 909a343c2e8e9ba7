// Package textfile reads the files that people write, however their editor saved them.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limit is a named bound on a file's size.
type Limit struct {
	Name string
	MiB  int64
}

// Config bounds a config file or a manifest.
var Config = Limit{Name: "config or manifest", MiB: 16}

// Read returns a file's text as UTF-8 with LF line ends.
func Read(path string, limit Limit) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, limit.MiB<<20+1))
	if err != nil {
		return nil, err
	}
	text, err := Decode(raw, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode is [Read] for bytes that are already in memory.
func Decode(raw []byte, limit Limit) ([]byte, error) {
	if int64(len(raw)) > limit.MiB<<20 {
		return nil, fmt.Errorf("larger than the %s limit of %d MiB", limit.Name, limit.MiB)
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), raw)
	if err != nil {
		return nil, fmt.Errorf("save it as UTF-8: %w", err)
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), nil
}
