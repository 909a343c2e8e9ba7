// Package survey says where a check stands whose evidence is not one chain of the history. It is pure.
package survey

import (
	"maps"
	"math"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
)

// Join makes one history of a check's histories on inputs that count as the same. The one with the
// last word decides, and at is its index; the attempts of the others come before its own. What any
// of them imported has no place in that order, and speaks too.
func Join(all []ready.Check) (joined ready.Check, at int) {
	for i, check := range all {
		if lastWord(check) > lastWord(all[at]) {
			at = i
		}
	}
	if joined = all[at]; joined.Chain == nil {
		return joined, at
	}
	chain := *joined.Chain
	chain.Imports, joined.Imported = nil, map[*history.Attempt]decide.Judgement{}
	for i, other := range all {
		chain.Imports = append(chain.Imports, other.Chain.Imports...)
		maps.Copy(joined.Imported, other.Imported)
		if i != at && chain.Latest() != nil {
			chain.Attempts = slices.Concat(other.Chain.Attempts, chain.Attempts)
		}
	}
	joined.Chain = &chain
	return joined, at
}

// lastWord ranks a history. Damage comes first, then a running attempt, then the newest event. A
// refusal ran nothing, and may be owed to the very difference between the inputs.
func lastWord(check ready.Check) (order int) {
	switch {
	case check.Chain == nil:
		return math.MaxInt
	case check.Chain.Live() != nil:
		return math.MaxInt - 1
	}
	for _, a := range check.Chain.Attempts {
		if a.State != history.Refused {
			order = max(order, a.Order)
		}
	}
	for _, waiver := range check.Chain.Waivers {
		order = max(order, waiver.Order)
	}
	return order
}

// failures are the reasons of a receipt that is sound, and records a command that failed.
var failures = []reason.Code{reason.GateNotPassed, reason.ChildNonzeroExit, reason.InputMutated, reason.InputTouched, reason.DescendantsEscaped}

// ByReceipt is where a check stands that has one receipt, and no history.
func ByReceipt(j decide.Judgement) ready.Standing {
	switch {
	case j.Status == decide.Verified:
		return ready.Standing{Outcome: outcome.Pass, Satisfied: true}
	case j.Status == decide.Pending:
		return ready.Standing{Outcome: ready.Pending, Reasons: j.Reasons}
	case slices.ContainsFunc(j.Reasons, func(code reason.Code) bool { return !slices.Contains(failures, code) }):
		return ready.Standing{Outcome: outcome.Error, Reasons: j.Reasons}
	}
	return ready.Standing{Outcome: outcome.Fail, Reasons: j.Reasons}
}
