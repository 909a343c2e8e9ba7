package eval

import (
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// loop is a built-in that applies an operator, its last argument, to the parts of its first.
type loop struct {
	id   ir.ID
	args []code
	slot int // of the operator's first parameter
	body code
}

// loops gives each such built-in its number of arguments and that of its operator's parameters.
var loops = map[string]struct {
	args, params int
	run          func(*loop, *Machine) Word
}{
	"forall": {2, 1, (*loop).forall}, "exists": {2, 1, (*loop).exists},
	"filter": {2, 1, (*loop).filter}, "select": {2, 1, (*loop).selectItems},
	"map": {2, 1, (*loop).image}, "mapBy": {2, 1, (*loop).mapBy}, "setBy": {3, 1, (*loop).setBy},
	"fold": {3, 2, (*loop).fold}, "foldl": {3, 2, (*loop).foldl}, "foldr": {3, 2, (*loop).foldr},
}

// iteration compiles a loop, and returns nil for any other built-in.
func (c *compiler) iteration(e *ir.Expr, sc *scope) code {
	spec, ok := loops[e.Opcode]
	if !ok || len(e.Args) != spec.args {
		return nil
	}
	last := spec.args - 1
	l := &loop{id: e.ID, args: c.exprs(e.Args[:last], sc)}
	_, u := c.track(func() code {
		l.slot, l.body = c.callback(&e.Args[last], sc, spec.params)
		return l.body
	})
	c.use(u)
	if e.Opcode == "fold" {
		spec.run = c.folding(&e.Args[last], sc, u)
	}
	return func(m *Machine) Word { return spec.run(l, m) }
}

func (l *loop) apply(m *Machine, w Word) Word {
	m.slots[l.slot] = w
	return l.body(m)
}

func (l *loop) apply2(m *Machine, a, b Word) Word {
	m.slots[l.slot], m.slots[l.slot+1] = a, b
	return l.body(m)
}

// subject evaluates the first argument.
func (l *loop) subject(m *Machine) Word {
	w := l.args[0](m)
	m.at = l.id
	return w
}

// count does not stop early: the simulator does not, so an error at any element is an error.
func (l *loop) count(m *Machine) (holding, all int) {
	elements := m.worker.Elements(l.subject(m))
	for _, w := range elements {
		if store.Truth(l.apply(m, w)) {
			holding++
		}
	}
	return holding, len(elements)
}

func (l *loop) forall(m *Machine) Word {
	holding, all := l.count(m)
	return store.Bool(holding == all)
}

func (l *loop) exists(m *Machine) Word {
	holding, _ := l.count(m)
	return store.Bool(holding > 0)
}

func (l *loop) keep(m *Machine, items []Word) []Word {
	base := len(m.stack)
	for _, w := range items {
		if store.Truth(l.apply(m, w)) {
			m.stack = append(m.stack, w)
		}
	}
	return m.pop(base)
}

func (l *loop) filter(m *Machine) Word {
	return m.worker.SortedSet(l.keep(m, m.worker.Elements(l.subject(m))))
}

func (l *loop) selectItems(m *Machine) Word {
	return m.worker.List(l.keep(m, m.worker.ListItems(l.subject(m))))
}

// results returns the subject's normal form, and then the operator's result for each element.
func (l *loop) results(m *Machine) []Word {
	set, base := m.worker.Normal(l.subject(m)), len(m.stack)
	m.stack = append(m.stack, set)
	for _, w := range m.worker.Elements(set) {
		w = l.apply(m, w)
		m.stack = append(m.stack, w)
	}
	m.at = l.id
	return m.pop(base)
}

func (l *loop) image(m *Machine) Word { return m.worker.Set(l.results(m)[1:]) }
func (l *loop) mapBy(m *Machine) Word { return m.worker.MapOver(l.results(m)) }

// both evaluates the first two arguments.
func (l *loop) both(m *Machine) (a, b Word) {
	a, b = l.args[0](m), l.args[1](m)
	m.at = l.id
	return a, b
}

func (l *loop) setBy(m *Machine) Word {
	table, key := l.both(m)
	return m.worker.Update(table, key, l.apply(m, m.worker.Get(table, key)))
}

func (l *loop) reduce(m *Machine, acc Word, items []Word) Word {
	for _, w := range items {
		acc = l.apply2(m, acc, w)
	}
	return acc
}

func (l *loop) foldl(m *Machine) Word {
	list, acc := l.both(m)
	return l.reduce(m, acc, m.worker.ListItems(list))
}

func (l *loop) foldr(m *Machine) Word {
	list, acc := l.both(m)
	for _, w := range slices.Backward(m.worker.ListItems(list)) {
		acc = l.apply2(m, w, acc)
	}
	return acc
}
