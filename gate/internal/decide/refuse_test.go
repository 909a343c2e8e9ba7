package decide_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/tree"
)

// Everything is wrong at first, and each row mends the fault that it expects.
func TestRefusalsComeInOrder(t *testing.T) {
	commit, some := strings.Repeat("a", 40), []string{"a.txt"}
	check := decide.Check{Mode: receipt.Committed, Identity: "main"}
	input := &tree.Snapshot{Filtered: some, Flagged: some, Gitlinks: some, Staged: some, Mismatched: some, Untracked: some}
	input.Uninitialised, input.Moved, input.Unfetched = some, some, some
	seen := decide.Preflight{
		CheckoutFault: reason.NotAGitCheckout, OutDirInside: true, InputFault: reason.GitQueryFailed, ExecutableFault: reason.ExecutableNotFound,
	}
	for _, step := range []struct {
		want reason.Code
		mend func()
	}{
		{"expected-sha-not-full-hex", func() { check.Identity = commit }},
		{"not-a-git-checkout", func() { seen.CheckoutFault = "" }},
		{"out-dir-inside-input", func() { seen.OutDirInside = false }},
		{"git-query-failed", func() { seen.Input, seen.InputFault = input, "" }},
		{"content-filters-unsupported", func() { input.Filtered = nil }},
		{"head-mismatch", func() { input.Head = commit }},
		{"index-flags-unsupported", func() { input.Flagged = nil }},
		{"submodule-uninitialised", func() { input.Uninitialised = nil }},
		{"submodule-moved", func() { input.Moved = nil }},
		{"lfs-not-fetched", func() { input.Unfetched = nil }},
		{"submodules-unsupported", func() { input.Gitlinks = nil }},
		{"dirty-input", func() { input.Staged = nil }},
		{"dirty-input", func() { input.Mismatched = nil }},
		{"dirty-input", func() { input.Untracked = nil }},
		{"executable-not-found", func() { seen.ExecutableFault = "" }},
	} {
		assert.Equal(t, step.want, decide.Refusal(check, seen))
		step.mend()
	}
	assert.Empty(t, decide.Refusal(check, seen))
}

func TestEachKindOfChangeIsDirtyAlone(t *testing.T) {
	some := []string{"a.txt"}
	for _, input := range []*tree.Snapshot{{Staged: some}, {Mismatched: some}, {Untracked: some}} {
		assert.True(t, decide.Dirty(input), input)
	}
}

func TestWorktreeMayBeDirtyButOnlyAsDeclared(t *testing.T) {
	some := []string{"a.txt"}
	check := decide.Check{Mode: receipt.Worktree, Identity: decide.WorktreeID("head", "index", "files")}
	for _, c := range []struct {
		want   reason.Code
		change func(*tree.Snapshot)
	}{
		{"", func(*tree.Snapshot) {}},
		{"snapshot-mismatch", func(s *tree.Snapshot) { s.Head = "other" }},
		{"snapshot-mismatch", func(s *tree.Snapshot) { s.IndexFingerprint = "other" }},
		{"snapshot-mismatch", func(s *tree.Snapshot) { s.Fingerprint = "other" }},
		{"content-filters-unsupported", func(s *tree.Snapshot) { s.Filtered = some }},
		{"index-flags-unsupported", func(s *tree.Snapshot) { s.Flagged = some }},
		{"submodule-moved", func(s *tree.Snapshot) { s.Moved = some }},
		{"lfs-not-fetched", func(s *tree.Snapshot) { s.Unfetched = some }},
		{"submodules-unsupported", func(s *tree.Snapshot) { s.Gitlinks = some }},
	} {
		input := &tree.Snapshot{Head: "head", IndexFingerprint: "index", Fingerprint: "files", Staged: some, Mismatched: some, Untracked: some}
		c.change(input)
		assert.Equal(t, c.want, decide.Refusal(check, decide.Preflight{Input: input}), input)
	}
}

func TestSourceMustHaveTheFingerprintIfOneIsDeclared(t *testing.T) {
	seen := decide.Preflight{Input: &tree.Snapshot{Fingerprint: "found"}}
	for declared, want := range map[string]reason.Code{"": "", "found": "", "other": "snapshot-mismatch"} {
		assert.Equal(t, want, decide.Refusal(decide.Check{Mode: receipt.SourceOnly, Fingerprint: declared}, seen), declared)
	}
}

func TestOnlyASourceThatItsOutputsEmptyIsRefused(t *testing.T) {
	commit, all := strings.Repeat("a", 40), []string{"**"}
	for _, c := range []struct {
		mode    receipt.Mode
		outputs []string
		files   int
		want    reason.Code
	}{
		{receipt.SourceOnly, all, 0, "only-outputs"},
		{receipt.SourceOnly, all, 1, ""},
		{receipt.SourceOnly, nil, 0, ""},
		{receipt.Committed, all, 0, ""},
	} {
		check := decide.Check{Mode: c.mode, Identity: commit, Outputs: c.outputs}
		assert.Equal(t, c.want, decide.Refusal(check, decide.Preflight{Input: &tree.Snapshot{Head: commit, Count: c.files}}), c)
	}
}
