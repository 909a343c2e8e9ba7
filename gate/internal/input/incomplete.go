package input

import (
	"fmt"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/tree"
)

const updateSubmodules = "run `git submodule update --init --recursive` at the top of the checkout"

// Incomplete says what a checkout lacks of the submodules and LFS files that it records, and how to
// get it. It is nil if nothing is lacking.
func Incomplete(s *tree.Snapshot) *reason.Error {
	fault := &reason.Error{Code: decide.Incomplete(s)}
	switch fault.Code {
	case reason.SubmoduleUninitialised:
		fault.Detail = fmt.Sprintf("no submodule is checked out at %s; ", plain.List(s.Uninitialised))
		if occupied := slices.DeleteFunc(slices.Clone(s.Uninitialised), func(path string) bool { return !slices.Contains(s.Mismatched, path) }); len(occupied) > 0 {
			fault.Detail += fmt.Sprintf("move aside what is at %s, and ", plain.List(occupied))
		}
		fault.Detail += updateSubmodules
	case reason.SubmoduleMoved:
		fault.Detail = fmt.Sprintf("not at the recorded commit: %s; %s, or record the new commit with `git add`", plain.List(s.Moved), updateSubmodules)
	case reason.LFSNotFetched:
		fault.Detail = fmt.Sprintf("still a Git LFS pointer: %s; run `git lfs install` and `git lfs pull`, and for submodules `git submodule foreach --recursive git lfs pull`",
			plain.List(s.Unfetched))
	default:
		return nil
	}
	return fault
}
