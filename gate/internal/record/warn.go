package record

import (
	"path/filepath"

	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/plain"
)

// warn notes what a run that was launched leaves unbound, or leaves in the way of the next.
func (r *recorder) warn(result *Result) {
	check, before, after := r.req.Check, r.run.Before, r.run.After
	unbound := func(cause, remedy string) {
		limitation := "No file in the working directory is bound: " + cause
		result.Receipt.Limitations = append(result.Receipt.Limitations, limitation)
		result.Warnings = append(result.Warnings, limitation+" "+remedy)
	}
	if place, _ := filepath.Rel(r.input.Root, check.Cwd); place != "." && !before.HasBelow(place) {
		unbound("git tracks none there.", "To bind them, use "+r.remedy("--source-only TEXT.", "`sourceOnly`."))
	} else if before.Count == 0 && len(check.Outputs) > 0 {
		unbound("it holds none but outputs.", "The `outputs` of other checks are left out of its input too.")
	}
	if r.req.Declared && check.Mode == receipt.Committed && after != nil && len(after.Untracked) > 0 {
		result.Warnings = append(result.Warnings,
			"the tree is now dirty, with the untracked "+plain.List(after.Untracked)+"; ignore what the check writes, or declare it as `outputs`")
	}
}
