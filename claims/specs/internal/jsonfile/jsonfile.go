// Package jsonfile reads and writes the JSON files beside specs, and gives each fault its line.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2"

	"github.com/surety/surety/claims/specs/internal/spec"
)

// Read returns the bytes of a regular file of at most so many MiB. kind names the limit.
func Read(root, file, kind string, mib int64) ([]byte, error) {
	abs := filepath.Join(root, file)
	if info, err := os.Stat(abs); err == nil && !info.Mode().IsRegular() {
		return nil, spec.Fault(file, 0, "not a regular file")
	} else if err == nil && info.Size() > mib<<20 {
		return nil, spec.Fault(file, 0, "larger than the %s limit of %d MiB", kind, mib)
	}
	data, err := os.ReadFile(abs)
	if err != nil {
		return nil, spec.Fault(file, 0, "%v", errors.Unwrap(err))
	}
	return data, nil
}

// Decode reads the value that lies in data from one offset to another. Other tools write these
// files too, so unknown members are allowed; repeated ones are not.
func Decode[T any](file, kind string, data []byte, from, to int, into *T) error {
	err := json.Unmarshal(data[from:to], into)
	if err == nil {
		return nil
	}
	offset, cause := int64(0), err.Error()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, cause = syntax.ByteOffset, syntax.Err.Error()
	} else if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		offset, cause = meaning.ByteOffset, "not a JSON object"
		if meaning.JSONPointer != "" {
			cause = fmt.Sprintf("%q has the wrong type", meaning.JSONPointer[1:])
		}
	}
	return Corrupt(file, kind, data, from+int(offset), cause)
}

// Remedy ends the fault of a corrupt file.
const Remedy = "restore or delete it"

// Corrupt is the fault at this offset of a file.
func Corrupt(file, kind string, data []byte, offset int, cause string) error {
	line := 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
	return spec.Fault(file, line, "corrupt %s: %s; %s", kind, cause, Remedy)
}

// Write replaces a file atomically with an indented value.
func Write[T any](root, file string, value T) error {
	data, err := json.Marshal(value, jsontext.WithIndent("  "))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	abs := filepath.Join(root, file)
	if err := os.MkdirAll(filepath.Dir(abs), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(abs, append(data, '\n'), 0o644, renameio.WithTempDir(filepath.Dir(abs)))
}
