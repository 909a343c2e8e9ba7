// Package receipt issues, reads and judges the receipts of features.
package receipt

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/jsonfile"
	"github.com/surety/surety/claims/specs/internal/spec"
)

const (
	schema   = "surety/feature-receipt/v1"
	kind     = "receipt"
	limitMiB = 4
)

// Receipt says that a feature was fully proved. Other tools write only Feature to Proofs.
type Receipt struct {
	Schema    string   `json:"schema,omitzero"`
	Feature   string   `json:"feature"`
	VHash     string   `json:"vhash"`
	Commit    string   `json:"commit"`
	Timestamp string   `json:"timestamp"`
	Rules     []string `json:"rules"`
	Proofs    []Proof  `json:"proofs"`
	// Manual holds the keys that only a stamp proved.
	Manual []string `json:"manual,omitempty"`
	Digest string   `json:"digest,omitzero"`
	Parts  Parts    `json:"digest_parts,omitzero"`
}

// Proof is one entry that the vhash covers.
type Proof struct {
	ID     string `json:"id"`
	Rule   string `json:"rule"`
	Status string `json:"status"`
}

// New is the receipt of a feature that is PASSING, with its parts from [Bind].
func New(f coverage.Feature, parts Parts, commit string, at time.Time) Receipt {
	r := Receipt{
		Schema: schema, Feature: f.Spec.Name, VHash: f.VHash, Commit: commit,
		Timestamp: at.UTC().Format(time.RFC3339), Rules: f.Keys(), Digest: parts.Digest(), Parts: parts,
	}
	for _, e := range f.Entries {
		r.Proofs = append(r.Proofs, Proof{ID: e.ID, Rule: e.Rule, Status: e.Status})
	}
	for _, rule := range f.Rules {
		if rule.State == coverage.Manual {
			r.Manual = append(r.Manual, rule.Key)
		}
	}
	return r
}

// Write puts a receipt at its spec's ReceiptPath.
func Write(t *spec.Tree, s *spec.Spec, r Receipt) error {
	return jsonfile.Write(t.Root, s.ReceiptPath(), r)
}

// Read returns the receipt beside a spec, or nil if there is none. Its error is a *config.Error.
func Read(t *spec.Tree, s *spec.Spec) (*Receipt, error) {
	if _, err := os.Lstat(t.Abs(s.ReceiptPath())); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data, err := jsonfile.Read(t.Root, s.ReceiptPath(), kind, limitMiB)
	if err != nil {
		return nil, err
	}
	return Parse(s.ReceiptPath(), data)
}

// Parse reads a receipt's bytes. Its error is a *config.Error.
func Parse(file string, data []byte) (*Receipt, error) {
	var r Receipt
	if err := jsonfile.Decode(file, kind, data, 0, len(data), &r); err != nil {
		return nil, err
	}
	switch {
	case r.VHash == "":
		return nil, jsonfile.Corrupt(file, kind, data, 0, `it has no "vhash"`)
	case strings.HasPrefix(r.Schema, "surety/") && r.Schema != schema:
		return nil, spec.Fault(file, 1, "its schema is %q, and this Surety reads %q", r.Schema, schema)
	case r.Schema == schema && r.Digest == "":
		return nil, jsonfile.Corrupt(file, kind, data, 0, `it has lost its "digest"`)
	}
	return &r, nil
}
