package gate

import (
	"path/filepath"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
)

// Input identifies the files that a check is bound to.
type Input struct {
	Mode string `json:"mode"` // committed, worktree or source-only
	ID   string `json:"id"`
}

// Attempt is one run of a check, or one reuse of a run.
type Attempt struct {
	// ID is the handle. It is empty for a run that is not in the history: one that could not start,
	// or one that a manifest gives a resultFile.
	ID    string `json:"id"`
	Label string `json:"label"`
	Input Input  `json:"input"`
	// State is running, passed, failed, error, timed-out, cancelled, refused or lost; or unfinished, if
	// it was exported while it ran. Outcome normalises it to pass, fail, skipped, error, running or pending.
	State   string `json:"state"`
	Outcome string `json:"outcome"`

	Reused      bool   `json:"reused"`
	ReusedFrom  string `json:"reusedFrom,omitempty"`
	Independent bool   `json:"independent"`
	// Imported says that it ran for another history.
	Imported bool `json:"imported,omitzero"`
	// The times are for people. Nothing is ordered by them.
	StartedAt string `json:"startedAt,omitempty"`
	EndedAt   string `json:"endedAt,omitempty"`

	Reasons     []string `json:"reasons"`
	Diagnostics []string `json:"diagnostics"`
	Warnings    []string `json:"warnings"`
	ExitCode    *int     `json:"exitCode"`
	TimedOut    bool     `json:"timedOut"`
	// Tests is nil if tests were not counted. The lists of tests may be cut short.
	Tests        *TestCounts   `json:"tests"`
	FailedTests  []string      `json:"failedTests"`
	SkippedTests []SkippedTest `json:"skippedTests"`
	Reports      []ReportFile  `json:"reports"`
	// GoBuild is what a go-test check was built with and from, beyond its input.
	GoBuild []BuildField `json:"goBuild,omitempty"`

	// The paths of the receipt and the logs.
	Receipt string `json:"receipt,omitempty"`
	Stdout  string `json:"stdout,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
}

// TestCounts is how many of an attempt's tests ended in each way.
type TestCounts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

// SkippedTest is a test that did not run.
type SkippedTest struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// ReportFile is a file that an outcome was read from, by its slash path below the project's root.
type ReportFile struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// BuildField is one named part of a build. It has its Value where that cannot be a secret, and
// otherwise a Hash that compares only with others of the same history.
type BuildField struct {
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
	Hash  string `json:"hash,omitempty"`
}

// Waiver excuses one check on one input, until its next attempt.
type Waiver struct {
	Label  string `json:"label"`
	Input  Input  `json:"input"`
	Reason string `json:"reason"`
	Author string `json:"author"`
	At     string `json:"at"`
}

func viewInput(in history.Input) Input { return Input{Mode: string(in.Mode), ID: in.ID} }

func viewWaiver(subject history.Subject, w history.Waiver) Waiver {
	return Waiver{Label: subject.Label, Input: viewInput(subject.Input), Reason: w.Reason, Author: w.Author, At: w.At}
}

func viewAttempt(evidence string, a *history.Attempt) Attempt {
	result := a.Finish.Result
	view := Attempt{
		ID: a.Attempt, Label: a.Subject.Label, Input: viewInput(a.Subject.Input),
		State: string(a.State), Outcome: string(ready.Outcome(a)), Imported: a.Imported,
		Independent: a.Independent && a.State != history.Refused, StartedAt: a.StartedAt, EndedAt: a.EndedAt,
		Reasons: codes(result.Reasons), Diagnostics: result.Diagnostics, Warnings: result.Warnings,
		ExitCode: result.ExitCode, TimedOut: result.TimedOut,
		Tests: (*TestCounts)(result.Tests), FailedTests: result.Failed,
	}
	for _, skip := range result.Skipped {
		view.SkippedTests = append(view.SkippedTests, SkippedTest(skip))
	}
	for _, report := range result.Reports {
		view.Reports = append(view.Reports, ReportFile(report))
	}
	for _, field := range result.GoBuild {
		view.GoBuild = append(view.GoBuild, BuildField(field))
	}
	if a.Source != nil {
		view.Reused, view.ReusedFrom = true, a.Source.Attempt
	}
	if a.State == history.Lost {
		view.Reasons, view.Diagnostics = []string{string(a.State.Reason())}, []string{"its supervisor ended without a result; run the check again"}
	}
	if a.State == history.Unfinished {
		view.Reasons, view.Diagnostics = []string{string(a.State.Reason())}, []string{"it was running when it was exported; import a later export of that history"}
	}
	// Without a receipt, logs do not travel.
	if a.Attempt != "" && (!a.Imported || a.Finish.Receipt != "") {
		view.setFolder(filepath.Join(evidence, store.FolderOf(a)), a.Finish.Receipt != "")
	}
	return view
}

func (a *Attempt) setFolder(dir string, hasReceipt bool) {
	a.Stdout, a.Stderr = filepath.Join(dir, receipt.StdoutLog), filepath.Join(dir, receipt.StderrLog)
	if hasReceipt {
		a.Receipt = filepath.Join(dir, receipt.File)
	}
}
