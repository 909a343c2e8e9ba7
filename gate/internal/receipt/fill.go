package receipt

import (
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// maxListed keeps a receipt small however many files or processes offend.
const maxListed = 100

// Draft starts a receipt for an input.
func Draft(mode Mode, identity string) *Receipt {
	r := &Receipt{Schema: Schema, Mode: mode, Limitations: []string{
		"Hashes are not signatures: whoever can rewrite this receipt and its logs together can forge it.",
		"Nothing here shows that the command tests anything, or says who ran it.",
		"Ignored files, and anything outside the input, are not bound.",
	}}
	*r.identity() = &identity
	if mode == Worktree {
		r.Limitations = append(r.Limitations, "This run was on a worktree with uncommitted changes. It says nothing about any commit.")
	}
	return r
}

// Identity is the commit, the description or the snapshot, whichever the mode names.
func (r *Receipt) Identity() string { return **r.identity() }

func (r *Receipt) identity() **string {
	switch r.Mode {
	case SourceOnly:
		return &r.SourceOnly
	case Worktree:
		return &r.Worktree
	}
	return &r.ExpectedSHA
}

// SetChild records what became of the command. child is nil if it was not launched.
func (r *Receipt) SetChild(started time.Time, child *proc.Supervised) {
	r.StartedAt = started.UTC().Format(TimeLayout)
	r.EndedAt, r.Child = r.StartedAt, Child{GroupEmptyAtReceipt: true}
	if child == nil {
		return
	}
	// The end is counted from the start, so that a clock that steps cannot disorder the two.
	r.EndedAt = started.Add(child.Duration).UTC().Format(TimeLayout)
	r.DurationSeconds = float64(child.Duration.Milliseconds()) / 1000
	r.Child = Child{
		Launched: true, PID: &child.PID,
		TimedOut: child.Exit.TimedOut, Interrupted: child.Exit.Interrupted, SignalsSent: child.Signals,
		DescendantsObservedAfterExit: child.Lingered, DescendantsOutlivedDeadline: child.Outlived,
		GroupEmptyAtReceipt: child.GroupEmpty,
		EscapesObserved:     child.EscapesObserved, Escaped: child.Escaped[:min(len(child.Escaped), maxListed)],
	}
	if child.Exit.Code >= 0 {
		r.Child.ExitCode = &child.Exit.Code
	}
	if child.Exit.Signal != "" {
		r.Child.Signal = &child.Exit.Signal
	}
	r.Logs.Incomplete = r.Logs.Incomplete || child.OutputErr != nil
	if !child.EscapesObserved {
		r.Limitations = append(r.Limitations, "Descendants that left the process group were not observed on this platform.")
	}
}

// SetInput records the input on both sides of the run. Call it after SetChild.
func (r *Receipt) SetInput(before, after *tree.Snapshot, touched []string) {
	r.Input = Input{Before: r.state(before), After: r.state(after)}
	if r.Child.Launched && r.Input.After == nil {
		r.Input.After = &State{Error: reason.InputStateUnavailable}
	}
	for _, path := range touched[:min(len(touched), maxListed)] {
		r.Input.Touched = append(r.Input.Touched, strings.ToValidUTF8(path, "\uFFFD"))
	}
}

func (r *Receipt) state(s *tree.Snapshot) *State {
	switch {
	case s == nil:
		return nil
	case r.Mode == SourceOnly:
		return &State{Source: &Source{FileCount: s.Count, Fingerprint: s.Fingerprint}}
	case s.Head == "":
		return nil
	}
	return &State{Checkout: &Checkout{
		Head: s.Head, TrackedChanges: len(s.Staged), UntrackedFiles: len(s.Untracked),
		FlaggedIndexEntries: len(s.Flagged), HeadContentMismatches: len(s.Mismatched) + len(s.Unfetched), Gitlinks: len(s.Gitlinks),
		TrackedCount: s.Count, IndexFingerprint: s.IndexFingerprint, TrackedFingerprint: s.Fingerprint,
	}}
}
