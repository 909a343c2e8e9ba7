package ready

import (
	"cmp"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
)

// This file judges a check that has imported attempts. Origins have no order, so none overrides another.

// Decisive is the attempt that weighs most against a check, or else one that passed, or nil.
func (c Check) Decisive() *history.Attempt {
	if len(c.Chain.Imports) == 0 {
		return c.Chain.Latest()
	}
	voices := c.Chain.Voices(c.Declaration)
	// The order of the imports must not choose the state. By name, an unfinished attempt follows all that ended.
	slices.SortStableFunc(voices, func(a, b *history.Attempt) int { return cmp.Compare(a.State, b.State) })
	for _, against := range []func(*history.Attempt) bool{
		func(a *history.Attempt) bool { return a.State == history.Failed },
		func(a *history.Attempt) bool { return a.State != history.Passed },
		func(a *history.Attempt) bool { return c.evidence(a).Status != decide.Verified },
		func(*history.Attempt) bool { return true },
	} {
		if i := slices.IndexFunc(voices, against); i >= 0 {
			return voices[i]
		}
	}
	return nil
}

func (c Check) evidence(a *history.Attempt) decide.Judgement {
	if a.Imported {
		return c.Imported[a]
	}
	return c.Evidence
}

// judgeOrigins is a pass only if some origin speaks, and each that does has a pass that verifies.
func judgeOrigins(check Check) Standing {
	a := check.Decisive()
	switch {
	case a == nil:
		return unsatisfied(Pending, reason.DeclarationChanged)
	case a.State != history.Passed:
		s := unsatisfied(Outcome(a), append([]reason.Code{a.State.Reason()}, a.Finish.Result.Reasons...)...)
		passed := func(other *history.Attempt) bool { return other.State == history.Passed }
		if a.State != history.Unfinished && slices.ContainsFunc(check.Chain.Voices(check.Declaration), passed) {
			s.Reasons = slices.Insert(s.Reasons, 0, reason.AttemptsDisagree)
		}
		return s
	case check.evidence(a).Status != decide.Verified:
		return unsatisfied(outcome.Error, check.evidence(a).Reasons...)
	}
	return Standing{Outcome: outcome.Pass, Satisfied: true}
}

func verifyOrigins(check Check) decide.Judgement {
	switch s := judgeOrigins(check); {
	case check.Chain.Partial():
		return decide.Judgement{Status: decide.Pending, Reasons: []reason.Code{reason.ImportUnfinished}}
	case check.Chain.Live() != nil:
		return decide.Judgement{Status: decide.Pending, Reasons: []reason.Code{reason.AttemptRunning}}
	case s.Satisfied:
		return decide.Judgement{Status: decide.Verified}
	case slices.Contains(s.Reasons, reason.AttemptUnfinished):
		return decide.Judgement{Status: decide.Pending, Reasons: s.Reasons}
	default:
		return decide.Judgement{Status: decide.Rejected, Reasons: s.Reasons}
	}
}

// importedSince reports whether attempts came in after a waiver, whose author cannot have seen them.
func importedSince(chain *history.Chain, waiver history.Waiver) bool {
	return slices.ContainsFunc(chain.Imports, func(f *history.Foreign) bool { return f.Order > waiver.Order })
}
