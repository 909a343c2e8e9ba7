// Package report holds what became of generated mutants, and its written forms.
package report

import (
	"fmt"
	"slices"

	"github.com/surety/surety/internal/result"
)

// Status is what became of a mutant. Only Killed is a kill.
type Status string

// The statuses.
const (
	Killed     Status = "killed"
	Survived   Status = "survived"
	Uncovered  Status = "uncovered"
	TimedOut   Status = "timed-out"
	Unviable   Status = "unviable"
	Equivalent Status = "equivalent"
)

// Statuses lists the statuses.
func Statuses() []Status {
	return []Status{Killed, Survived, Uncovered, TimedOut, Unviable, Equivalent}
}

// Alive reports whether the status shows a hole in the tests.
func (s Status) Alive() bool { return s == Survived || s == Uncovered }

// The name and version of a report's JSON form.
const (
	Schema  = "surety.mutate"
	Version = 1
)

// Report is one run's mutants, in the order of their files.
type Report struct {
	Schema  string         `json:"schema"`
	Version int            `json:"version"`
	Outcome result.Outcome `json:"outcome"`
	Reason  string         `json:"reason"`
	Counts  map[Status]int `json:"counts"`
	Mutants []Mutant       `json:"mutants"`
	// Tests are those that passed on clean source.
	Tests []Test `json:"tests"`
	// Stale describes each declaration of equivalence that a kill has refuted.
	Stale []string `json:"stale"`
	// Skipped maps each file that was not mutated, though its package was, to the reason.
	Skipped map[string]string `json:"skipped"`

	// Sources holds the text of each mutated file.
	Sources map[string][]byte `json:"-"`
}

// Mutant is a generated mutant, and what became of it.
type Mutant struct {
	ID       string `json:"id"`
	Function string `json:"function"`
	Operator string `json:"operator"`
	Span
	Replacement string `json:"replacement"`
	Diff        string `json:"diff"`
	// Status is empty in a list of mutants that were not tried.
	Status Status `json:"status,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Known says that it is alive, and was so in the baseline.
	Known bool `json:"known,omitzero"`
	// Built says that it could not be switched on, and got a build of its own.
	Built bool `json:"built,omitzero"`
	// ReachedBy and KilledBy hold tests as PACKAGE:TEST.
	ReachedBy []string `json:"reachedBy,omitempty"`
	KilledBy  []string `json:"killedBy,omitempty"`
}

// Test is a test that was used.
type Test struct {
	// Name is PACKAGE:TEST.
	Name string `json:"name"`
	// Unreliable says how it later failed on clean source. Such a test kills nothing.
	Unreliable string `json:"unreliable,omitempty"`
	// ReachUnknown says that it passes only on source that is not rewritten.
	ReachUnknown bool `json:"reachUnknown,omitzero"`
}

// Conclude counts the statuses and decides the outcome.
func (r *Report) Conclude(known map[string]bool) {
	r.Schema, r.Version, r.Counts = Schema, Version, map[Status]int{}
	for _, status := range Statuses() {
		r.Counts[status] = 0
	}
	fresh := 0
	for i := range r.Mutants {
		m := &r.Mutants[i]
		r.Counts[m.Status]++
		if m.Known = m.Status.Alive() && known[m.ID]; m.Status.Alive() && !m.Known {
			fresh++
		}
	}
	alive, unfinished := r.Counts[Survived]+r.Counts[Uncovered], r.Counts[TimedOut]+r.Counts[Unviable]
	switch {
	case len(r.Stale) > 0:
		r.Outcome, r.Reason = result.Fail, "a mutant that is declared equivalent was killed"
	case fresh > 0 && known != nil:
		r.Outcome, r.Reason = result.Fail, fmt.Sprintf("%d alive, of which %d not in the baseline", alive, fresh)
	case fresh > 0:
		r.Outcome, r.Reason = result.Fail, fmt.Sprintf("%d of %d alive", alive, len(r.Mutants))
	case len(r.Mutants) == 0:
		r.Outcome, r.Reason = result.Inconclusive, "there are no mutants to try"
	case r.Counts[""] > 0 || unfinished == len(r.Mutants):
		r.Outcome, r.Reason = result.Inconclusive, "the mutants were not tried to the end"
	case slices.ContainsFunc(r.Tests, func(t Test) bool { return t.Unreliable != "" }):
		r.Outcome, r.Reason = result.Inconclusive, "a test failed on clean source"
	case alive > 0:
		r.Outcome, r.Reason = result.Pass, fmt.Sprintf("%d alive, all in the baseline", alive)
	default:
		r.Outcome, r.Reason = result.Pass, "no mutant survived or is uncovered"
	}
}
