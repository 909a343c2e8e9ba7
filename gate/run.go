package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/sets"
)

// RunOptions say which declared checks to run, and how.
type RunOptions struct {
	// Labels selects checks; none selects all. Manifest, if set, declares them in place of surety.yaml.
	Labels   []string
	Manifest string

	// Worktree runs on uncommitted changes, which are otherwise refused.
	Worktree bool
	// Detach returns once the attempts have started. See [Project.Wait].
	Detach bool
	// Reuse lets an earlier pass stand if nothing that it depends on differs.
	Reuse bool
	// Independent neither reuses a result nor joins a running attempt.
	Independent bool

	// Supervisor is a command that calls [Supervise]. Each attempt runs under one.
	Supervisor []string
	// Stdout and Stderr, if set, get each check's output as it comes.
	Stdout, Stderr io.Writer
	// Progress, if set, is told of each attempt that is running, and again when it has ended.
	Progress func(Started)
}

// Run is what became of the selected checks.
type Run struct {
	// Outcome is pass if every check passed, fail if one failed, and otherwise incomplete. An
	// informational check counts only if it was named, or there is no other.
	Outcome  string    `json:"outcome"`
	Manifest string    `json:"manifest,omitempty"`
	Attempts []Started `json:"attempts"`
	// Warnings name the changed files that outputs hid, before the checks ran or after.
	Warnings []string `json:"warnings,omitempty"`
}

// Started is an attempt, and how this run came by it.
type Started struct {
	Attempt
	Required  bool       `json:"required"`
	Joined    bool       `json:"joined"`
	NotReused *NotReused `json:"notReused,omitzero"`
	// NotJoined is the handle of a running attempt whose context was not known to be this call's.
	// This attempt then ran beside it, as an independent one.
	NotJoined string `json:"notJoined,omitempty"`
}

// NotReused says why a check ran although reuse was asked for.
type NotReused struct {
	Reason  string   `json:"reason"`
	Fields  []string `json:"fields"`
	Message string   `json:"message"`
}

// Supervise records one attempt for [Project.Run], which talks to it over standard input and output.
func Supervise(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	return attempt.Supervise(ctx, stdin, stdout)
}

// Run declares the manifest for the input as it is now, and then records each selected check as a
// new attempt: one after another or, detached, all at once. Ending the context cancels the attempt
// that is running, and starts no other.
func (p Project) Run(ctx context.Context, opts RunOptions) (Run, error) {
	r := runner{RunOptions: opts}
	if err := r.declare(ctx, p); err != nil {
		return Run{}, err
	}
	run := Run{Outcome: "incomplete", Warnings: declared.Hidden(ctx, r.checks)}
	var err error
	if run.Manifest, err = r.keepManifest(); err != nil {
		return Run{}, fmt.Errorf("cannot declare the manifest: %w", err)
	}
	someRequired := slices.ContainsFunc(r.checks, func(c declared.Check) bool { return !c.Informational })
	counted, passed := 0, 0
	for _, check := range r.checks {
		if !r.selects(check.Label) {
			continue
		}
		counts := len(opts.Labels) > 0 || !check.Informational || !someRequired
		if counts {
			counted++
		}
		if ctx.Err() != nil {
			continue
		}
		started := r.run(ctx, check)
		run.Attempts = append(run.Attempts, started)
		r.tell(started)
		if counts && started.State == string(history.Passed) {
			passed++
		} else if counts && started.State == string(history.Failed) {
			run.Outcome = "fail"
		}
	}
	if r.ranOne && !r.Detach && ctx.Err() == nil {
		run.Warnings = sets.Sorted(run.Warnings, declared.Hidden(ctx, r.checks))
	}
	if passed > 0 && passed == counted {
		run.Outcome = "pass"
	}
	return run, nil
}

type runner struct {
	RunOptions
	declaration
	// folders holds, by label, the folder of each check that a manifest gives a resultFile.
	folders map[string]string
	// ranOne says that a check has run since the input was read, and may have touched it.
	ranOne bool
}

func (r *runner) tell(started Started) {
	if r.Progress != nil {
		r.Progress(started)
	}
}

// unrecorded stands for an attempt that is not in the history.
func unrecorded(check declared.Check, state history.State, result outcome.Result) Attempt {
	return viewAttempt("", &history.Attempt{Subject: check.Subject(), State: state, Finish: history.Finish{Result: result}})
}

// unknown stands for an attempt that did not start, or that the history cannot show.
func (r *runner) unknown(check declared.Check, err error) Attempt {
	state, code := history.Error, reason.RecorderFailed
	if fault, refused := errors.AsType[*reason.Error](err); refused {
		state, code = history.Refused, fault.Code
	} else if errors.Is(err, store.ErrDamaged) {
		code = reason.HistoryDamaged
	}
	return unrecorded(check, state, outcome.Result{Reasons: []reason.Code{code}, Diagnostics: []string{inEvidence(r.evidence, err).Error()}})
}

func (r *runner) run(ctx context.Context, check declared.Check) (started Started) {
	started.Required = !check.Informational
	var err error
	if check.Fault != nil {
		err = check.Fault
	} else if dir, once := r.folders[check.Label]; once {
		started.Attempt, err = r.recordIn(ctx, check, dir)
	} else {
		err = r.attempt(ctx, check, &started)
	}
	if id := started.ID; err != nil && (id == "" || started.State == string(history.Running)) {
		// Nothing is known of its end, and to say that it runs would have the caller wait.
		started.Attempt = r.unknown(check, err)
		started.ID = id
	} else if err != nil {
		started.Diagnostics = append(started.Diagnostics, inEvidence(r.evidence, err).Error())
	}
	return started
}

func (r *runner) attempt(ctx context.Context, check declared.Check, started *Started) error {
	s := store.Open(r.evidence)
	if _, err := s.Read(check.Subject()); err != nil {
		return err
	}
	show := func(a *history.Attempt, err error) error {
		if a != nil {
			started.Attempt = viewAttempt(r.evidence, a)
		}
		return err
	}
	if !r.Worktree && check.Mode == receipt.Worktree {
		check = check.OnCommit()
	} else if r.Reuse {
		var seen reuse.Context
		look := check
		if !r.ranOne {
			look = check.AsBound()
		}
		handle, refusal, err := attempt.Reuse(ctx, s, check, r.Independent, func() reuse.Context {
			seen, look = look.Observe(ctx), check
			return seen
		})
		if err != nil {
			return err
		} else if refusal == nil {
			return show(s.Find(handle))
		}
		started.NotReused = &NotReused{Reason: string(refusal.Code), Fields: refusal.Fields, Message: attempt.Explain(refusal, seen)}
	}
	// A dirty tree is refused at once, so that is waited for and never shown as running.
	dirty := check.Mode != check.Input.Mode
	detach := r.Detach && !dirty
	running, err := attempt.Start(ctx, r.Supervisor, attempt.Job{Evidence: r.evidence, Check: check, Independent: r.Independent}, detach)
	if err != nil {
		return err
	}
	started.Joined, started.NotJoined, r.ranOne = running.Joined, running.Beside, true
	if detach {
		return show(s.Find(running.Handle))
	}
	started.Attempt = viewAttempt(r.evidence, &history.Attempt{Start: history.Start{Attempt: running.Handle}, Subject: check.Subject(), State: history.Running})
	if !dirty {
		r.tell(*started)
	}
	return show(running.Wait(ctx, r.evidence, r.Stdout, r.Stderr))
}

// recordIn records a manifest's check where its resultFile says, outside the history.
func (r *runner) recordIn(ctx context.Context, check declared.Check, dir string) (Attempt, error) {
	recorded, err := record.Run(ctx, record.Request{Check: check.Check, OutDir: dir, Timeout: check.Timeout, Declared: true, Stdout: r.Stdout, Stderr: r.Stderr})
	if err != nil {
		return Attempt{}, err
	}
	finish := attempt.Finish(recorded, attempt.Reader(ctx, check))
	view := unrecorded(check, finish.State, finish.Result)
	view.setFolder(dir, finish.Receipt != "")
	return view, nil
}
