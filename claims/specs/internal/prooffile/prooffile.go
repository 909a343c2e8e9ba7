// Package prooffile reads, merges and writes the files in which tests leave their proofs.
package prooffile

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/claims/specs/internal/jsonfile"
)

// The statuses of an entry.
const (
	Pass = "pass"
	Fail = "fail"
)

const (
	kind     = "proof file"
	limitMiB = 64
)

// Entry says that one test passed or failed for one rule.
type Entry struct {
	Feature string `json:"feature"`
	ID      string `json:"id"`
	Rule    string `json:"rule"`
	// TestFile is a slash path from the project's root, or empty if it is not known.
	TestFile string `json:"test_file"`
	TestName string `json:"test_name"`
	Status   string `json:"status"`
	Tier     string `json:"tier"`
}

func (e Entry) problem() string {
	switch {
	case e.Feature == "" || e.ID == "" || e.Rule == "":
		return `an entry needs "feature", "id" and "rule"`
	case e.Status != Pass && e.Status != Fail:
		return fmt.Sprintf("the status of %s is %q, not %q or %q", e.ID, e.Status, Pass, Fail)
	}
	return ""
}

// File is one proof file.
type File struct {
	// Path is a slash path from the project's root.
	Path    string
	Tier    string
	Entries []Entry

	// raw holds each entry as it was written, with any members that another tool added.
	raw []jsontext.Value
}

// span is where a value lies in the text that is being decoded.
type span struct{ from, to int }

func (s *span) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	s.to = int(dec.InputOffset())
	s.from = s.to - len(value)
	return err
}

// Parse reads a proof file's bytes. Its error is a *config.Error.
func Parse(file string, data []byte) (File, error) {
	var outline struct {
		Tier   string `json:"tier"`
		Proofs []span `json:"proofs"`
	}
	if err := jsonfile.Decode(file, kind, data, 0, len(data), &outline); err != nil {
		return File{}, err
	}
	if outline.Proofs == nil {
		return File{}, jsonfile.Corrupt(file, kind, data, 0, `it has no list of "proofs"`)
	}
	f := File{Path: file, Tier: outline.Tier}
	for _, at := range outline.Proofs {
		var entry Entry
		if err := jsonfile.Decode(file, kind, data, at.from, at.to, &entry); err != nil {
			return File{}, err
		}
		if problem := entry.problem(); problem != "" {
			return File{}, jsonfile.Corrupt(file, kind, data, at.from, problem)
		}
		f.Entries, f.raw = append(f.Entries, entry), append(f.raw, data[at.from:at.to])
	}
	return f, nil
}

// ReadFile reads the proof file at a slash path from root.
func ReadFile(root, file string) (File, error) {
	data, err := jsonfile.Read(root, file, kind, limitMiB)
	if err != nil {
		return File{}, err
	}
	return Parse(file, data)
}
