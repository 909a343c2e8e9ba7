package replay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint/itf"
)

// drive takes a fresh driver through one path, cleans up, and offers any failure to first.
func (e *engine) drive(j job, first *earliest) {
	w := &walk{engine: e, job: j, first: first, t: newPathT(e), began: time.Now()}
	w.supervise("the step", w.steps)
	if w.t.Failed() {
		// Later paths need not wait for this one's cleanups to learn that they can stop.
		first.offer(j.index, nil)
	}
	w.t.cancel()
	for cleanup := w.t.popCleanup(); cleanup != nil; cleanup = w.t.popCleanup() {
		w.supervise("a cleanup", cleanup)
	}
	f := w.t.end()
	if j.defect != "" {
		f = w.judgeCounterexample(f)
	}
	if f != nil {
		f.path, f.log = j.path, w.t.logged()
		first.offer(j.index, f)
	}
}

// walk is one driver on one path.
type walk struct {
	*engine
	job
	first *earliest
	t     *pathT
	began time.Time
	// progress is when the current step began, as a duration since began.
	progress atomic.Int64
	// refuted is set once the driver has diverged from a counterexample.
	refuted atomic.Bool
}

func (w *walk) markProgress() { w.progress.Store(int64(time.Since(w.began))) }

// supervise runs a driver's code in a goroutine of its own, where it can panic,
// call Fatal or hang. One timer serves all steps, so that a step costs only a clock reading.
func (w *walk) supervise(what string, body func()) {
	w.markProgress()
	done := make(chan struct{})
	go func() {
		defer close(done)
		returned := false
		defer func() {
			if r := recover(); r != nil {
				w.t.fail(panicFailure(r))
			} else if !returned && !w.t.Failed() {
				w.t.fail(setupFailure(errors.New("the driver ended its goroutine: it must use the testing.TB that it was given, not the test's")))
			}
		}()
		body()
		returned = true
	}()
	timer := time.NewTimer(w.timeout)
	defer timer.Stop()
	for {
		select {
		case <-done:
			return
		case <-timer.C:
			left := w.timeout - (time.Since(w.began) - time.Duration(w.progress.Load()))
			if left <= 0 {
				w.t.fail(hangFailure(what, w.timeout))
				return
			}
			timer.Reset(left)
		}
	}
}

func (w *walk) steps() {
	d, err := w.newDriver(w.t)
	if err != nil {
		w.t.fail(setupFailure(err))
	}
	if w.index == 0 && w.defect == "" {
		w.handled = slices.Sorted(maps.Keys(d.actions))
	}
	for i := 0; i < len(w.States) && !w.t.Failed() && !w.first.precedes(w.index); i++ {
		w.t.step.Store(int64(i))
		w.markProgress()
		f := w.step(d, i)
		if f != nil && f.kind == replayreport.Divergence && w.wrongAt(i) {
			w.refuted.Store(true)
			return
		}
		if f != nil {
			w.t.fail(f)
		}
		if w.taken != nil && !w.t.Failed() && !w.taken[w.transitions[i]].Load() {
			w.taken[w.transitions[i]].Store(true)
		}
	}
}

func (w *walk) step(d driver, i int) *failure {
	want := &w.States[i]
	act, err := w.action(d, want, i == 0)
	if err != nil {
		return setupFailure(err)
	}
	if act != nil {
		if err := act(&Step{picks: want.Picks, t: w.t}); err != nil {
			return setupFailure(fmt.Errorf("the driver's action failed: %w", err))
		}
	}
	if w.t.Failed() {
		return nil // after a hang, the driver may already be cleaned up
	}
	got, err := d.state()
	if err != nil {
		return setupFailure(fmt.Errorf("the driver's State failed: %w", err))
	}
	differences, err := w.comparison.differences(want.Vars, got)
	if err != nil {
		return setupFailure(err)
	}
	if len(differences) > 0 {
		return divergence(differences)
	}
	return nil
}

// action returns the driver's function for a state. Only an initial state may have none.
func (w *walk) action(d driver, s *itf.State, initial bool) (func(*Step) error, error) {
	act := d.actions[s.Action]
	switch {
	case initial && act == nil:
		return d.actions["init"], nil
	case initial:
		return act, nil
	case s.Action == "":
		return nil, errUnnamed
	case s.Action == w.init || s.Action == "init":
		return nil, fmt.Errorf("%s comes after state 0, so the trace is not one run", s.Action)
	case act == nil && w.defect != "":
		return nil, fmt.Errorf("the driver does not handle the action %q, which the defect %s takes: add it, with the call that the code should refuse", s.Action, w.defect)
	case act == nil:
		return nil, fmt.Errorf("the driver does not handle the action %q, only %q", s.Action, slices.Sorted(maps.Keys(d.actions)))
	}
	return act, nil
}

// judgeCounterexample passes a defect's trace only on a mismatch of states, at or after its departure.
func (w *walk) judgeCounterexample(f *failure) *failure {
	switch {
	case f == nil && w.refuted.Load():
		return nil
	case f == nil:
		return followsDefect(w.defect, len(w.States)-1, w.comparison.uncompared)
	case f.kind == replayreport.Panic && w.wrongAt(f.step):
		// The defect may make calls that the model never does, so this does not show the code to be wrong.
		f.kind = replayreport.Setup
		f.message += "; the code must answer a counterexample with a different state"
	}
	return f
}
