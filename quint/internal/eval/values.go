package eval

import (
	"fmt"
	"maps"
	"slices"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval/store"
)

// State gives each variable its value, under the name that it has in Quint's traces.
type State = map[string]value.Value

// Step is one way for an action to be taken.
type Step struct {
	Action string
	// Picks holds the picks that Quint records as Some, unwrapped.
	Picks map[string]value.Value
	Next  State
}

// Holds evaluates the named boolean definition in s.
func (p *Program) Holds(name string, s State) (bool, error) {
	pred, err := p.Predicate(name)
	if err != nil {
		return false, err
	}
	m := p.machines.Get().(*Machine)
	defer p.machines.Put(m)
	state, err := m.Import(s)
	if err != nil {
		return false, err
	}
	return m.Holds(pred, state)
}

// Initial lists the distinct ways to take the init action.
func (p *Program) Initial() ([]Step, error) {
	m := p.machines.Get().(*Machine)
	defer p.machines.Put(m)
	return m.steps(p.init, nil)
}

// Successors lists the distinct ways to take step from s.
func (p *Program) Successors(step string, s State) ([]Step, error) {
	a, err := p.Action(step)
	if err != nil {
		return nil, err
	}
	m := p.machines.Get().(*Machine)
	defer p.machines.Put(m)
	state, err := m.Import(s)
	if err != nil {
		return nil, err
	}
	return m.steps(a, state)
}

// AllowsInitial reports whether to is among [Program.Initial].
func (p *Program) AllowsInitial(to Step) (bool, error) {
	m := p.machines.Get().(*Machine)
	defer p.machines.Put(m)
	t, err := m.ImportStep(to)
	if err != nil {
		return false, err
	}
	return m.Allows(p.init, nil, t)
}

// Allows reports whether to is among the successors of s. See [Machine.Allows].
func (p *Program) Allows(step string, s State, to Step) (bool, error) {
	return p.ask((*Machine).Allows, step, s, to)
}

// Leads reports whether step gets from s to the state of to, by whatever name. See [Machine.Leads].
func (p *Program) Leads(step string, s State, to Step) (bool, error) {
	return p.ask((*Machine).Leads, step, s, to)
}

func (p *Program) ask(question func(*Machine, *Action, []Word, Transition) (bool, error), step string, s State, to Step) (bool, error) {
	a, err := p.Action(step)
	if err != nil {
		return false, err
	}
	m := p.machines.Get().(*Machine)
	defer p.machines.Put(m)
	state, err := m.Import(s)
	if err != nil {
		return false, err
	}
	t, err := m.ImportStep(to)
	if err != nil {
		return false, err
	}
	return question(m, a, state, t)
}

func (m *Machine) steps(a *Action, state []Word) ([]Step, error) {
	transitions, err := m.Successors(a, state)
	if err != nil {
		return nil, err
	}
	steps := make([]Step, len(transitions))
	for i, t := range transitions {
		steps[i] = m.program.ExportStep(t)
	}
	return steps, nil
}

// Import returns the words of a state, which must have exactly the program's variables.
func (m *Machine) Import(s State) (state []Word, err error) {
	defer m.catch(&err)
	m.at = 0
	vars := m.program.vars
	words := make([]Word, len(vars))
	for i, name := range vars {
		v, ok := s[name]
		if !ok {
			return nil, &Error{Message: fmt.Sprintf("the variable %s is not assigned in this state", name)}
		}
		words[i] = m.worker.Import(v)
	}
	if len(s) != len(vars) {
		extra := slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return slices.Contains(vars, name) })
		return nil, &Error{Message: fmt.Sprintf(notInitialized, value.QuoteName(extra[0]))}
	}
	return words, nil
}

// ImportStep returns the words of a step.
func (m *Machine) ImportStep(s Step) (t Transition, err error) {
	defer m.catch(&err)
	next, err := m.Import(s.Next)
	if err != nil {
		return Transition{}, err
	}
	picks := make([]store.Pair, 0, len(s.Picks))
	for name, v := range s.Picks {
		picks = append(picks, store.Pair{Key: m.worker.Str(name), Value: m.worker.Import(v)})
	}
	return Transition{Action: m.worker.Str(s.Action), Picks: m.worker.RecordOf(picks), Next: next}, nil
}

// Value returns the value of a word of a state or a transition.
func (p *Program) Value(w Word) value.Value { return p.store.Export(w) }

// Export returns the values of a state.
func (p *Program) Export(state []Word) State {
	s := make(State, len(state))
	for i, w := range state {
		s[p.vars[i]] = p.Value(w)
	}
	return s
}

// ExportStep returns the values of a transition.
func (p *Program) ExportStep(t Transition) Step {
	picks := map[string]value.Value{}
	for _, f := range value.Fields(p.Value(t.Picks)) {
		picks[f.Name] = f.Value
	}
	return Step{Action: p.store.Text(t.Action), Picks: picks, Next: p.Export(t.Next)}
}
