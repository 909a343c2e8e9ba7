package gate_test

import (
	"cmp"
	"strings"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/tree"
)

// This file is what the recorder would find before a launch, in the memory world.

func memorySite() site {
	at := site{
		cwd: "/site/work", executable: "make", otherExecutable: "true", args: []string{"test"},
		commit: strings.Repeat("a", 40), otherCommit: strings.Repeat("b", 40), fingerprint: hexOf("4"),
	}
	at.worktree = decide.WorktreeID(at.commit, hexOf("5"), at.fingerprint)
	at.otherWorktree = decide.WorktreeID(at.otherCommit, hexOf("5"), at.fingerprint)
	return at
}

func preflight(s scene, at site) decide.Preflight {
	fault := func(obstacle string, code reason.Code) reason.Code {
		if s.has(obstacle) {
			return code
		}
		return ""
	}
	seen := decide.Preflight{
		CheckoutFault: cmp.Or(fault("noGit", reason.GitUnavailable), fault("noCheckout", reason.NotAGitCheckout),
			fault("foreignRoot", reason.GitRootNotOwningCwd)),
		OutDirInside:    s.has("outDirInside"),
		InputFault:      fault("brokenIndex", reason.GitQueryFailed),
		ExecutableFault: cmp.Or(fault("noExecutable", reason.ExecutableNotFound), fault("notExecutable", reason.ExecutableNotExecutable)),
	}
	if seen.CheckoutFault == "" && seen.InputFault == "" {
		seen.Input = snapshot(s, at)
	}
	return seen
}

func snapshot(s scene, at site) *tree.Snapshot {
	input, mode := &tree.Snapshot{Count: 2, Fingerprint: at.fingerprint}, s.requested(at).Mode
	if s.has("edited") || s.request == "otherFiles" || s.has("untracked") && mode != receipt.Committed {
		input.Fingerprint = hexOf("a")
	}
	if s.has("onlyOutputs") {
		input.Count, input.Fingerprint = 0, hexOf("0")
	}
	if mode == receipt.SourceOnly {
		return input
	}
	paths := func(some bool) []string {
		if some {
			return []string{"sub/source.txt"}
		}
		return nil
	}
	dirty := mode == receipt.Worktree
	input.Filtered, input.Flagged, input.Gitlinks = paths(s.has("filter")), paths(s.has("flagged")), paths(s.has("submodule"))
	input.Staged, input.Mismatched, input.Untracked = paths(dirty || s.has("staged")), paths(dirty || s.has("edited")), paths(dirty || s.has("untracked"))
	input.Head, input.IndexFingerprint = at.commit, hexOf("5")
	if s.has("staged") {
		input.IndexFingerprint = hexOf("b")
	}
	if s.has("otherHead") {
		input.Head = strings.Repeat("c", 40)
	} else if s.request == "otherIdentity" {
		input.Head = at.otherCommit
	}
	return input
}
