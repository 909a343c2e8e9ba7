package decide

import (
	"slices"
	"time"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// Run is all that the recorder saw of one run.
type Run struct {
	Check          Check
	CwdFromReceipt string
	Timeout        time.Duration
	Started        time.Time
	// Executable and its digest are nil if the command was not resolved.
	Executable, ExecutableSHA256 *string

	Refusal     reason.Code
	Interrupted bool
	Child       *proc.Supervised // nil if nothing was launched
	Logs        receipt.Logs

	Before, After *tree.Snapshot // nil if not read
	Touched       []string
}

// Seal writes down a run's facts, and concludes from what it wrote.
func Seal(run Run) *receipt.Receipt {
	r := receipt.Draft(run.Check.Mode, run.Check.Identity)
	r.Label, r.Cwd, r.CwdFromReceipt = run.Check.Label, run.Check.Cwd, run.CwdFromReceipt
	r.Command = receipt.Command{
		Executable: run.Check.Argv[0], Args: run.Check.Argv[1:],
		ResolvedExecutable: run.Executable, ExecutableSHA256: run.ExecutableSHA256,
	}
	r.Outputs, r.AllowRewrite, r.AllowDaemons = run.Check.Outputs, run.Check.AllowRewrite, run.Check.AllowDaemons
	r.TimeoutSeconds, r.Logs = run.Timeout.Seconds(), run.Logs
	r.SetChild(run.Started, run.Child)
	r.SetInput(run.Before, run.After, NotAllowed(run.Check, run.Touched))
	r.Child.Interrupted = r.Child.Interrupted || run.Interrupted

	switch {
	case !r.Child.Launched && run.Interrupted:
		r.Gate = receipt.Gate{Outcome: receipt.Fail, Reasons: []reason.Code{reason.Interrupted}}
	case !r.Child.Launched:
		r.Gate = receipt.Gate{Outcome: receipt.Refused, Reasons: []reason.Code{run.Refusal}}
	default:
		r.Gate = receipt.Gate{Outcome: receipt.Fail, Reasons: failures(r)}
		if len(r.Gate.Reasons) == 0 {
			r.Gate.Outcome = receipt.Pass
		}
	}
	return r
}

// NotAllowed is the touched paths that the check does not allow to be rewritten.
func NotAllowed(check Check, touched []string) []string {
	return slices.DeleteFunc(slices.Clone(touched), func(path string) bool { return Matches(check.AllowRewrite, path) })
}

// failures is why a run that was launched did not pass.
func failures(r *receipt.Receipt) reasons {
	var found reasons
	child := r.Child
	found.add(child.TimedOut, reason.TimedOut)
	found.add(child.Interrupted, reason.Interrupted)
	found.add(child.Signal != nil, reason.ChildSignalled)
	found.add(exitedNonzero(child), reason.ChildNonzeroExit)
	found.add(child.DescendantsOutlivedDeadline || !child.GroupEmptyAtReceipt, reason.DescendantsAlive)
	found.add(len(child.Escaped) > 0, reason.DescendantsEscaped)
	found.add(r.Logs.Incomplete, reason.LogsIncomplete)
	found = append(found, inputChanges(r.Input)...)
	found.add(len(r.Input.Touched) > 0, reason.InputTouched)
	return found
}

// exitedNonzero also holds for a child with neither an exit code nor a signal.
func exitedNonzero(child receipt.Child) bool {
	if child.ExitCode == nil {
		return child.Signal == nil
	}
	return *child.ExitCode != 0
}

// inputChanges compares the two sides of a run that was launched.
func inputChanges(input receipt.Input) reasons {
	var found reasons
	switch before, after := input.Before, input.After; {
	case after.Error != "":
		found.add(true, reason.InputStateUnavailable)
	case before.Source != nil:
		found.add(*before.Source != *after.Source, reason.SourceInputChanged)
	default:
		found.add(before.Head != after.Head, reason.HeadChanged)
		found.add(tracked(*before.Checkout) != tracked(*after.Checkout), reason.TrackedInputChanged)
	}
	return found
}

// tracked is the part of a checkout's state that a run may not change.
func tracked(state receipt.Checkout) receipt.Checkout {
	state.Head, state.UntrackedFiles = "", 0
	return state
}
