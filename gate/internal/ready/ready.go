// Package ready decides ready or blocked, as a pure fold over the declared checks.
package ready

import (
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
)

// Check is what is known of one declared check on the input as it is now.
type Check struct {
	Declaration   string
	Informational bool
	// Chain is nil if the input or the history could not be read, and Fault then says which.
	Chain *history.Chain
	Fault reason.Code
	// Evidence is the judgement of the latest attempt's receipt and logs.
	Evidence decide.Judgement
	// Imported has the same for the latest attempt of each imported origin, if that passed.
	Imported map[*history.Attempt]decide.Judgement
}

// Policy is what the verdict demands beyond a pass or a waiver.
type Policy struct{ BlockPassAfterFailure, BlockWaivers bool }

// Outcomes that no producer gives.
const (
	Waived  outcome.Outcome = "waived"
	Running outcome.Outcome = "running"
	Pending outcome.Outcome = "pending"
)

// Standing is where one check stands.
type Standing struct {
	Outcome outcome.Outcome
	// Satisfied says that the check would let a change through. Reasons says why not.
	Satisfied bool
	Reasons   []reason.Code
	// Waiver is the one in force, if any.
	Waiver *history.Waiver
	// AfterFailure says that the check passed, and that another attempt on this input did not.
	AfterFailure bool
}

// Verdict is the decision. Its zero value is blocked.
type Verdict struct {
	Ready bool
	// Finding says that a required check is known to have failed, and not merely unfinished.
	Finding bool
	Reasons []reason.Code
	Checks  []Standing
}

// Decide is ready only if there is a required check and each one is satisfied.
func Decide(checks []Check, policy Policy) Verdict {
	var v Verdict
	required, satisfied := 0, 0
	for _, check := range checks {
		s := judge(check, policy)
		v.Checks = append(v.Checks, s)
		if check.Informational {
			continue
		}
		required++
		if s.Satisfied {
			satisfied++
		} else if s.Outcome == outcome.Fail || s.AfterFailure {
			v.Finding = true
		}
	}
	if required == 0 {
		v.Reasons = []reason.Code{reason.NoRequiredChecks}
	}
	v.Ready = required > 0 && satisfied == required
	return v
}

func unsatisfied(o outcome.Outcome, reasons ...reason.Code) Standing {
	return Standing{Outcome: o, Reasons: reasons}
}

func judge(check Check, policy Policy) Standing {
	switch {
	case check.Chain == nil:
		return unsatisfied(outcome.Error, check.Fault)
	case check.Chain.Live() != nil:
		return unsatisfied(Running, reason.AttemptRunning)
	case check.Chain.Partial():
		return unsatisfied(outcome.Error, reason.ImportUnfinished)
	}
	waiver := waiverInForce(check)
	if waiver != nil && !policy.BlockWaivers {
		return Standing{Outcome: Waived, Satisfied: true, Waiver: waiver}
	}
	s := judgeLatest(check, policy)
	if waiver != nil && !s.Satisfied {
		s.Reasons = append(s.Reasons, reason.WaiverNotAllowed)
	}
	return s
}

// waiverInForce is the newest waiver of the check as it is declared now, unless an attempt began or
// was imported after it.
func waiverInForce(check Check) *history.Waiver {
	latest := check.Chain.Latest()
	for _, waiver := range slices.Backward(check.Chain.Waivers) {
		if importedSince(check.Chain, waiver) {
			break
		}
		if waiver.Declaration == check.Declaration && (latest == nil || latest.Began < waiver.Sequence) {
			return &waiver
		}
	}
	return nil
}

func judgeLatest(check Check, policy Policy) Standing {
	latest := check.Chain.Latest()
	switch {
	case len(check.Chain.Imports) > 0:
		if s := judgeOrigins(check); !s.Satisfied {
			return s
		}
	case latest == nil:
		return unsatisfied(Pending, reason.NoAttempt)
	case latest.Declaration != check.Declaration:
		return unsatisfied(Pending, reason.DeclarationChanged)
	case latest.State != history.Passed:
		return unsatisfied(Outcome(latest), append([]reason.Code{latest.State.Reason()}, latest.Finish.Result.Reasons...)...)
	case check.Evidence.Status != decide.Verified:
		return unsatisfied(outcome.Error, check.Evidence.Reasons...)
	}
	s := Standing{Outcome: outcome.Pass, Satisfied: true, AfterFailure: slices.ContainsFunc(check.Chain.Origins(), hasFailure)}
	if s.AfterFailure && policy.BlockPassAfterFailure {
		s.Satisfied, s.Reasons = false, []reason.Code{reason.PassedAfterFailure}
	}
	return s
}

func hasFailure(origin *history.Chain) bool { return slices.ContainsFunc(origin.Attempts, isFailure) }

// isFailure holds for an attempt that ran, by its own doing, to something other than a pass.
func isFailure(a *history.Attempt) bool {
	return a.State == history.Failed || a.State == history.Error || a.State == history.TimedOut
}

// Outcome is an attempt's state, normalised.
func Outcome(a *history.Attempt) outcome.Outcome {
	switch {
	case a.State == history.Running:
		return Running
	case a.State == history.Unfinished:
		return Pending
	case a.State == history.Passed:
		return outcome.Pass
	case a.State == history.Failed:
		return outcome.Fail
	case a.Finish.Result.Outcome == outcome.Skipped:
		return outcome.Skipped
	}
	return outcome.Error
}

// Verify judges a check by the latest attempt of each origin: waivers and policy belong to the verdict.
// An empty Declaration, as a manifest may have, leaves the comparison to the receipt.
func Verify(check Check) decide.Judgement {
	because := func(status decide.Status, reasons ...reason.Code) decide.Judgement {
		return decide.Judgement{Status: status, Reasons: reasons}
	}
	if check.Chain == nil {
		return because(decide.Rejected, check.Fault)
	}
	switch latest := check.Chain.Latest(); {
	case len(check.Chain.Imports) > 0:
		return verifyOrigins(check)
	case latest == nil:
		return because(decide.Pending, reason.ReceiptMissing)
	case check.Chain.Live() != nil:
		return because(decide.Pending, reason.AttemptRunning)
	case check.Declaration != "" && latest.Declaration != check.Declaration:
		return because(decide.Rejected, reason.DeclarationChanged)
	case latest.State != history.Passed:
		return because(decide.Rejected, append([]reason.Code{latest.State.Reason()}, latest.Finish.Result.Reasons...)...)
	}
	return check.Evidence
}
