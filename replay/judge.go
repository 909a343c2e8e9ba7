package replay

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint"
)

// DivergenceError says where a model cannot follow a run, and what it allowed there.
type DivergenceError struct {
	// Index is that of the first event that no behaviour of the model explains.
	Index int
	text  string
}

// Error names the event, and what the model allowed in its place.
func (e *DivergenceError) Error() string {
	return plain.Text(fmt.Sprintf("the model cannot follow event %d, %s", e.Index, e.text))
}

// Judge returns nil only if the model, from one of its initial states, can do as the code did.
// A [*DivergenceError] shows that it cannot. Any other error, as for an empty run, says nothing
// about the code.
func (s *Spec[S]) Judge(run []Event[S]) error {
	if len(run) == 0 {
		return errors.New("the run has no events")
	}
	_, err := s.follow(distinct(ends(s.initial)), run, true)
	return err
}

// follow returns the states that the events can lead to. If there are none, explain makes that an error.
func (s *Spec[S]) follow(states []quint.State, events []Event[S], explain bool) ([]quint.State, error) {
	for i, e := range events {
		if err := s.validate(e); err != nil {
			return nil, fmt.Errorf("event %d: %w", i, err)
		}
		next, err := s.after(states, e)
		if err != nil {
			return nil, fmt.Errorf("event %d, %s: %w", i, e, err)
		}
		if len(next) == 0 && explain {
			return nil, &DivergenceError{i, e.String() + "\n" + s.allowed(states, e)}
		}
		states = next
	}
	return states, nil
}

// allowed says what the model could do in place of an event: the same call with another result,
// or else the same action with other picks, or else other actions.
func (s *Spec[S]) allowed(states []quint.State, e Event[S]) string {
	var from, same, others, enabled []string
	for _, state := range states {
		from = append(from, s.describe(state))
		// The event itself was evaluated, and an error in another action only shortens this list.
		moves, _ := s.moves(state, Event[S]{Action: e.Action, Picks: e.Picks})
		if e.Refused && len(moves) == 0 {
			same = append(same, "the refusal -> "+s.outcome(state, e.State))
		}
		for _, m := range moves {
			same = append(same, strings.TrimSpace(value.Call(e.Action, m.Picks)+" -> "+s.outcome(m.To, e.State)))
		}
		for _, action := range slices.DeleteFunc(slices.Clone(s.actions), func(action string) bool { return action == "" }) {
			moves, _ := s.stepper.Moves(state, action)
			for _, m := range moves {
				if enabled = append(enabled, action); action == e.Action {
					others = append(others, value.Call(action, m.Picks))
				}
			}
		}
	}
	var b strings.Builder
	section(&b, "the model was in", someOf(from))
	switch {
	case len(same) > 0:
		section(&b, "it allowed", someOf(same))
	case len(others) > 0:
		section(&b, "it allowed only other picks", someOf(others))
	case len(enabled) > 0:
		section(&b, "it allowed only other actions", someOf([]string{strings.Join(sets.Sorted(enabled), ", ")}))
	default:
		b.WriteString("it allowed no step")
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// outcome is where a state differs from the code's, or else all of it.
func (s *Spec[S]) outcome(state quint.State, seen *S) string {
	var parts []string
	if seen != nil {
		differences, _ := s.comparison.differences(s.variables(state), reflect.ValueOf(seen).Elem())
		for _, d := range differences {
			parts = append(parts, fmt.Sprintf("%s = %s (code: %s)", d.Path, d.Want, d.Got))
		}
	}
	if len(parts) == 0 {
		return s.describe(state)
	}
	return strings.Join(parts, ", ")
}

func someOf(lines []string) string {
	const shown = 10
	if lines = sets.Sorted(lines); len(lines) > shown {
		lines = append(lines[:shown], fmt.Sprintf("and %d more", len(lines)-shown))
	}
	return strings.Join(lines, "\n")
}
