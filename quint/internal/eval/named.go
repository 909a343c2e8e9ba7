package eval

import "slices"

// Named lists the [Machine.Successors] that record an action's name, which is not empty. It does not
// evaluate the branches that cannot record it, and so does not meet their errors.
func (m *Machine) Named(a *Action, state []Word, name string) ([]Transition, error) {
	m.only = name
	defer func() { m.only = "" }()
	list, err := m.Successors(a, state)
	wanted := m.worker.Str(name)
	return slices.DeleteFunc(list, func(t Transition) bool { return t.Action != wanted }), err
}
