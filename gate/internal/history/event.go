// Package history defines the events of one check on one input, and folds them into attempts.
// Everything here is pure: package store does the reading and the writing.
package history

import (
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// Input identifies the files that an attempt ran on.
type Input struct {
	Mode receipt.Mode `json:"mode"`
	// ID is the commit, the snapshot of a worktree, or the fingerprint of source-only files.
	ID string `json:"id"`
}

// Subject is a check on an input. Each has a chain of its own, so that the cost of using one does
// not grow with the others.
type Subject struct {
	Label string `json:"label"`
	Input Input  `json:"input"`
}

// NameLength is the length of a chain's name.
const NameLength = 16

// Name names the subject's chain. Events hold the whole subject, so a collision is seen as damage.
func (s Subject) Name() string {
	return digest.Of(s.Label, string(s.Input.Mode), s.Input.ID)[:NameLength]
}

// State is where an attempt stands. All but Running and Unfinished are terminal. The zero value is not a pass.
type State string

// The states. Running and Lost are never stored: they are a start without an end, whose
// supervisor does or does not hold its lock. Nor is Unfinished: an imported attempt that was running
// when it was exported.
const (
	Running   State = "running"
	Passed    State = "passed"
	Failed    State = "failed"
	Error     State = "error"
	TimedOut  State = "timed-out"
	Cancelled State = "cancelled"
	Refused   State = "refused"
	Lost      State = "lost"

	Unfinished State = "unfinished"
)

// Event is one link of a chain. It holds exactly one [Change].
type Event struct {
	Schema  string  `json:"schema"`
	Subject Subject `json:"subject"`
	// Sequence counts within the chain, and Order within the store. Both start at 1.
	Sequence int `json:"sequence"`
	Order    int `json:"order"`
	// Previous is the digest of the record before this one, or empty for the first.
	Previous string `json:"previous"`
	// At is for people. Nothing is ordered or decided by it.
	At string `json:"at"`
	Change
}

// Change is what an event says.
type Change struct {
	Start  *Start  `json:"start,omitzero"`
	Cancel *Cancel `json:"cancel,omitzero"`
	Finish *Finish `json:"finish,omitzero"`
	Reuse  *Reuse  `json:"reuse,omitzero"`
	Waive  *Waive  `json:"waive,omitzero"`
	Import *Import `json:"import,omitzero"`
}

// Start begins an attempt.
type Start struct {
	Attempt string `json:"attempt"`
	// Declaration is the digest of the check as it was declared.
	Declaration string `json:"declaration"`
	Cwd         string `json:"cwd"`
	// An Independent attempt joins no other, is joined by none, and is never reused.
	Independent bool `json:"independent"`
	// Context is a keyed digest of a reusable check's context as it began. Only an equal one joins it.
	Context string `json:"context,omitempty"`
}

// Cancel asks a running attempt's supervisor to stop.
type Cancel struct {
	Attempt string `json:"attempt"`
}

// Finish ends an attempt.
type Finish struct {
	Attempt string         `json:"attempt"`
	State   State          `json:"state"`
	Result  outcome.Result `json:"result"`
	// Receipt is the SHA-256 of the receipt, or empty if there is none.
	Receipt string `json:"receipt"`
	// Context holds a keyed hash for each thing that a reuse must match. It is empty unless all of
	// them were known, and the same before and after the run.
	Context map[string]string `json:"context"`
}

// Reuse is an attempt that takes an earlier one's result and runs nothing.
type Reuse struct {
	Attempt string `json:"attempt"`
	Source  string `json:"source"`
}

// Waive excuses the check, as it is declared, until the next attempt.
type Waive struct {
	Declaration string `json:"declaration"`
	Reason      string `json:"reason"`
	Author      string `json:"author"`
}
