package decide_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/evidence"
	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

// stored returns a stored check and its evidence, which verifies.
func stored(t *testing.T, label string) (decide.Check, decide.Evidence) {
	t.Helper()
	m, fault := manifest.Load(gatetest.Stored + "/manifest.json")
	require.Nil(t, fault)
	entry := m.Entries[slices.IndexFunc(m.Entries, func(e manifest.Entry) bool { return e.Label == label })]
	found := evidence.Gather(m.Root, entry.ResultFile)
	require.Equal(t, decide.Judgement{Status: decide.Verified}, decide.Verify(entry.Check, found))
	return entry.Check, found
}

// judgement is a rejection for codes that are separated by spaces, and verified for none.
func judgement(codes string) decide.Judgement {
	j := decide.Judgement{Status: decide.Verified}
	for code := range strings.FieldsSeq(codes) {
		j = decide.Judgement{Status: decide.Rejected, Reasons: append(j.Reasons, reason.Code(code))}
	}
	return j
}

var (
	otherCommit = `"` + strings.Repeat("1", 40) + `"`
	otherHash   = `"` + strings.Repeat("1", 64) + `"`
)

// Each row changes one fact and leaves the recorder's own "pass" in place.
func TestVerifyConcludesFromFacts(t *testing.T) {
	// in is part of the names of the stored receipts to change. A path's * is before and after.
	for _, c := range []struct{ in, path, json, want string }{
		{"", "label", `"other"`, "wrong-label"},
		{"", "cwd", `"/stored/other"`, "wrong-cwd"},
		{"", "command/executable", `"true"`, "wrong-command"},
		{"", "command/args", `["-c echo out; echo err >&2"]`, "wrong-command"},
		{"source", "sourceOnly", `"other"`, "wrong-source-identity"},
		{"committed", "expectedSha", otherCommit, "wrong-commit"},
		{"committed", "input/*/head", otherCommit, "wrong-commit"},
		{"worktree", "worktree", otherHash, "wrong-snapshot"},
		{"worktree", "input/*/head", otherCommit, "wrong-snapshot"},
		{"worktree", "input/*/indexFingerprint", otherHash, "wrong-snapshot"},
		{"worktree", "input/*/trackedFingerprint", otherHash, "wrong-snapshot"},
		{"surety", "outputs", `["**"]`, "undeclared-outputs"},
		{"worktree", "outputs", `[]`, ""},
		{"surety", "allowRewrite", `["**"]`, "undeclared-allow-rewrite"},
		{"surety", "allowDaemons", `true`, "undeclared-allow-daemons"},

		{"", "gate/outcome", `"fail"`, "gate-not-passed"},
		{"", "gate/reasons", `["timed-out"]`, "gate-not-passed"},
		{"", "endedAt", `"2026-01-02T03:04:05.677Z"`, "invalid-timestamps"},
		{"", "startedAt", `"2025-02-30T03:04:05.678Z"`, "invalid-timestamps"},
		{"", "timeoutSeconds", `0`, "invalid-timeout"},
		{"", "timeoutSeconds", `86400`, ""},
		{"", "timeoutSeconds", `86400.5`, "invalid-timeout"},
		{"", "durationSeconds", `1.001`, ""},
		{"", "durationSeconds", `1.003`, "invalid-duration"},

		{"", "child/launched", `false`, "child-not-launched"},
		{"", "child/signal", `"SIGKILL"`, "child-signalled"},
		{"", "child/exitCode", `1`, "child-nonzero-exit"},
		{"", "child/exitCode", `null`, "child-nonzero-exit"},
		{"", "child/timedOut", `true`, "child-not-cleanly-finished"},
		{"", "child/signalsSent", `["SIGTERM"]`, "child-not-cleanly-finished"},
		{"", "child/descendantsOutlivedDeadline", `true`, "child-not-cleanly-finished"},
		{"", "child/groupEmptyAtReceipt", `false`, "child-not-cleanly-finished"},
		{"", "child/descendantsObservedAfterExit", `true`, ""},
		{"surety", "child/interrupted", `true`, "interrupted"},
		{"surety", "child/escaped", `[{"pid": 7, "name": "sleep"}]`, "descendants-escaped"},
		{"surety", "child/escapesObserved", `false`, ""},

		{"", "input/after", `{"error": "git-query-failed"}`, "input-state-unavailable"},
		{"source", "input/after/fingerprint", otherHash, "input-mutated"},
		{"source", "input/after/fileCount", `2`, "input-mutated"},
		{"committed", "input/after/head", otherCommit, "input-mutated"},
		{"committed", "input/after/indexFingerprint", otherHash, "input-mutated"},
		{"committed", "input/after/trackedFingerprint", otherHash, "input-mutated"},
		{"committed", "input/after/trackedCount", `2`, "input-mutated"},
		{"committed", "input/after/flaggedIndexEntries", `1`, "input-mutated"},
		{"committed", "input/*/trackedChanges", `1`, "input-mutated"},
		{"committed", "input/*/flaggedIndexEntries", `1`, "input-mutated"},
		{"committed", "input/*/headContentMismatches", `1`, "input-mutated"},
		{"committed", "input/*/gitlinks", `1`, "input-mutated"},
		{"committed", "input/before/untrackedFiles", `1`, "input-mutated"},
		{"committed", "input/after/untrackedFiles", `1`, ""},
		{"worktree", "input/after/head", otherCommit, "input-mutated"},
		{"worktree", "input/after/indexFingerprint", otherHash, "input-mutated"},
		{"worktree", "input/after/trackedFingerprint", otherHash, "input-mutated"},
		{"worktree", "input/*/headContentMismatches", `1`, ""},
		{"surety", "input/touched", `["a.txt"]`, "input-touched"},

		{"", "logs/stdout/bytes", `5`, "stdout-log-altered"},
		{"", "logs/stderr/sha256", otherHash, "stderr-log-altered"},
		{"", "logs/stderr/file", `"stdout.log"`, "stderr-log-altered logs-aliased"},
		{"surety", "logs/incomplete", `true`, "logs-incomplete"},
	} {
		labels := slices.DeleteFunc([]string{"surety-committed", "surety-source", "surety-worktree", "handoff-committed", "handoff-source"},
			func(label string) bool { return !strings.Contains(label, c.in) })
		require.NotEmpty(t, labels)
		for _, label := range labels {
			check, found := stored(t, label)
			for _, side := range []string{"before", "after"} {
				found.Bytes = gatetest.Apply(t, found.Bytes, gatetest.Edit{Path: strings.Replace(c.path, "*", side, 1), JSON: c.json})
			}
			assert.Equal(t, judgement(c.want), decide.Verify(check, found), "%s with %s = %s", label, c.path, c.json)
		}
	}
}

func TestDurationMayExceedTheTimeoutByOneSecond(t *testing.T) {
	for duration, want := range map[string]string{"901": "", "901.001": "invalid-duration"} {
		check, found := stored(t, "handoff-committed")
		found.Bytes = gatetest.Apply(t, found.Bytes,
			gatetest.Edit{Path: "endedAt", JSON: `"2026-01-03T00:00:00.000Z"`}, gatetest.Edit{Path: "durationSeconds", JSON: duration})
		assert.Equal(t, judgement(want), decide.Verify(check, found), duration)
	}
}

func TestDurationMayExceedTheStampsByOneSecond(t *testing.T) {
	for duration, want := range map[string]string{"11": "", "11.001": "invalid-duration"} {
		check, found := stored(t, "surety-committed")
		found.Bytes = gatetest.Apply(t, found.Bytes, gatetest.Edit{Path: "startedAt", JSON: `"2026-01-03T00:00:00.000Z"`},
			gatetest.Edit{Path: "endedAt", JSON: `"2026-01-03T00:00:10.000Z"`}, gatetest.Edit{Path: "durationSeconds", JSON: duration})
		assert.Equal(t, judgement(want), decide.Verify(check, found), duration)
	}
}

func TestRefusedRunIsRejectedForItsRefusal(t *testing.T) {
	check, found := stored(t, "surety-committed")
	found.Bytes = gatetest.Apply(t, found.Bytes,
		gatetest.Edit{Path: "child/launched", JSON: `false`}, gatetest.Edit{Path: "child/exitCode", JSON: `null`},
		gatetest.Edit{Path: "gate", JSON: `{"outcome": "refused", "reasons": ["dirty-input", "made-up"]}`})
	assert.Equal(t, judgement("gate-not-passed child-not-launched dirty-input"), decide.Verify(check, found))
}

func TestDescriptionCannotPoseAsACommit(t *testing.T) {
	check, found := stored(t, "surety-committed")
	check.Mode = receipt.SourceOnly
	assert.Equal(t, judgement("wrong-source-identity"), decide.Verify(check, found))
}

func TestWorktreeCannotPoseAsItsCommit(t *testing.T) {
	check, found := stored(t, "surety-worktree")
	check.Mode, check.Identity = receipt.Committed, gjson.GetBytes(found.Bytes, "input.before.head").Str
	assert.Equal(t, judgement("wrong-source-identity"), decide.Verify(check, found))

	found.Bytes = gatetest.Apply(t, found.Bytes, gatetest.Edit{Path: "mode", JSON: `"committed"`},
		gatetest.Edit{Path: "worktree", JSON: `null`}, gatetest.Edit{Path: "expectedSha", JSON: `"` + check.Identity + `"`})
	assert.Equal(t, judgement("input-mutated"), decide.Verify(check, found))
}

func TestDeclaredFingerprintMustBeTheOneFound(t *testing.T) {
	for _, label := range []string{"surety-source", "handoff-source"} {
		check, found := stored(t, label)
		check.Fingerprint = gjson.GetBytes(found.Bytes, "input.before.fingerprint").Str
		require.NotEmpty(t, check.Fingerprint)
		assert.Equal(t, judgement(""), decide.Verify(check, found))
		check.Fingerprint = strings.Repeat("1", 64)
		assert.Equal(t, judgement("wrong-snapshot"), decide.Verify(check, found))
	}
}

func TestOnlyAMoveOfBothFoldersExcusesAnotherCwd(t *testing.T) {
	for _, c := range []struct{ label, recorded, declared, want string }{
		{"surety-committed", "/stored/project", "/moved/project", ""},
		{"surety-committed", "/stored/project", "/moved/other", "wrong-cwd"},
		{"surety-committed", "/stored/project", "/other/project", "wrong-cwd"},
		{"surety-committed", "/stored/subproject", "/moved/project", "wrong-cwd"},
		{"handoff-committed", "/stored/project", "/moved/project", "wrong-cwd"},
	} {
		check, found := stored(t, c.label)
		check.Cwd, found.Dir = c.declared, "/moved/evidence/unit"
		found.Bytes = gatetest.Apply(t, found.Bytes, gatetest.Edit{Path: "cwd", JSON: `"` + c.recorded + `"`})
		assert.Equal(t, judgement(c.want), decide.Verify(check, found), c)
	}
}

func TestOverall(t *testing.T) {
	verified, pending, rejected := decide.Judgement{Status: decide.Verified}, decide.Judgement{Status: decide.Pending}, judgement("wrong-label")
	for want, lists := range map[decide.Status][][]decide.Judgement{
		decide.Verified: {{verified}, {verified, verified}},
		decide.Pending:  {{}, {verified, pending}, {verified, {}}},
		decide.Rejected: {{rejected, pending}, {pending, rejected}, {rejected, verified}},
	} {
		for _, list := range lists {
			assert.Equal(t, want, decide.Overall(list), list)
		}
	}
}
