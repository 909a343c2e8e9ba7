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
	case !committed:
	case len(seen.Input.Filtered) > 0:
		return reason.ContentFiltersUnsupported
	case seen.Input.Head != check.Identity:
		return reason.HeadMismatch
	case len(seen.Input.Flagged) > 0:
		return reason.IndexFlagsUnsupported
	case len(seen.Input.Gitlinks) > 0:
		return reason.SubmodulesUnsupported
	case len(seen.Input.Staged) > 0, len(seen.Input.Mismatched) > 0, len(seen.Input.Untracked) > 0:
		return reason.DirtyInput
	}
	return seen.ExecutableFault
}
