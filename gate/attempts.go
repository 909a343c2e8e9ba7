package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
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
	Tests        *outcome.Counts  `json:"tests"`
	FailedTests  []string         `json:"failedTests"`
	SkippedTests []outcome.Skip   `json:"skippedTests"`
	Reports      []outcome.Report `json:"reports"`
	// GoBuild is what a go-test check was built with and from, beyond its input.
	GoBuild []outcome.Field `json:"goBuild,omitempty"`

	// The paths of the receipt and the logs.
	Receipt string `json:"receipt,omitempty"`
	Stdout  string `json:"stdout,omitempty"`
	Stderr  string `json:"stderr,omitempty"`
}

// Waiver excuses one check on one input, until its next attempt.
type Waiver struct {
	Label  string `json:"label"`
	Input  Input  `json:"input"`
	Reason string `json:"reason"`
	Author string `json:"author"`
	At     string `json:"at"`
}

// History is every attempt and waiver, oldest first.
type History struct {
	Attempts []Attempt `json:"attempts"`
	Waivers  []Waiver  `json:"waivers"`
	// Damaged has a line for each chain that is left out because it cannot be believed.
	Damaged  []string `json:"damaged"`
	Evidence string   `json:"evidence"`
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
		Tests: result.Tests, FailedTests: result.Failed, SkippedTests: result.Skipped, Reports: result.Reports, GoBuild: result.GoBuild,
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

// History verifies every chain, and returns what they hold.
func (p Project) History(ctx context.Context) (History, error) {
	evidence, err := p.evidence(ctx, p.Dir)
	if err != nil {
		return History{}, err
	}
	h := History{Evidence: evidence}
	chains, faults := store.Open(evidence).All()
	for _, fault := range faults {
		h.Damaged = append(h.Damaged, fault.Error())
	}
	type waiverOf struct {
		history.Waiver
		subject history.Subject
	}
	var attempts []*history.Attempt
	var waivers []waiverOf
	for _, chain := range chains {
		attempts = append(attempts, chain.Everywhere()...)
		for _, w := range chain.Waivers {
			waivers = append(waivers, waiverOf{w, chain.Subject})
		}
	}
	slices.SortStableFunc(attempts, func(a, b *history.Attempt) int { return cmp.Compare(a.Order, b.Order) })
	slices.SortStableFunc(waivers, func(a, b waiverOf) int { return cmp.Compare(a.Order, b.Order) })
	for _, a := range attempts {
		h.Attempts = append(h.Attempts, viewAttempt(evidence, a))
	}
	for _, w := range waivers {
		h.Waivers = append(h.Waivers, viewWaiver(w.subject, w.Waiver))
	}
	return h, nil
}

// Attempt returns the attempt with this handle, as it stands.
func (p Project) Attempt(ctx context.Context, id string) (Attempt, error) {
	return p.lookUp(ctx, func(evidence string) (*history.Attempt, error) { return store.Open(evidence).Find(id) })
}

// Wait returns an attempt once it has ended, or as it stands when the context ends. While it runs,
// its output goes to the writers that are not nil.
func (p Project) Wait(ctx context.Context, id string, stdout, stderr io.Writer) (Attempt, error) {
	return p.lookUp(ctx, func(evidence string) (*history.Attempt, error) {
		return attempt.Wait(ctx, evidence, id, stdout, stderr)
	})
}

// Cancel asks an attempt to stop, and waits as [Project.Wait] does. Once asked, it cannot pass.
func (p Project) Cancel(ctx context.Context, id string) (Attempt, error) {
	return p.lookUp(ctx, func(evidence string) (*history.Attempt, error) {
		if _, err := store.Open(evidence).Cancel(ctx, id); err != nil {
			return nil, err
		}
		return attempt.Wait(ctx, evidence, id, nil, nil)
	})
}

func (p Project) lookUp(ctx context.Context, find func(evidence string) (*history.Attempt, error)) (Attempt, error) {
	evidence, err := p.evidence(ctx, p.Dir)
	if err != nil {
		return Attempt{}, err
	}
	a, err := find(evidence)
	if err != nil {
		return Attempt{}, inEvidence(evidence, err)
	}
	return viewAttempt(evidence, a), nil
}

// inEvidence adds the way out to an error from the store.
func inEvidence(evidence string, err error) error {
	switch {
	case errors.Is(err, store.ErrUnknownHandle):
		return fmt.Errorf("%w in %s; see `surety attempts list`", err, evidence)
	case errors.Is(err, store.ErrDamaged):
		return fmt.Errorf("%w; restore %s, or move it aside to start a new history", err, evidence)
	}
	return err
}
