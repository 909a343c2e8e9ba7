package judge

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/confirm"
	"github.com/surety/surety/quint/itf"
)

// Search is what the explorer found about one property. The zero value passes nothing.
type Search struct {
	// Path is a shortest path to a state in which the invariant is false, or the witness true.
	Path *itf.Trace
	// Exhausted says that the property was evaluated in every reachable state.
	Exhausted bool
	// Err is why the search shows nothing else, and Before the path to the state in which that arose.
	Err    error
	Before *itf.Trace
	// Sample says that Err is only the model's size, and that the bounds then leave it to the samples.
	Sample bool
}

func (s Search) unknown() Finding {
	if s.Err == nil {
		return Finding{Reason: "the model was not explored"}
	}
	f := Unknown(s.Err)
	f.Trace = s.Before
	return f
}

// Violation is the finding of a path to a state in which an invariant is false.
func Violation(name string, path *itf.Trace) Finding {
	return Finding{Outcome: result.Fail, Reason: name + " is violated " + where(path), Trace: path}
}

// Invariant judges an invariant by the explorer's search, with Quint's samples as a check on it.
// Unconfirmed is the error of [Confirm] for the search's path, if it has one.
func Invariant(name string, search Search, unconfirmed error, samples Survey) Finding {
	switch {
	case search.Path != nil && unconfirmed != nil:
		return Unconfirmed(name, search.Path, unconfirmed)
	case errors.Is(samples.problem, errDisagree):
		return samples.blame(samples.problem)
	case search.Path != nil:
		return Violation(name, search.Path)
	case samples.violations[name] != nil, search.Sample:
		return samples.Invariant(name)
	case !search.Exhausted:
		return search.unknown()
	}
	return samples.unless(Finding{Outcome: result.Pass})
}

// Witness judges a witness as [Invariant] does an invariant.
func Witness(name string, search Search, samples Survey) Finding {
	switch {
	case errors.Is(samples.problem, errDisagree):
		return samples.blame(samples.problem)
	case search.Err != nil && !search.Sample:
		return search.unknown()
	case search.Path != nil:
		return samples.unless(Finding{Outcome: result.Pass})
	case search.Sample:
		return samples.Witness(name)
	case !search.Exhausted:
		return search.unknown()
	}
	return samples.unless(Finding{Outcome: result.Fail, Reason: name + " is true in no reachable state"})
}

// unless returns f if the samples were all there to check the explorer by.
func (s Survey) unless(f Finding) Finding {
	switch {
	case s.problem != nil:
		return s.blame(s.problem)
	case s.traces == 0:
		return Finding{Reason: "the simulation gave no trace to check the explorer by"}
	}
	return f
}

// Confirm returns nil if Quint went through the very steps of path, and found the invariant false at its end.
func Confirm(path *itf.Trace, init string, followed confirm.Followed) error {
	if followed.Obstacle != "" {
		return fmt.Errorf("%w: Quint cannot follow the counterexample: %s", errDisagree, plain.Line(followed.Obstacle))
	}
	trace, err := Read(followed.Trace, init)
	switch {
	case err != nil:
		return err
	case !slices.EqualFunc(trace.States, path.States, sameStep):
		return fmt.Errorf("%w: Quint took another path than the counterexample", errDisagree)
	case !followed.Violation:
		return fmt.Errorf("%w: Quint finds the invariant true at the end of the counterexample", errDisagree)
	}
	return nil
}

func sameStep(a, b itf.State) bool {
	return a.Action == b.Action && maps.EqualFunc(a.Picks, b.Picks, value.Equal) && maps.EqualFunc(a.Vars, b.Vars, value.Equal)
}

// Unconfirmed is the finding of a counterexample that Quint denied, or could not be asked about.
func Unconfirmed(name string, path *itf.Trace, err error) Finding {
	return Survey{disputed: path}.blame(fmt.Errorf("the explorer finds %s violated %s, but %w", name, where(path), err))
}
