package eval

import (
	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// maxPicks bounds the work of one call, which nested picks could make endless.
const (
	maxPicks                 = 1 << 26
	tooManyPicks store.Fault = "more than 67108864 picks were tried from one state"
)

// search says which elements a nondet tries.
type search uint8

const (
	searchAll      search = iota
	searchRecorded        // only the pick that Machine.wanted records under its name
	searchFeasible        // all, or only the recorded one if the set is too large
)

// choice is a nondet.
type choice struct {
	id   ir.ID
	name Word
	slot int
	set  code
	body func(*Machine)
}

func (c *compiler) nondet(e *ir.Expr, sc *scope, rest flow) flow {
	pick := e.Def.Body
	if pick.Opcode != "oneOf" || len(pick.Args) != 1 {
		return failingFlow(failing(pick.ID, "the operator %s is not supported here", pick.Opcode))
	}
	set, labels := c.condition(&pick.Args[0], sc)
	defer c.choosing()()
	slot, b := c.slot()
	name, next := c.Str(e.Def.Name), rest.run
	body := c.act(e.Body, sc.with(e.Def.ID, b), flow{outcomes: rest.outcomes, run: func(m *Machine) {
		m.picks = append(m.picks[:m.label.to], store.Pair{Key: name, Value: m.slots[slot]})
		m.label.to++
		next(m)
	}})
	ch := &choice{id: pick.ID, name: name, slot: slot, set: set, body: body.run}
	return flow{outcomes: body.outcomes.perhaps(labels), run: ch.run}
}

func (ch *choice) run(m *Machine) {
	set := ch.set(m)
	m.at = ch.id
	if m.search == searchRecorded || m.search == searchFeasible && !m.worker.Enumerable(set) {
		ch.runRecorded(m, set)
		return
	}
	elements := m.worker.Elements(set)
	if m.tried += len(elements); m.tried > maxPicks {
		panic(tooManyPicks)
	}
	before := m.label
	for _, w := range elements {
		m.label, m.slots[ch.slot] = before, w
		ch.body(m)
	}
}

func (ch *choice) runRecorded(m *Machine, set Word) {
	if m.search == searchFeasible {
		m.skipped = ch.id
	}
	if w := m.worker.Lookup(m.wanted.Picks, ch.name); w != 0 && m.worker.Admits(set, w) {
		m.slots[ch.slot] = w
		ch.body(m)
	}
}
