// Package reason lists the gate's reason codes. A code never holds text from a file or a command.
package reason

import (
	"regexp"
	"slices"
)

// Code says why something is not a pass.
type Code string

// Wrong usage of run, or an invalid manifest.
const (
	InvalidArguments         Code = "invalid-arguments"
	InvalidLabel             Code = "invalid-label"
	InvalidSourceDescription Code = "invalid-source-description"
	InvalidTimeout           Code = "invalid-timeout"
	MissingCommand           Code = "missing-command"
	CwdNotDirectory          Code = "cwd-not-directory"
	OutDirExists             Code = "out-dir-exists"
	OutDirUncreatable        Code = "out-dir-uncreatable"

	ManifestUnreadable    Code = "manifest-unreadable"
	ManifestSymlink       Code = "manifest-symlink"
	ManifestChecksMissing Code = "manifest-checks-missing"
	CheckNotObject        Code = "check-not-object"
	InvalidPath           Code = "invalid-path"
	InvalidResultPath     Code = "invalid-result-path"
	InvalidCommand        Code = "invalid-command"
	InvalidExpectedSHA    Code = "invalid-expected-sha"
	InvalidAllowRewrite   Code = "invalid-allow-rewrite"
	InvalidAllowDaemons   Code = "invalid-allow-daemons"
	InvalidOutputs        Code = "invalid-outputs"
	InvalidDigest         Code = "invalid-digest"
	IdentityNotExclusive  Code = "identity-not-exclusive"
	DuplicateCheck        Code = "duplicate-check"
)

// A run that was refused.
const (
	ExpectedSHANotFullHex     Code = "expected-sha-not-full-hex"
	GitUnavailable            Code = "git-unavailable"
	NotAGitCheckout           Code = "not-a-git-checkout"
	GitRootNotOwningCwd       Code = "git-root-not-owning-cwd"
	OutDirInsideInput         Code = "out-dir-inside-input"
	ContentFiltersUnsupported Code = "content-filters-unsupported"
	HeadMismatch              Code = "head-mismatch"
	IndexFlagsUnsupported     Code = "index-flags-unsupported"
	SubmodulesUnsupported     Code = "submodules-unsupported"
	SubmoduleUninitialised    Code = "submodule-uninitialised"
	SubmoduleMoved            Code = "submodule-moved"
	LFSNotFetched             Code = "lfs-not-fetched"
	DirtyInput                Code = "dirty-input"
	SnapshotMismatch          Code = "snapshot-mismatch"
	OnlyOutputs               Code = "only-outputs"
	ExecutableNotFound        Code = "executable-not-found"
	ExecutableNotExecutable   Code = "executable-not-executable"
	GitQueryFailed            Code = "git-query-failed"
	// LaunchFailed is followed by the name of an errno.
	LaunchFailed Code = "launch-failed-"
)

var launchFailure = regexp.MustCompile("^" + string(LaunchFailed) + "E[A-Z0-9]{1,15}$")

// IsRefusal reports whether a recorder can give this code for not launching a command.
func IsRefusal(code Code) bool {
	return launchFailure.MatchString(string(code)) || slices.Contains([]Code{
		ExpectedSHANotFullHex, GitUnavailable, NotAGitCheckout, GitRootNotOwningCwd, OutDirInsideInput,
		ContentFiltersUnsupported, HeadMismatch, IndexFlagsUnsupported, SubmodulesUnsupported, DirtyInput, SnapshotMismatch,
		SubmoduleUninitialised, SubmoduleMoved, LFSNotFetched,
		OnlyOutputs, ExecutableNotFound, ExecutableNotExecutable, GitQueryFailed, InputStateUnavailable,
	}, code)
}

// A run that failed.
const (
	TimedOut              Code = "timed-out"
	Interrupted           Code = "interrupted"
	ChildSignalled        Code = "child-signalled"
	ChildNonzeroExit      Code = "child-nonzero-exit"
	DescendantsAlive      Code = "descendants-alive"
	DescendantsEscaped    Code = "descendants-escaped"
	LogsIncomplete        Code = "logs-incomplete"
	InputStateUnavailable Code = "input-state-unavailable"
	HeadChanged           Code = "head-changed"
	TrackedInputChanged   Code = "tracked-input-changed"
	SourceInputChanged    Code = "source-input-changed"
	InputTouched          Code = "input-touched"
)

// A receipt that does not verify. The codes for a file are made from its role and its fault, such
// as stdout-log-missing.
const (
	ReceiptMissing     Code = "receipt-missing"
	ReceiptUnparseable Code = "receipt-unparseable"
	// These three are followed by a path in the schema.
	SchemaMissing      Code = "receipt-schema-missing:"
	SchemaInvalid      Code = "receipt-schema-invalid:"
	SchemaUnknownField Code = "receipt-schema-unknown-field:"

	WrongLabel              Code = "wrong-label"
	WrongCwd                Code = "wrong-cwd"
	WrongCommand            Code = "wrong-command"
	WrongSourceIdentity     Code = "wrong-source-identity"
	WrongCommit             Code = "wrong-commit"
	WrongSnapshot           Code = "wrong-snapshot"
	UndeclaredOutputs       Code = "undeclared-outputs"
	UndeclaredAllowRewrite  Code = "undeclared-allow-rewrite"
	UndeclaredAllowDaemons  Code = "undeclared-allow-daemons"
	GateNotPassed           Code = "gate-not-passed"
	InvalidTimestamps       Code = "invalid-timestamps"
	InvalidDuration         Code = "invalid-duration"
	ChildNotLaunched        Code = "child-not-launched"
	ChildNotCleanlyFinished Code = "child-not-cleanly-finished"
	InputMutated            Code = "input-mutated"
	LogsAliased             Code = "logs-aliased"
)

// Error is a code with an explanation for people.
type Error struct {
	Code   Code
	Detail string
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Detail }
