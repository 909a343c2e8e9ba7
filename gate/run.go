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
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/fspath"
)

// RunOptions say which declared checks to run, and how.
type RunOptions struct {
	// Labels selects checks; none selects all. Manifest, if set, declares them in place of surety.yaml.
	Labels   []string
	Manifest string

	Worktree, Detach, Reuse, Independent bool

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
}

// Started is an attempt, and how this run came by it.
type Started struct {
	Attempt
	Joined    bool       `json:"joined"`
	NotReused *NotReused `json:"notReused,omitzero"`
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
	run := Run{Outcome: "incomplete"}
	var err error
	if run.Manifest, err = r.keepManifest(); err != nil {
		return Run{}, fmt.Errorf("cannot declare the manifest: %w", err)
	}
	someRequired := slices.ContainsFunc(r.checks, func(c declared.Check) bool { return !c.Informational })
	counted, passed := 0, 0
	for _, check := range r.checks {
		named := slices.Contains(opts.Labels, check.Label)
		if len(opts.Labels) > 0 && !named {
			continue
		}
		counts := named || !check.Informational || !someRequired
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
}

func (r *runner) declare(ctx context.Context, p Project) (err error) {
	if len(r.Supervisor) == 0 {
		return usage("no supervisor command was given")
	}
	if r.Manifest != "" {
		err = r.declareManifest(ctx, p)
	} else if r.declaration, err = p.declare(ctx); err == nil && len(r.checks) == 0 {
		err = usage("surety.yaml declares no checks")
	}
	if err != nil {
		return err
	}
	return cmp.Or(requireLabels(r.Labels, r.labels()), r.requireOutside())
}

func (r *runner) declareManifest(ctx context.Context, p Project) error {
	m, err := loadManifest(r.Manifest)
	if err != nil {
		return err
	}
	r.folders = map[string]string{}
	for _, entry := range m.Entries {
		if entry.ResultFile == "" || (len(r.Labels) > 0 && !slices.Contains(r.Labels, entry.Label)) {
			continue
		}
		if r.Detach || r.Worktree || filepath.Base(entry.ResultFile) != receipt.File {
			return usage("the check %s has a resultFile, so it runs without --detach or --worktree, and that file is named %s", entry.Label, receipt.File)
		}
		r.folders[entry.Label] = filepath.Join(m.Root, filepath.Dir(entry.ResultFile))
	}
	r.checks = declared.FromManifest(ctx, m.Entries, r.Worktree)
	r.evidence, err = p.evidence(ctx, m.Entries[0].Cwd)
	return err
}

// keepManifest returns the manifest's path. There is none unless every check has an input: one
// that left a check out would verify too easily.
func (r *runner) keepManifest() (string, error) {
	if r.Manifest != "" {
		return fspath.Real("", r.Manifest), nil
	}
	required := slices.DeleteFunc(slices.Clone(r.checks), func(c declared.Check) bool { return c.Informational })
	if len(required) == 0 || slices.ContainsFunc(required, func(c declared.Check) bool { return c.Fault != nil }) {
		return "", nil
	}
	manifest, err := declared.Manifest(required)
	if err != nil {
		return "", err
	}
	name, err := store.Open(r.evidence).Declare(manifest)
	return filepath.Join(r.evidence, name), err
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

func (r *runner) unstarted(check declared.Check, err error) Attempt {
	state, code := history.Error, reason.RecorderFailed
	if fault, refused := errors.AsType[*reason.Error](err); refused {
		state, code = history.Refused, fault.Code
	} else if errors.Is(err, store.ErrDamaged) {
		code = reason.HistoryDamaged
	}
	return unrecorded(check, state, outcome.Result{Reasons: []reason.Code{code}, Diagnostics: []string{inEvidence(r.evidence, err).Error()}})
}

func (r *runner) run(ctx context.Context, check declared.Check) (started Started) {
	var err error
	if check.Fault != nil {
		err = check.Fault
	} else if dir, once := r.folders[check.Label]; once {
		started.Attempt, err = r.recordIn(ctx, check, dir)
	} else {
		err = r.attempt(ctx, check, &started)
	}
	if err != nil && started.ID == "" {
		started.Attempt = r.unstarted(check, err)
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
		handle, refusal, err := attempt.Reuse(ctx, s, check, r.Independent, func() reuse.Context {
			seen = check.Observe(ctx)
			return seen
		})
		if err != nil {
			return err
		} else if refusal == nil {
			return show(s.Find(handle))
		}
		started.NotReused = &NotReused{Reason: string(refusal.Code), Fields: refusal.Fields, Message: attempt.Explain(refusal, seen)}
	}
	running, err := attempt.Start(r.Supervisor, attempt.Job{Evidence: r.evidence, Check: check, Independent: r.Independent}, r.Detach)
	if err != nil {
		return err
	}
	started.Joined = running.Joined
	if r.Detach {
		return show(s.Find(running.Handle))
	}
	started.Attempt = viewAttempt(r.evidence, &history.Attempt{Start: history.Start{Attempt: running.Handle}, Subject: check.Subject(), State: history.Running})
	r.tell(*started)
	return show(running.Wait(ctx, r.evidence, r.Stdout, r.Stderr))
}

// recordIn records a manifest's check where its resultFile says, outside the history.
func (r *runner) recordIn(ctx context.Context, check declared.Check, dir string) (Attempt, error) {
	recorded, err := record.Run(ctx, record.Request{Check: check.Check, OutDir: dir, Timeout: check.Timeout, Stdout: r.Stdout, Stderr: r.Stderr})
	if err != nil {
		return Attempt{}, err
	}
	finish := attempt.Finish(recorded, attempt.Reader(ctx, check))
	view := unrecorded(check, finish.State, finish.Result)
	view.setFolder(dir, finish.Receipt != "")
	return view, nil
}
