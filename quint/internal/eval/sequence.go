package eval

import (
	"math/big"
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// maxStages bounds the depth of the Go stack.
const maxStages = 10_000

func isSequence(e *ir.Expr) bool {
	return len(e.Args) == 2 && (e.Opcode == "then" || e.Opcode == "reps" || e.Opcode == "expect")
}

// choosing notes that a choice is being compiled, until its result is called.
func (c *compiler) choosing() func() {
	c.choices++
	return func() { c.choices-- }
}

// sequence compiles then, reps or expect. As in the simulator, all that follows one in the step reads
// the state to which it has moved on.
func (c *compiler) sequence(e *ir.Expr, sc *scope, rest flow) flow {
	s := shift{id: e.ID, inChoice: c.choices > 0}
	switch e.Opcode {
	case "then":
		second := c.act(&e.Args[1], sc, rest)
		return c.required(e, &e.Args[0], sc, flow{outcomes: second.outcomes.entering(""), run: func(m *Machine) {
			s.advance(m, second.run)
		}})
	case "expect":
		holds, _ := c.condition(&e.Args[1], sc)
		check := func(m *Machine) {
			before := m.label
			if !store.Truth(holds(m)) {
				m.at = e.Args[1].ID
				store.Fail("the condition of expect is false")
			}
			m.label = before
			rest.run(m)
		}
		return c.required(e, &e.Args[0], sc, flow{outcomes: rest.outcomes, run: func(m *Machine) { s.look(m, check) }})
	}
	return c.reps(e, sc, s, rest)
}

func (c *compiler) reps(e *ir.Expr, sc *scope, s shift, rest flow) flow {
	op := c.operator(&e.Args[1], sc)
	if op == nil || len(op.params) != 1 {
		return failingFlow(failing(e.ID, computedOperator))
	}
	times, labels := c.condition(&e.Args[0], sc)
	count, _ := c.slot()
	index, inner := c.parameters(op)
	zero, one := c.BigInt(big.NewInt(0)), c.BigInt(big.NewInt(1))
	var round flow
	again := func(m *Machine) {
		m.slots[index] = m.worker.Add(m.slots[index], one)
		round.run(m)
	}
	round = c.entering(op.action, c.required(e, op.body, inner, flow{outcomes: rest.outcomes, run: func(m *Machine) {
		if m.worker.Less(m.worker.Add(m.slots[index], one), m.slots[count]) {
			s.advance(m, again)
		} else {
			rest.run(m)
		}
	}}))
	all := round.outcomes.or(round.outcomes.entering(""))
	if n := c.literal(&e.Args[0]); n == 0 || !c.Less(zero, n) {
		all = all.or(rest.outcomes)
	}
	return flow{outcomes: all.perhaps(labels), run: func(m *Machine) {
		n := times(m)
		m.slots[count], m.slots[index] = n, zero
		if m.worker.Less(zero, n) {
			round.run(m)
		} else {
			rest.run(m)
		}
	}}
}

// required compiles a part of the sequence e that must be enabled. Only a search that leaves out no
// branch can tell, so it makes the search one.
func (c *compiler) required(e, part *ir.Expr, sc *scope, rest flow) flow {
	place, _ := c.slot() // in Machine.held, which a shift does not restore
	taken := c.act(part, sc, flow{outcomes: rest.outcomes, run: func(m *Machine) {
		m.held[m.slots[place]] = true
		rest.run(m)
	}})
	return flow{outcomes: taken.outcomes, run: func(m *Machine) {
		only, search := m.only, m.search
		if m.only = ""; search == searchRecorded {
			m.search = searchFeasible
		}
		top := len(m.held)
		m.slots[place], m.held = Word(top), append(m.held, false)
		taken.run(m)
		if !m.held[top] && m.complete() {
			m.at = part.ID
			store.Fail("%s cannot go on, because this action is disabled", e.Opcode)
		}
		m.only, m.search, m.held = only, search, m.held[:top]
	}}
}

// complete reports whether every pick so far was tried.
func (m *Machine) complete() bool { return m.search == searchAll || m.skipped == 0 }

// shift is a place at which what a step has assigned becomes the state.
type shift struct {
	id       ir.ID
	inChoice bool
}

// advance runs rest in the assigned state, with nothing assigned or recorded.
func (s shift) advance(m *Machine, rest func(*Machine)) {
	s.look(m, func(m *Machine) {
		clear(m.next)
		m.label.erase()
		rest(m)
	})
}

// look runs rest in the assigned state, and then undoes that. The slots are restored too, because
// rest may run the code of the unfinished branches again.
func (s shift) look(m *Machine, rest func(*Machine)) {
	m.at = s.id
	if m.tried++; m.tried > maxPicks {
		panic(tooManyPicks)
	}
	if m.stage++; m.stage > maxStages {
		store.Fail("a step goes through more than %d states", maxStages)
	}
	state, next, slots, finished := slices.Clone(m.state), slices.Clone(m.next), slices.Clone(m.slots), m.finished
	copy(m.state, next)
	clear(m.memo)
	rest(m)
	if s.inChoice && m.finished == finished && m.complete() {
		m.at = s.id
		store.Fail("the step is disabled after it has moved on, and Quint would try its other choices from the state in between; put the guard first")
	}
	m.stage--
	copy(m.state, state)
	copy(m.next, next)
	copy(m.slots, slots)
	clear(m.memo)
}

// withinStage compiles the body of a let whose value reads the state, and refuses that value once the
// state has moved on. The simulator computes it at its first use, in whatever branch it tried first.
func (c *compiler) withinStage(e *ir.Expr, inner *scope, rest flow) flow {
	stage, _ := c.slot()
	value, refuse := inner.binding.code, failing(e.Def.Body.ID, "%s reads the state, and is used after then, reps or expect has changed it", e.Def.Name)
	inner.binding.code = func(m *Machine) Word {
		if m.slots[stage] != Word(m.stage) {
			return refuse(m)
		}
		return value(m)
	}
	body := c.act(e.Body, inner, rest)
	return flow{outcomes: body.outcomes, run: func(m *Machine) {
		m.slots[stage] = Word(m.stage)
		body.run(m)
	}}
}
