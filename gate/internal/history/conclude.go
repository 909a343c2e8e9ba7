package history

import (
	"slices"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// Conclude says how an attempt ended. The producer is asked only about a command that exited by
// itself, with whole logs, and it cannot make a pass of a run that the receipt fails.
func Conclude(r *receipt.Receipt, produce func(exitCode int) outcome.Result) (State, outcome.Result) {
	has := func(code reason.Code) bool { return slices.Contains(r.Gate.Reasons, code) }
	cutShort := outcome.Result{Outcome: outcome.Error, Reasons: r.Gate.Reasons, ExitCode: r.Child.ExitCode, TimedOut: r.Child.TimedOut}
	switch {
	case r.Gate.Outcome == receipt.Refused:
		return Refused, cutShort
	case has(reason.Interrupted):
		return Cancelled, cutShort
	case has(reason.TimedOut):
		return TimedOut, cutShort
	case r.Child.ExitCode == nil, has(reason.LogsIncomplete), has(reason.InputStateUnavailable):
		return Error, cutShort
	}
	result := produce(*r.Child.ExitCode)
	result.ExitCode = r.Child.ExitCode
	// What an exit code means is the producer's to say. Every other reason is a finding.
	findings := slices.DeleteFunc(slices.Clone(r.Gate.Reasons), func(code reason.Code) bool { return code == reason.ChildNonzeroExit })
	switch {
	case len(findings) > 0 || result.Outcome == outcome.Fail:
		result.Outcome, result.Reasons = outcome.Fail, append(result.Reasons, findings...)
		return Failed, result
	case result.Outcome == outcome.Pass && r.Gate.Outcome == receipt.Pass:
		return Passed, result
	case result.Outcome != outcome.Skipped:
		result.Outcome = outcome.Error
	}
	return Error, result
}

// Ending is the finish to append for an attempt. Once a cancel was acknowledged it cannot pass.
func (a *Attempt) Ending(finish Finish) *Finish {
	finish.Attempt = a.Attempt
	if a.CancelRequested && finish.State == Passed {
		finish.State, finish.Result.Outcome, finish.Result.Reasons = Cancelled, outcome.Error, []reason.Code{reason.Interrupted}
	}
	return &finish
}

// Reason is the code for an attempt that did not pass.
func (s State) Reason() reason.Code { return "attempt-" + reason.Code(s) }
