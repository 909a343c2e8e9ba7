// Package result defines one outcome of the harness, and the files in which a
// run's results are stored.
package result

import (
	"fmt"
	"slices"
	"strings"
)

// Outcome is what a piece of work showed. The zero value is not a pass.
type Outcome uint8

// Only an exact success is a Pass, and only a finding is a Fail.
const (
	Inconclusive Outcome = iota
	Pass
	Fail
	Skipped
)

var outcomeNames = []string{Inconclusive: "inconclusive", Pass: "pass", Fail: "fail", Skipped: "skipped"}

func (o Outcome) String() string {
	if int(o) >= len(outcomeNames) {
		return fmt.Sprintf("outcome(%d)", o)
	}
	return outcomeNames[o]
}

// MarshalText writes the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText takes an outcome's exact name and nothing else.
func (o *Outcome) UnmarshalText(text []byte) error {
	for _, known := range []Outcome{Inconclusive, Pass, Fail, Skipped} {
		if known.String() == string(text) {
			*o = known
			return nil
		}
	}
	return fmt.Errorf("unknown outcome %q", text)
}

// Kind is the sort of work that gave a result, and the prefix of its id.
type Kind string

// The kinds, each with the form of its ids.
const (
	KindModel     Kind = "model"     // model:NAME
	KindInvariant Kind = "invariant" // invariant:MODEL/INVARIANT
	KindWitness   Kind = "witness"   // witness:MODEL/WITNESS
	KindDefect    Kind = "defect"    // defect:MODEL/STEP
	KindApalache  Kind = "apalache"  // apalache:MODEL/INVARIANT or apalache:MODEL/STEP
	KindReplay    Kind = "replay"    // replay:MODEL
	KindTest      Kind = "test"      // test:PACKAGE:TEST
	KindCorpus    Kind = "corpus"    // corpus:ID
	KindMutant    Kind = "mutant"    // mutant:ID
	KindProof     Kind = "proof"     // proof:PROJECT/THEOREM
	KindFeature   Kind = "feature"   // feature:NAME

	KindGenerated   Kind = "generated"    // generated:PACKAGE
	KindReplayKills Kind = "replay-kills" // replay-kills:PACKAGE
)

// Kinds lists every kind, with causes before the work that depends on them.
func Kinds() []Kind {
	return []Kind{KindModel, KindInvariant, KindWitness, KindDefect, KindApalache, KindReplay, KindProof, KindTest, KindFeature, KindCorpus, KindMutant, KindGenerated, KindReplayKills}
}

// ID names the result of one piece of work.
func ID(kind Kind, name string) string { return string(kind) + ":" + name }

// SplitID is the inverse of ID. It reports false for an unknown kind or an empty name.
func SplitID(id string) (kind Kind, name string, ok bool) {
	prefix, name, _ := strings.Cut(id, ":")
	return Kind(prefix), name, name != "" && slices.Contains(Kinds(), Kind(prefix))
}

// Result is one outcome of the harness.
type Result struct {
	ID      string  `json:"id"`
	Kind    Kind    `json:"kind"`
	Outcome Outcome `json:"outcome"`
	// Reason is one line. Every outcome but a pass has one.
	Reason string `json:"reason,omitempty"`
	// Detail is the output, counterexample or diff behind the reason.
	Detail string `json:"detail,omitempty"`
	// Reproduce is one shell command, to be run from the root. Where it is stored, $OUT stands for the output folder.
	Reproduce string `json:"reproduce,omitempty"`
	// Trace is the path of a saved trace. Where it is stored, it starts at the output folder.
	Trace string `json:"trace,omitempty"`
	// Fault is nil if no step of the trace stands out.
	Fault *Fault `json:"fault,omitempty"`
	// Bounds says how far the work looked: what lies past them was not checked.
	Bounds map[string]int `json:"bounds,omitempty"`
	// Counts says how much the work really did.
	Counts map[string]int `json:"counts,omitempty"`
	// Actions says how often a replay took each action.
	Actions map[string]int `json:"actions,omitempty"`
	// Uncompared lists the model's variables that a replay's driver does not report.
	Uncompared []string `json:"uncompared,omitempty"`
	// Concurrency is set for a replay.
	Concurrency Concurrency `json:"concurrency,omitempty"`
	// Properties lists those that a test which passed has run.
	Properties []Property `json:"properties,omitempty"`
	// Mutants lists the generated mutants that the result sums up.
	Mutants []Mutant `json:"mutants,omitempty"`
	// Outside lists what went into a test's build or a model and is not in the tree's
	// fingerprint: ignored files, targets of symlinks, and modules in folders outside the root.
	Outside []string `json:"outside,omitempty"`
	// InTestHelper says that a mutant is in a package that imports testing or replay.
	InTestHelper bool `json:"inTestHelper,omitzero"`
	// KilledBy is the id of the replay or test result whose test killed a mutant.
	KilledBy string            `json:"killedBy,omitempty"`
	Seed     string            `json:"seed,omitempty"`
	Tools    map[string]string `json:"tools,omitempty"`
	// Tree is the fingerprint of the files that the work ran on.
	Tree         string `json:"tree"`
	Milliseconds int64  `json:"milliseconds"`
}

// New starts the result of the named work. It is inconclusive until told otherwise.
func New(kind Kind, name string) Result { return Result{ID: ID(kind, name), Kind: kind} }

// With returns r with the given outcome and reason.
func (r Result) With(outcome Outcome, reason string) Result {
	r.Outcome, r.Reason = outcome, reason
	return r
}
