package replay

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint"
)

// Picks gives Go values to a model's nondets, by name. They map to Quint's as a state does.
type Picks map[string]any

// Event is one step of the code, and as much as is known of it. What it leaves open, the model
// may choose, and later events narrow that choice.
type Event[S any] struct {
	// Action is named as for a [Driver]. It is empty for a look at the state, which takes no step.
	Action string
	// Picks holds some or all of the step's picks.
	Picks Picks
	// State is the code's state afterwards, if that was seen.
	State *S
	// Fits, if set, says whether a step of the model explains the code's answer. It must be pure.
	Fits func(before, after S) bool
	// Refused says that the code turned the call down. The model must then have no step with this
	// action and these picks that Fits, and its state stays as it is.
	Refused bool
	// Note is shown with the event, and is the place for the answer that Fits looks for.
	Note string
}

// String gives the event as a call.
func (e Event[S]) String() string {
	text := e.Action
	if text == "" {
		text = "a look"
	}
	var picks []string
	for _, name := range slices.Sorted(maps.Keys(e.Picks)) {
		format := "%s = %+v"
		if _, isText := e.Picks[name].(string); isText {
			format = "%s = %q"
		}
		picks = append(picks, fmt.Sprintf(format, name, e.Picks[name]))
	}
	if len(picks) > 0 {
		text += "(" + strings.Join(picks, ", ") + ")"
	}
	if e.Refused {
		text += ", refused"
	}
	if e.State != nil {
		text += fmt.Sprintf(" -> %+v", *e.State)
	}
	if e.Note != "" {
		text += ": " + e.Note
	}
	return text
}

// validate keeps a misspelt action from being taken for one that the model disables.
func (s *Spec[S]) validate(e Event[S]) error {
	switch {
	case e.Action != "" && !slices.Contains(s.actions, e.Action):
		return fmt.Errorf("the model's step has no action %q, only %q", e.Action, s.actions)
	case e.Action == "" && (e.Refused || len(e.Picks) > 0 || e.State == nil && e.Fits == nil):
		return errors.New("an event with no Action is a look: it needs State or Fits, and has no picks or refusal")
	}
	for name, given := range e.Picks {
		if given == nil {
			return fmt.Errorf("pick %q has no value: leave it out, or give a nil pointer for None", name)
		}
	}
	return nil
}

// moves lists the model's steps that have the event's action and picks, and that it Fits.
func (s *Spec[S]) moves(from quint.State, e Event[S]) (moves []quint.Move, err error) {
	moves = []quint.Move{{To: from}}
	if e.Action != "" {
		if moves, err = s.stepper.Moves(from, e.Action); err != nil {
			return nil, err
		}
	}
	for name := range e.Picks {
		if len(moves) > 0 && !slices.ContainsFunc(moves, func(m quint.Move) bool { _, ok := m.Picks[name]; return ok }) {
			return nil, fmt.Errorf("%s records no pick %q, only %q", e.Action, name, slices.Sorted(maps.Keys(moves[0].Picks)))
		}
	}
	moves, err = keep(moves, e.Picks.admit)
	if err != nil || e.Fits == nil || len(moves) == 0 {
		return moves, err
	}
	before, err := s.decode(from)
	if err != nil {
		return nil, err
	}
	return keep(moves, func(m quint.Move) (bool, error) {
		after, err := s.decode(m.To)
		return err == nil && e.Fits(before, after), err
	})
}

// admit compares every pick, so that one of the wrong type is an error whatever the others are.
func (p Picks) admit(m quint.Move) (bool, error) {
	all := true
	for name, given := range p {
		picked, recorded := m.Picks[name]
		if !recorded {
			all = false
			continue
		}
		differences, err := value.Diff(picked, reflect.ValueOf(given))
		if err != nil {
			return false, fmt.Errorf("pick %q: %w", name, err)
		}
		all = all && len(differences) == 0
	}
	return all, nil
}

// after returns the distinct states that the model can be in once the event has happened.
func (s *Spec[S]) after(states []quint.State, e Event[S]) ([]quint.State, error) {
	var next []quint.State
	for _, from := range states {
		moves, err := s.moves(from, e)
		switch {
		case err != nil:
			return nil, err
		case !e.Refused:
			next = append(next, ends(moves)...)
		case len(moves) == 0:
			next = append(next, from)
		}
	}
	return keep(distinct(next), func(state quint.State) (bool, error) {
		if e.State == nil {
			return true, nil
		}
		differences, err := s.comparison.differences(s.variables(state), reflect.ValueOf(e.State).Elem())
		return len(differences) == 0, err
	})
}

func ends(moves []quint.Move) []quint.State {
	states := make([]quint.State, len(moves))
	for i, m := range moves {
		states[i] = m.To
	}
	return states
}

// distinct keeps the order, which unlike that of the states themselves is the same on every run.
func distinct(states []quint.State) []quint.State {
	seen := map[quint.State]bool{}
	return slices.DeleteFunc(states, func(state quint.State) bool {
		repeated := seen[state]
		seen[state] = true
		return repeated
	})
}

func keep[T any](items []T, wanted func(T) (bool, error)) (kept []T, err error) {
	for _, item := range items {
		if ok, err := wanted(item); err != nil {
			return nil, err
		} else if ok {
			kept = append(kept, item)
		}
	}
	return kept, nil
}
