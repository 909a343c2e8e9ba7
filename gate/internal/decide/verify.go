package decide

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// Status is what a verifier makes of one check.
type Status string

// The statuses.
const (
	Verified Status = "verified"
	Pending  Status = "pending"
	Rejected Status = "rejected"
)

// Judgement is a status, and the reasons for any but Verified.
type Judgement struct {
	Status  Status
	Reasons []reason.Code
}

// Verify judges what lies in a run's folder against the declared check. It concludes from the
// recorded facts: the recorder's own conclusion can only add a reason.
func Verify(check Check, found Evidence) Judgement {
	if found.Receipt.Fault == Missing {
		return Judgement{Pending, []reason.Code{reason.ReceiptMissing}}
	}
	if fault := found.Receipt.fault(); fault != "" {
		return Judgement{Rejected, []reason.Code{"receipt-" + reason.Code(fault)}}
	}
	r, codes := receipt.Decode(found.Bytes)
	if r == nil {
		return Judgement{Rejected, codes}
	}
	codes = slices.Concat(wrongIdentity(check, r, found.Dir), wrongOutcome(r), wrongLogs(r.Logs, found))
	if len(codes) > 0 {
		return Judgement{Rejected, codes}
	}
	return Judgement{Status: Verified}
}

// Overall is the status of a whole manifest. A rejection outranks a missing receipt.
func Overall(judgements []Judgement) Status {
	overall := Pending
	verified := 0
	for _, j := range judgements {
		switch j.Status {
		case Verified:
			verified++
		case Rejected:
			overall = Rejected
		}
	}
	if verified > 0 && verified == len(judgements) {
		return Verified
	}
	return overall
}

// wrongIdentity is how the run differs from the one that was declared.
func wrongIdentity(check Check, r *receipt.Receipt, dir string) reasons {
	var found reasons
	found.add(r.Label != check.Label, reason.WrongLabel)
	movedTogether := r.Schema == receipt.Schema && path.Join(dir, r.CwdFromReceipt) == check.Cwd
	movedTogether = movedTogether && endsAlike(r.Cwd, r.CwdFromReceipt)
	found.add(r.Cwd != check.Cwd && !movedTogether, reason.WrongCwd)
	found.add(!slices.Equal(r.Command.Argv(), check.Argv), reason.WrongCommand)
	switch before := r.Input.Before; {
	case r.Mode != check.Mode:
		found.add(true, reason.WrongSourceIdentity)
	case r.Mode == receipt.SourceOnly:
		found.add(r.Identity() != check.Identity, reason.WrongSourceIdentity)
		found.add(r.Child.Launched && check.Fingerprint != "" && before.Fingerprint != check.Fingerprint, reason.WrongSnapshot)
	case r.Mode == receipt.Worktree:
		found.add(r.Identity() != check.Identity, reason.WrongSnapshot)
		found.add(r.Child.Launched && WorktreeID(before.Head, before.IndexFingerprint, before.TrackedFingerprint) != check.Identity, reason.WrongSnapshot)
	default:
		found.add(r.Identity() != check.Identity, reason.WrongCommit)
		found.add(r.Child.Launched && before.Head != check.Identity, reason.WrongCommit)
	}
	for _, glob := range r.Outputs {
		found.add(!slices.Contains(check.Outputs, glob), reason.UndeclaredOutputs)
	}
	for _, glob := range r.AllowRewrite {
		found.add(!slices.Contains(check.AllowRewrite, glob), reason.UndeclaredAllowRewrite)
	}
	found.add(r.AllowDaemons && !check.AllowDaemons, reason.UndeclaredAllowDaemons)
	return found
}

// endsAlike reports whether a relative path can lead to an absolute one. If a receipt's two
// spellings of its working directory cannot be the same place, no move explains the difference.
func endsAlike(absolute, relative string) bool {
	return strings.HasSuffix(absolute, path.Join("/", relative))
}

// wrongOutcome is how the run falls short of a clean exit, in time, on unchanged input.
func wrongOutcome(r *receipt.Receipt) reasons {
	var found reasons
	child := r.Child
	found.add(r.Gate.Outcome != receipt.Pass || len(r.Gate.Reasons) > 0, reason.GateNotPassed)
	found = append(found, wrongTimes(r)...)
	found.add(child.Interrupted, reason.Interrupted)
	if !child.Launched {
		found.add(true, reason.ChildNotLaunched)
		for _, code := range r.Gate.Reasons {
			found.add(reason.IsRefusal(code), code)
		}
		return found
	}
	found.add(child.Signal != nil, reason.ChildSignalled)
	found.add(exitedNonzero(child), reason.ChildNonzeroExit)
	forced := child.TimedOut || len(child.SignalsSent) > 0
	found.add(forced || child.DescendantsOutlivedDeadline || !child.GroupEmptyAtReceipt, reason.ChildNotCleanlyFinished)
	found.add(len(child.Escaped) > 0, reason.DescendantsEscaped)
	found.add(r.Logs.Incomplete, reason.LogsIncomplete)
	for _, change := range inputChanges(r.Input) {
		found.add(change == reason.InputStateUnavailable, change)
		found.add(change != reason.InputStateUnavailable, reason.InputMutated)
	}
	found.add(r.Mode == receipt.Committed && !clean(*r.Input.Before.Checkout), reason.InputMutated)
	found.add(len(r.Input.Touched) > 0, reason.InputTouched)
	return found
}

func clean(state receipt.Checkout) bool {
	return max(state.TrackedChanges, state.UntrackedFiles, state.FlaggedIndexEntries, state.HeadContentMismatches, state.Gitlinks) == 0
}

// MaxTimeout is the longest timeout that a run may have.
const MaxTimeout = 24 * time.Hour

// slackSeconds is by how much a duration may exceed the timeout or the time between the stamps.
const slackSeconds = 1

func wrongTimes(r *receipt.Receipt) reasons {
	var found reasons
	started, startErr := time.Parse(receipt.TimeLayout, r.StartedAt)
	ended, endErr := time.Parse(receipt.TimeLayout, r.EndedAt)
	ordered := startErr == nil && endErr == nil && !ended.Before(started)
	found.add(!ordered, reason.InvalidTimestamps)
	found.add(r.TimeoutSeconds == 0 || r.TimeoutSeconds > MaxTimeout.Seconds(), reason.InvalidTimeout)
	found.add(r.DurationSeconds > r.TimeoutSeconds+slackSeconds, reason.InvalidDuration)
	found.add(ordered && r.DurationSeconds > ended.Sub(started).Seconds()+slackSeconds, reason.InvalidDuration)
	return found
}
