package decide_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

func cleanRun() decide.Run {
	commit := strings.Repeat("a", 40)
	return decide.Run{
		Check: decide.Check{
			Label: "unit", Cwd: "/project", Argv: []string{"make", "test"}, Mode: receipt.Committed, Identity: commit,
			Outputs: []string{"out/**"}, AllowRewrite: []string{"go.sum", "gen/**"}, AllowDaemons: true,
		},
		CwdFromReceipt: "../project", Timeout: time.Minute, Executable: new("/bin/make"), ExecutableSHA256: new("digest"),
		Child:  &proc.Supervised{GroupEmpty: true},
		Logs:   receipt.Logs{Stdout: receipt.Log{File: receipt.StdoutLog, Bytes: 4}},
		Before: &tree.Snapshot{Head: commit}, After: &tree.Snapshot{Head: commit},
	}
}

func TestSealRecordsWhatWasAskedFor(t *testing.T) {
	run := cleanRun()
	r := decide.Seal(run)
	assert.Equal(t, run.Check, decide.Check{
		Label: r.Label, Cwd: r.Cwd, Argv: r.Command.Argv(), Mode: r.Mode, Identity: r.Identity(),
		Outputs: r.Outputs, AllowRewrite: r.AllowRewrite, AllowDaemons: r.AllowDaemons,
	})
	assert.Equal(t, "../project", r.CwdFromReceipt)
	assert.Equal(t, run.Executable, r.Command.ResolvedExecutable)
	assert.Equal(t, run.ExecutableSHA256, r.Command.ExecutableSHA256)
	assert.Equal(t, time.Minute.Seconds(), r.TimeoutSeconds)
	assert.Equal(t, run.Logs, r.Logs)
}

// Each row changes one fact of a clean run.
func TestSealConcludesFromFacts(t *testing.T) {
	for i, c := range []struct {
		outcome receipt.Outcome
		reasons string
		change  func(*decide.Run)
	}{
		{receipt.Pass, "", func(*decide.Run) {}},
		{receipt.Pass, "", func(r *decide.Run) { r.Child.Lingered = true }},
		{receipt.Pass, "", func(r *decide.Run) { r.After.Untracked = []string{"new.txt"} }},
		{receipt.Pass, "", func(r *decide.Run) { r.Touched = []string{"go.sum", "gen/a/b.go"} }},
		{receipt.Refused, "dirty-input", func(r *decide.Run) { r.Child, r.Refusal = nil, "dirty-input" }},
		{receipt.Fail, "interrupted", func(r *decide.Run) { r.Child, r.Refusal, r.Interrupted = nil, "git-query-failed", true }},
		{receipt.Fail, "interrupted", func(r *decide.Run) { r.Interrupted = true }},
		{receipt.Fail, "interrupted", func(r *decide.Run) { r.Child.Exit.Interrupted = true }},
		{receipt.Fail, "timed-out", func(r *decide.Run) { r.Child.Exit.TimedOut = true }},
		{receipt.Fail, "child-signalled", func(r *decide.Run) { r.Child.Exit = proc.Exit{Code: -1, Signal: "SIGKILL"} }},
		{receipt.Fail, "child-nonzero-exit", func(r *decide.Run) { r.Child.Exit.Code = 1 }},
		{receipt.Fail, "descendants-alive", func(r *decide.Run) { r.Child.Outlived = true }},
		{receipt.Fail, "descendants-alive", func(r *decide.Run) { r.Child.GroupEmpty = false }},
		{receipt.Fail, "descendants-escaped", func(r *decide.Run) { r.Child.Escaped = []proc.Process{{PID: 7}} }},
		{receipt.Fail, "logs-incomplete", func(r *decide.Run) { r.Child.OutputErr = errors.New("disk full") }},
		{receipt.Fail, "input-state-unavailable", func(r *decide.Run) { r.After = nil }},
		{receipt.Fail, "head-changed", func(r *decide.Run) { r.After.Head = "other" }},
		{receipt.Fail, "tracked-input-changed", func(r *decide.Run) { r.After.Fingerprint = "other" }},
		{receipt.Fail, "source-input-changed", func(r *decide.Run) { r.Check.Mode, r.After.Count = receipt.SourceOnly, 1 }},
		{receipt.Fail, "input-touched", func(r *decide.Run) { r.Touched = []string{"go.sum", "sub/go.sum"} }},
	} {
		run := cleanRun()
		c.change(&run)
		assert.Equal(t, receipt.Gate{Outcome: c.outcome, Reasons: judgement(c.reasons).Reasons}, decide.Seal(run).Gate, "row %d", i)
	}
}
