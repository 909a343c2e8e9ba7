// Package attempt takes a declared check through the history: it reuses a result, joins a running
// attempt, or starts a supervisor process that records a new one.
package attempt

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/plain"
)

// Job is what a supervisor is asked to do. It goes through a pipe, and is never stored.
type Job struct {
	Evidence    string
	Check       declared.Check
	Independent bool
}

// Start is the event that begins the job. One that is about to be refused for a dirty tree stands
// alone too, or it would join, or be joined by, a run that was given --worktree.
func (job Job) Start() history.Start {
	check := job.Check
	return history.Start{
		Declaration: check.Declaration(), Cwd: check.Cwd,
		Independent: job.Independent || check.Empirical || check.Mode != check.Input.Mode,
	}
}

// look takes the first look at a reusable check's context, and puts it in the job's start. An
// interrupted look is an error, so that it starts no run.
func (job *Job) look(ctx context.Context, s store.Store) (start history.Start, before reuse.Context, err error) {
	if start = job.Start(); job.Check.Reuse == nil {
		return start, before, nil
	}
	key, err := s.Key()
	if err != nil {
		return start, before, err
	}
	job.Check = job.Check.WithBuild(ctx)
	before = job.Check.ObserveAround(ctx)
	start.Context = before.Digest(key)
	return start, before, context.Cause(ctx)
}

// answer is what a supervisor says: first its handle, and then an error if it could not finish.
type answer struct {
	Handle string
	Joined bool
	Beside string
	Error  string
}

// Supervise is the whole life of a supervisor process. Ending the context cancels the attempt.
func Supervise(ctx context.Context, requests io.Reader, answers io.Writer) error {
	var job Job
	if err := gob.NewDecoder(requests).Decode(&job); err != nil {
		return fmt.Errorf("only `surety run` can start a supervisor: %w", err)
	}
	encoder := gob.NewEncoder(answers)
	s := store.Open(job.Evidence)
	var handle string
	var duty *store.Supervision
	start, before, err := job.look(ctx, s)
	if err == nil {
		handle, duty, err = s.Start(ctx, job.Check.Subject(), start)
	}
	if err == nil {
		first := answer{Handle: handle, Joined: duty == nil}
		if duty != nil {
			first.Beside = duty.Beside
		}
		_ = encoder.Encode(first) // the attempt does not need its caller
	}
	if duty != nil {
		watched, stop := cancellable(ctx, s, handle)
		finish := job.run(watched, s, filepath.Join(job.Evidence, store.Folder(handle)), before)
		stop()
		err = duty.Finish(context.WithoutCancel(ctx), finish)
	}
	if err != nil {
		return encoder.Encode(answer{Error: err.Error()})
	}
	return nil
}

const cancelInterval = 100 * time.Millisecond

// cancellable ends once the history asks the attempt to stop. A request, and not a signal, because
// whoever cancels is not this process's parent.
func cancellable(ctx context.Context, s store.Store, handle string) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		for pause(ctx, cancelInterval) {
			if a, err := s.Find(handle); err == nil && a.CancelRequested {
				cancel()
			}
		}
	}()
	return ctx, cancel
}

// pause reports false if the context ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// run records the check in a new folder, and says how it ended.
func (job Job) run(ctx context.Context, s store.Store, dir string, before reuse.Context) history.Finish {
	check := job.Check.WithBuild(ctx)
	reader := Reader(ctx, check)
	recorded, err := record.Run(ctx, record.Request{Check: check.Check, OutDir: dir, Timeout: check.Timeout, Env: check.Environ(), Declared: true, Project: check.Root})
	if err != nil {
		return recorderFailed(err)
	}
	finish, foreseen := Finish(recorded, reader), true
	if check.BuildsGo() && recorded.Receipt.Child.Launched {
		key, err := s.Key()
		if err != nil {
			return recorderFailed(err)
		}
		built := check.JudgeBuild(ctx, key, recorded.Input, reader.Packages(), finish.Result)
		finish, check, foreseen = withBuild(ctx, finish, built.Result), built.Check, built.Foreseen
	}
	switch {
	case check.Reuse == nil || finish.State != history.Passed:
	case foreseen:
		KeepContext(&finish, s, before, check.ObserveAround(ctx))
	default:
		finish.Result.Warnings = append(finish.Result.Warnings, notReused+"it built packages that `./...` in its cwd did not reach before it ran")
	}
	return finish
}

func recorderFailed(err error) history.Finish {
	return history.Finish{State: history.Error, Result: outcome.Result{
		Outcome: outcome.Error, Reasons: []reason.Code{reason.RecorderFailed}, Diagnostics: []string{plain.Line(err.Error())},
	}}
}

// withBuild gives a finish the result that has its build judged. A look that was interrupted says
// nothing of the build, and so leaves no pass.
func withBuild(ctx context.Context, finish history.Finish, judged outcome.Result) history.Finish {
	switch passed := finish.State == history.Passed; {
	case passed && ctx.Err() != nil:
		finish.State, finish.Result.Outcome, finish.Result.Reasons = history.Cancelled, outcome.Error, []reason.Code{reason.Interrupted}
	case passed && judged.Outcome != outcome.Pass:
		finish.State, finish.Result = history.Error, judged
	case ctx.Err() == nil:
		finish.Result = judged
	}
	return finish
}

// Reader prepares a check's producer. Call it just before the check starts.
func Reader(ctx context.Context, check declared.Check) *produce.Reader {
	return produce.Before(ctx, check.Produce, produce.Setting{
		Root: check.Root, Cwd: check.Cwd, Argv: check.Argv, Env: check.Environ(), DeclaredGoFlags: check.Env["GOFLAGS"],
	})
}

// Finish says how a recorded run ended.
func Finish(recorded *record.Result, reader *produce.Reader) history.Finish {
	finish := history.Finish{Receipt: recorded.SHA256}
	finish.State, finish.Result = history.Conclude(recorded.Receipt, func(exitCode int) outcome.Result {
		return reader.Read(exitCode, filepath.Join(recorded.OutDir, receipt.StdoutLog))
	})
	for i, code := range recorded.Receipt.Gate.Reasons {
		if code != reason.ChildNonzeroExit {
			finish.Result.Diagnostics = append(finish.Result.Diagnostics, recorded.Explanations[i])
		}
	}
	finish.Result.Warnings = append(finish.Result.Warnings, recorded.Warnings...)
	return finish
}

const notReused = "this result will not be reused: "

// KeepContext adds what a later reuse must match, or a warning of why there will be none.
func KeepContext(finish *history.Finish, s store.Store, before, after reuse.Context) {
	if refusal := reuse.Stable(before, after); refusal != nil {
		finish.Result.Warnings = append(finish.Result.Warnings, notReused+Explain(refusal, before, after))
	} else if key, err := s.Key(); err == nil { // without a key, the finish cannot be appended either
		finish.Context = before.Hashes(key)
	}
}
