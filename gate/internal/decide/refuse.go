package decide

import (
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/tree"
)

// Preflight is what was seen before a launch. A fault is empty when there is none.
type Preflight struct {
	CheckoutFault   reason.Code // no checkout owns the working directory
	OutDirInside    bool
	Input           *tree.Snapshot // nil if it could not be read
	InputFault      reason.Code
	ExecutableFault reason.Code
}

// Refusal is the first reason not to launch, or empty.
func Refusal(check Check, seen Preflight) reason.Code {
	committed := check.Mode == receipt.Committed
	switch {
	case committed && !receipt.IsCommit(check.Identity):
		return reason.ExpectedSHANotFullHex
	case seen.CheckoutFault != "":
		return seen.CheckoutFault
	case seen.OutDirInside:
		return reason.OutDirInsideInput
	case seen.Input == nil:
		return seen.InputFault
	case OnlyOutputs(check, seen.Input):
		return reason.OnlyOutputs
	case check.Mode == receipt.SourceOnly:
		if check.Fingerprint != "" && seen.Input.Fingerprint != check.Fingerprint {
			return reason.SnapshotMismatch
		}
	case len(seen.Input.Filtered) > 0:
		return reason.ContentFiltersUnsupported
	case committed && seen.Input.Head != check.Identity:
		return reason.HeadMismatch
	case len(seen.Input.Flagged) > 0:
		return reason.IndexFlagsUnsupported
	case Incomplete(seen.Input) != "":
		return Incomplete(seen.Input)
	case len(seen.Input.Gitlinks) > 0:
		return reason.SubmodulesUnsupported
	case committed && Dirty(seen.Input):
		return reason.DirtyInput
	case !committed && WorktreeID(seen.Input.Head, seen.Input.IndexFingerprint, seen.Input.Fingerprint) != check.Identity:
		return reason.SnapshotMismatch
	}
	return seen.ExecutableFault
}

// OnlyOutputs reports whether a source-only check's outputs leave it no file. Its input could never change.
func OnlyOutputs(check Check, s *tree.Snapshot) bool {
	return check.Mode == receipt.SourceOnly && len(check.Outputs) > 0 && s.Count == 0
}

// Incomplete is why a checkout does not hold the submodules and LFS files that it records, or empty.
func Incomplete(s *tree.Snapshot) reason.Code {
	switch {
	case len(s.Uninitialised) > 0:
		return reason.SubmoduleUninitialised
	case len(s.Moved) > 0:
		return reason.SubmoduleMoved
	case len(s.Unfetched) > 0:
		return reason.LFSNotFetched
	}
	return ""
}

// Dirty reports whether a checkout holds anything but its HEAD.
func Dirty(s *tree.Snapshot) bool {
	return len(s.Staged) > 0 || len(s.Mismatched) > 0 || len(s.Untracked) > 0
}
