package cover

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/value"
)

// format is in a file's name and digest, so that another version of the library does not read it.
const format = "surety.script.1"

// Script is all that a replay needs from a model.
type Script struct {
	// Model is the digest of the model's files.
	Model string
	// Actions names all that the model's step can do, and DefectActions all that its defects' steps can.
	Actions, DefectActions []string
	// Samples counts the traces behind Paths if the model was too large to explore. It is 0 for a cover.
	Samples int
	Paths   *Paths
	// Counterexamples are whole unless Lacking says why a defect has none.
	Counterexamples []Counterexample
	Lacking         string
}

// Counterexample is the one path of a defect.
type Counterexample struct {
	Defect string
	// Departs is the index of the first state that the model disallows.
	Departs int
	Paths   *Paths
}

// File names the script of one model of the config in root, within a check's folder.
func File(folder, root, model, profile, seed string) string {
	return filepath.Join(folder, digest.Of(format, root, model, profile, seed))
}

// Digest identifies all of the script.
func (s *Script) Digest() string { return digestOf(s.encode()) }

func digestOf(encoded []byte) string { return digest.Of(format, digest.Bytes(encoded)) }

// Write stores the script, all at once, and returns its Digest.
func (s *Script) Write(file string) (string, error) {
	encoded := s.encode()
	sum := digestOf(encoded)
	return sum, renameio.WriteFile(file, append([]byte(sum+"\n"), encoded...), 0o600, renameio.WithTempDir(filepath.Dir(file)))
}

// Read returns what Write stored, and its Digest.
func Read(file string) (*Script, string, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, "", err
	}
	sum, encoded, _ := bytes.Cut(content, []byte("\n"))
	if string(sum) != digestOf(encoded) {
		return nil, "", fmt.Errorf("the paths in %s are damaged", file)
	}
	return decode(encoded), string(sum), nil
}

func (s *Script) encode() []byte {
	var t valueTable
	b := appendText(nil, s.Model)
	b = appendList(b, s.Actions, appendText)
	b = appendList(b, s.DefectActions, appendText)
	b = t.appendPaths(appendInt(b, s.Samples), s.Paths)
	b = appendList(b, s.Counterexamples, func(b []byte, c Counterexample) []byte {
		return t.appendPaths(appendInt(appendText(b, c.Defect), c.Departs), c.Paths)
	})
	b = appendText(b, s.Lacking)
	return append(append(appendInt(nil, len(t.values)), t.encoded...), b...)
}

func decode(encoded []byte) *Script {
	r := &reader{rest: encoded}
	r.values = make([]value.Value, r.int())
	for i := range r.values {
		r.values[i] = r.entry()
	}
	return &Script{
		Model:           r.text(),
		Actions:         readList(r, r.text),
		DefectActions:   readList(r, r.text),
		Samples:         r.int(),
		Paths:           r.paths(),
		Counterexamples: readList(r, func() Counterexample { return Counterexample{r.text(), r.int(), r.paths()} }),
		Lacking:         r.text(),
	}
}
