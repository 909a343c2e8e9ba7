// Package attest writes a verdict as a signed in-toto statement, and judges one. It is pure.
//
// A verdict has exactly one spelling. Whatever is read is written again and compared, so there is
// no byte whose change could go unseen, and no two fields that could disagree.
package attest

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/receipt"
)

// Verdict is all that a statement says.
type Verdict struct {
	Commit string
	// Config is the path of surety.yaml in the commit, and ConfigDigest covers what it includes too.
	Config, ConfigDigest string
	// PolicyFrom is the commit whose rules held, or empty if the commit's own did.
	PolicyFrom string
	// Reasons block it apart from any check.
	Reasons []string
	// Checks are the required ones.
	Checks []Check
}

// Check is where a required check stood. It blocked if it has reasons.
type Check struct {
	Label, Declaration string
	Outcome            outcome.Outcome
	Reasons            []string
	// Receipts has the SHA-256 of the receipt of each attempt that was judged.
	Receipts []string
	Waiver   *Waiver
}

// Waiver is the one that was in force.
type Waiver struct {
	Reason string `json:"reason"`
	Author string `json:"author"`
}

// The results of the predicate.
const (
	Passed = "PASSED"
	Warned = "WARNED"
	Failed = "FAILED"
)

// Result is Passed only for a pass with its receipt.
func (c Check) Result() string {
	switch {
	case len(c.Reasons) > 0:
	case c.Outcome == outcome.Pass && len(c.Receipts) > 0 && c.Waiver == nil:
		return Passed
	case c.Outcome == ready.Waived && c.Waiver != nil:
		return Warned
	}
	return Failed
}

// Labels are those of the checks with this result.
func (v Verdict) Labels(result string) (labels []string) {
	for _, c := range v.Checks {
		if c.Result() == result {
			labels = append(labels, c.Label)
		}
	}
	return labels
}

// Result is the worst of the checks' results. No check is no pass.
func (v Verdict) Result() string {
	switch {
	case len(v.Reasons) > 0 || len(v.Checks) == 0 || len(v.Labels(Failed)) > 0:
		return Failed
	case len(v.Labels(Warned)) > 0:
		return Warned
	}
	return Passed
}

const (
	statementType = "https://in-toto.io/Statement/v1"
	predicateType = "https://in-toto.io/attestation/test-result/v0.1"
	schema        = "surety/verdict/v1"
)

type statement struct {
	Type          string       `json:"_type"`
	Subject       []descriptor `json:"subject"`
	PredicateType string       `json:"predicateType"`
	Predicate     predicate    `json:"predicate"`
}

type predicate struct {
	Result        string       `json:"result"`
	Configuration []descriptor `json:"configuration"`
	PassedTests   []string     `json:"passedTests"`
	WarnedTests   []string     `json:"warnedTests"`
	FailedTests   []string     `json:"failedTests"`
}

type descriptor struct {
	Name        string      `json:"name"`
	Digest      digests     `json:"digest"`
	Annotations annotations `json:"annotations,omitzero"`
}

type digests struct {
	GitCommit string `json:"gitCommit,omitempty"`
	SHA256    string `json:"sha256,omitempty"`
	// Surety is a SHA-256 too, but of framed fields and not of any file.
	Surety string `json:"surety,omitempty"`
}

type annotations struct {
	Schema  string          `json:"schema,omitempty"`
	Path    string          `json:"path,omitempty"`
	Outcome outcome.Outcome `json:"outcome,omitempty"`
	Reasons []string        `json:"reasons,omitempty"`
	Waiver  *Waiver         `json:"waiver,omitzero"`
}

func (v Verdict) wellFormed() bool {
	seen := map[string]bool{"": true}
	malformed := func(digest string) bool { return !receipt.IsDigest(digest) }
	return receipt.IsCommit(v.Commit) && (v.PolicyFrom == "" || receipt.IsCommit(v.PolicyFrom)) && v.Config != "" && !malformed(v.ConfigDigest) &&
		!slices.ContainsFunc(v.Checks, func(c Check) bool {
			twice := seen[c.Label]
			seen[c.Label] = true
			return twice || malformed(c.Declaration) || slices.ContainsFunc(c.Receipts, malformed)
		})
}

func (v Verdict) encode() ([]byte, error) {
	if !v.wellFormed() {
		return nil, errors.New("the statement lacks a commit or a digest, or names a check twice")
	}
	used := []descriptor{{"config", digests{Surety: v.ConfigDigest}, annotations{Schema: schema, Path: v.Config, Reasons: v.Reasons}}}
	if v.PolicyFrom != "" {
		used = append(used, descriptor{Name: "policy", Digest: digests{GitCommit: v.PolicyFrom}})
	}
	for _, c := range v.Checks {
		used = append(used, descriptor{"check/" + c.Label, digests{Surety: c.Declaration}, annotations{Outcome: c.Outcome, Reasons: c.Reasons, Waiver: c.Waiver}})
		for _, receipt := range c.Receipts {
			used = append(used, descriptor{Name: "receipt/" + c.Label, Digest: digests{SHA256: receipt}})
		}
	}
	return json.Marshal(statement{
		Type: statementType, Subject: []descriptor{{Name: "commit", Digest: digests{GitCommit: v.Commit}}}, PredicateType: predicateType,
		Predicate: predicate{v.Result(), used, v.Labels(Passed), v.Labels(Warned), v.Labels(Failed)},
	})
}

func decode(payload []byte) (Verdict, error) {
	var s statement
	if err := json.Unmarshal(payload, &s); err != nil {
		return Verdict{}, err
	}
	var v Verdict
	for _, d := range s.Subject {
		v.Commit = d.Digest.GitCommit
	}
	for _, d := range s.Predicate.Configuration {
		switch kind, label, _ := strings.Cut(d.Name, "/"); {
		case kind == "config":
			v.Config, v.ConfigDigest, v.Reasons = d.Annotations.Path, d.Digest.Surety, d.Annotations.Reasons
		case kind == "policy":
			v.PolicyFrom = d.Digest.GitCommit
		case kind == "check":
			a := d.Annotations
			v.Checks = append(v.Checks, Check{Label: label, Declaration: d.Digest.Surety, Outcome: a.Outcome, Reasons: a.Reasons, Waiver: a.Waiver})
		case kind == "receipt" && len(v.Checks) > 0:
			last := &v.Checks[len(v.Checks)-1]
			last.Receipts = append(last.Receipts, d.Digest.SHA256)
		}
	}
	again, err := v.encode()
	if err == nil && !bytes.Equal(again, payload) {
		err = errors.New("the statement contradicts itself, or is not a " + schema)
	}
	return v, err
}
