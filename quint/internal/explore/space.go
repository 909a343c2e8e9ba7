package explore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

// Space is what a search saw. It is safe for concurrent use.
type Space struct {
	Counts
	// Err is nil only if every reachable state was visited, and a step was taken.
	Err error

	program *eval.Program
	step    *eval.Action
	states  *table
	edges   *edges // nil unless they were asked for
	goals   []goal
	actions []string
	taken   []eval.Word
}

// StateError is a failure to evaluate something in a reachable state.
type StateError struct {
	state int32
	err   error
}

func (e *StateError) Error() string { return e.err.Error() }
func (e *StateError) Unwrap() error { return e.err }

// Path returns a shortest path to a state in which a witness is true, or an invariant false. It
// returns neither a path nor an error only if the model has no such state.
func (s *Space) Path(name string, want bool) (*itf.Trace, error) {
	i := slices.IndexFunc(s.goals, func(g goal) bool { return g.name == name && g.want == want })
	switch {
	case i < 0:
		return nil, fmt.Errorf("the search did not look at %s", name)
	case !s.goals[i].open():
		return s.pathTo(s.goals[i].found)
	case s.goals[i].err != nil:
		return nil, fmt.Errorf("cannot evaluate %s: %w", name, s.goals[i].err)
	}
	return nil, s.Err
}

// Before returns a shortest path to the state in which one of this search's errors arose, or nil.
func (s *Space) Before(err error) *itf.Trace {
	var failure *StateError
	if !errors.As(err, &failure) {
		return nil
	}
	path, _ := s.pathTo(failure.state) // the error stands without its path
	return path
}

// pathTo finds each step again, so that the search need not keep a label for each state.
func (s *Space) pathTo(end int32) (*itf.Trace, error) {
	var path []int32
	for n := end; n != none; n = s.states.parent(n) {
		path = append(path, n)
	}
	trace := &itf.Trace{Vars: s.program.Vars()}
	m, action := s.program.NewMachine(), s.program.Init()
	var from []eval.Word
	for _, n := range slices.Backward(path) {
		successors, err := m.Successors(action, from)
		if err != nil {
			return nil, err
		}
		action, from = s.step, s.states.state(n)
		i := slices.IndexFunc(successors, func(t eval.Transition) bool { return slices.Equal(t.Next, from) })
		if i < 0 {
			return nil, errors.New("the evaluator does not repeat a step that it took")
		}
		step := s.program.ExportStep(successors[i])
		trace.States = append(trace.States, itf.State{Action: step.Action, Picks: step.Picks, Vars: step.Next})
	}
	return trace, nil
}

// NeverEnabled lists, sorted, the named actions of the step that no transition records. It is empty
// unless the search came to its end.
func (s *Space) NeverEnabled() []string {
	if s.Err != nil && !errors.Is(s.Err, ErrNoStep) {
		return nil
	}
	taken := s.Taken()
	return slices.DeleteFunc(slices.Clone(s.actions), func(name string) bool { return name == "" || slices.Contains(taken, name) })
}

// Taken lists the action names that some transition records.
func (s *Space) Taken() []string {
	var names []string
	for _, w := range s.taken {
		names = append(names, value.AsStr(s.program.Value(w)))
	}
	return names
}
