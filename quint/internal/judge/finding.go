package judge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/itf"
)

// ErrNoStep is the problem of a simulation that never left an initial state.
var ErrNoStep = errors.New("no step was ever taken: the step action is not enabled in any initial state that was tried")

// Finding is an outcome, with its reason and the counterexample behind it.
type Finding struct {
	Outcome result.Outcome
	Reason  string
	Trace   *itf.Trace
	// Departs is set if a defect passes: it is the first state of Trace that the sound step disallows.
	Departs int
}

// Unknown is the inconclusive finding that err explains.
func Unknown(err error) Finding { return Finding{Reason: plain.Line(err.Error())} }

// blame is the finding that a problem explains: a failure if it is a disagreement.
func (s Survey) blame(problem error) Finding {
	f := Unknown(problem)
	if f.Trace = s.disputed; errors.Is(problem, errDisagree) {
		f.Outcome = result.Fail
	}
	return f
}

func (s Survey) violated() []string { return slices.Sorted(maps.Keys(s.violations)) }

// incomplete returns nil if the simulation ran in full, and so shows what does not happen.
func (s Survey) incomplete() error {
	switch {
	case len(s.violations) > 0:
		return fmt.Errorf("the simulation ended early, because %s is violated", s.violated()[0])
	case s.problem != nil:
		return s.problem
	case s.steps == 0:
		return ErrNoStep
	}
	return nil
}

// Invariant judges one of the invariants that were examined.
func (s Survey) Invariant(name string) Finding {
	if path := s.violations[name]; path != nil {
		return Violation(name, path)
	}
	if err := s.incomplete(); err != nil {
		return s.blame(err)
	}
	return Finding{Outcome: result.Pass}
}

// Witness judges one of the witnesses that were examined.
func (s Survey) Witness(name string) Finding {
	if s.reached[name] && s.problem == nil && s.steps > 0 {
		return Finding{Outcome: result.Pass}
	}
	if err := s.incomplete(); err != nil {
		return s.blame(err)
	}
	if err := s.unjudged[name]; err != nil {
		return Unknown(fmt.Errorf("cannot evaluate %s: %w", name, err))
	}
	return Finding{
		Outcome: result.Fail,
		Reason:  fmt.Sprintf("%s is true in no state of %d traces: the model cannot get there, or the bounds are too small", name, s.traces),
	}
}

// Defect judges Quint's random search for a violation of req's one invariant under req's step. Sound names the
// model's own step: states that it goes through too, under whatever action names, are no evidence of
// what the defect adds.
func Defect(e Evaluator, init, sound string, req batch.Request, b batch.Batch) Finding {
	breaks := req.Invariants[0]
	s := Examine(e, init, req, nil, b)
	if s.problem != nil {
		return s.blame(s.problem)
	}
	path := s.violations[breaks]
	if path == nil {
		return Finding{
			Outcome: result.Fail,
			Reason: fmt.Sprintf("%s never broke %s in %d samples of %d steps: the invariant or the defect is too weak, or the bounds are too small",
				req.Step, breaks, req.Samples, req.Steps),
		}
	}
	return blameDefect(e, sound, req.Step, breaks, path)
}

// ExploredDefect is [Defect] for the explorer's search, whose path, if any, Quint has confirmed.
func ExploredDefect(e Evaluator, sound string, d config.Defect, search Search) Finding {
	switch {
	case search.Path != nil:
		return blameDefect(e, sound, d.Step, d.Breaks, search.Path)
	case !search.Exhausted:
		return search.unknown()
	}
	reason := fmt.Sprintf("%s never broke %s in any reachable state: the invariant or the defect is too weak", d.Step, d.Breaks)
	return Finding{Outcome: result.Fail, Reason: reason}
}

// blameDefect passes if the violation at the end of path is the defect's doing.
func blameDefect(e Evaluator, sound, step, breaks string, path *itf.Trace) Finding {
	departs, err := departure(e, sound, path)
	if err != nil {
		return Unknown(fmt.Errorf("cannot evaluate %s: %w", sound, err))
	}
	if departs == 0 {
		reason := fmt.Sprintf("%s is violated %s without the defect: %s allows the same path", breaks, where(path), sound)
		return Finding{Outcome: result.Fail, Reason: reason, Trace: path}
	}
	return Finding{Outcome: result.Pass, Reason: step + " breaks " + breaks + " " + where(path), Trace: path, Departs: departs}
}

// departure returns the first state of path that sound disallows, or 0 if sound can go through them all.
// A state that sound reaches only by another call is disallowed if sound answers this call otherwise.
// If sound has no such call, the defect may only have renamed it.
func departure(e Evaluator, sound string, path *itf.Trace) (int, error) {
	departs := 0
	for i := 1; i < len(path.States); i++ {
		from, to := path.States[i-1], path.States[i]
		leads, err := e.Leads(sound, from, to)
		if err != nil || !leads {
			return cmp.Or(departs, i), err
		}
		if allows, err := e.Allows(sound, from, to); departs == 0 && err == nil && !allows && e.Takes(sound, from, to) {
			departs = i
		}
	}
	return 0, nil
}

func where(path *itf.Trace) string {
	switch steps := len(path.States) - 1; steps {
	case 0:
		return "in an initial state"
	case 1:
		return "after 1 step"
	default:
		return fmt.Sprintf("after %d steps", steps)
	}
}
