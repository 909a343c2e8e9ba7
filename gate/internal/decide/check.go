// Package decide holds the gate's decisions about one run: whether to launch it, what its receipt
// says, and whether a receipt verifies. Everything here is a pure function of gathered facts.
package decide

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// Check is a command on an input: what a manifest declares, and what a run is asked to do.
type Check struct {
	Label string
	Cwd   string // absolute, symlinks resolved
	Argv  []string
	Mode  receipt.Mode
	// Identity is the commit, the [WorktreeID], or the description of a source-only input.
	Identity string
	// Fingerprint, if set, is the one that a source-only input must have.
	Fingerprint string
	// Outputs are globs of files that are no part of the input.
	Outputs      []string
	AllowRewrite []string
	AllowDaemons bool
}

// WorktreeID identifies a checkout by its HEAD, its index, and its tracked and untracked files.
func WorktreeID(head, indexFingerprint, fingerprint string) string {
	return digest.Of(head, indexFingerprint, fingerprint)
}

// Matches reports whether a slash path matches one of the globs.
func Matches(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

// reasons collects codes in order, each once.
type reasons []reason.Code

func (r *reasons) add(applies bool, code reason.Code) {
	if applies && !slices.Contains(*r, code) {
		*r = append(*r, code)
	}
}
