package explore

import (
	"context"
	"slices"

	"github.com/surety/surety/quint/internal/eval"
)

// judgeStates is how many states a goroutine takes at a time.
const judgeStates = 128

// goal is a value of a boolean definition that the search looks out for.
type goal struct {
	name      string
	want      bool
	predicate *eval.Predicate // nil if the definition cannot be had
	// found is the first state in which the definition has that value.
	found int32
	// err is from the first state in which it has no value.
	err error
}

func (g goal) open() bool { return g.found == none }

func (s *search) addGoals(names []string, want bool) {
	for _, name := range names {
		g := goal{name: name, want: want, found: none}
		g.predicate, g.err = s.program.Predicate(name)
		s.goals = append(s.goals, g)
	}
}

// judge evaluates the open goals in the states that were added since the last call.
func (s *search) judge(ctx context.Context) error {
	first, end := s.judged, s.states.count
	if !slices.ContainsFunc(s.goals, goal.open) {
		return nil
	}
	parts := make([][]goal, (end-first+judgeStates-1)/judgeStates)
	s.parallel(len(parts), func(m *eval.Machine, i int) {
		goals := slices.Clone(s.goals)
		for n := first + i*judgeStates; n < min(end, first+(i+1)*judgeStates) && ctx.Err() == nil; n++ {
			for j := range goals {
				goals[j].try(m, s.states.state(int32(n)), int32(n))
			}
		}
		parts[i] = goals
	})
	if ctx.Err() != nil {
		// A part that was cut short may hide an earlier state than the one that a later part found.
		return context.Cause(ctx)
	}
	for _, part := range parts {
		for j, seen := range part {
			if g := &s.goals[j]; g.open() {
				if g.found = seen.found; g.err == nil {
					g.err = seen.err
				}
			}
		}
	}
	s.judged = end
	return nil
}

func (g *goal) try(m *eval.Machine, state []eval.Word, n int32) {
	if !g.open() || g.predicate == nil {
		return
	}
	switch holds, err := m.Holds(g.predicate, state); {
	case err == nil && holds == g.want:
		g.found = n
	case err != nil && g.err == nil:
		g.err = &StateError{state: n, err: err}
	}
}
