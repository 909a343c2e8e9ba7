package eval

import (
	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// control compiles the operators that leave some arguments unevaluated, and returns nil for others.
func (c *compiler) control(e *ir.Expr, sc *scope) code {
	switch n := len(e.Args); {
	case e.Opcode == "and" || e.Opcode == "actionAll":
		return until(store.False, c.exprs(e.Args, sc))
	case e.Opcode == "or":
		return until(store.True, c.exprs(e.Args, sc))
	case e.Opcode == "actionAny":
		return c.anyOfValues(e, sc)
	case e.Opcode == "implies" && n == 2:
		a, b := c.expr(&e.Args[0], sc), c.expr(&e.Args[1], sc)
		return func(m *Machine) Word {
			if store.Truth(a(m)) {
				return b(m)
			}
			return store.True
		}
	case e.Opcode == "ite" && n == 3:
		args := c.exprs(e.Args, sc)
		cond, yes, no := args[0], args[1], args[2]
		return func(m *Machine) Word {
			if store.Truth(cond(m)) {
				return yes(m)
			}
			return no(m)
		}
	case e.Opcode == "matchVariant" && n%2 == 1:
		match := c.matcher(e, sc)
		bodies := make([]code, len(match.cases))
		for i := range bodies {
			match.cases[i].slot, bodies[i] = c.callback(&e.Args[2+2*i], sc, 1)
		}
		return func(m *Machine) Word { return bodies[match.choose(m)](m) }
	}
	return nil
}

// until evaluates args in order until one is the boolean stop.
func until(stop Word, args []code) code {
	decisive := store.Truth(stop)
	otherwise := store.Bool(!decisive)
	return func(m *Machine) Word {
		for _, arg := range args {
			if store.Truth(arg(m)) == decisive {
				return stop
			}
		}
		return otherwise
	}
}

// anyOfValues compiles an `any` within a condition. The simulator may start at any alternative, so
// all are evaluated for their errors. The first that holds leaves its label.
func (c *compiler) anyOfValues(e *ir.Expr, sc *scope) code {
	c.use(uses{lowest: -1, labels: []string{""}})
	args := c.exprs(e.Args, sc)
	return func(m *Machine) Word {
		after, holds := m.label, false
		for _, arg := range args {
			m.label.erase()
			if store.Truth(arg(m)) && !holds {
				after, holds = m.label, true
			}
		}
		m.label = after
		return store.Bool(holds)
	}
}

// matcher is the part of a match that chooses the case.
type matcher struct {
	id      ir.ID
	subject code
	cases   []matchCase
}

type matchCase struct {
	tag  Word // zero for the wildcard
	slot int  // takes the payload
}

// matcher compiles the subject and the tags. The caller fills in the slots.
func (c *compiler) matcher(e *ir.Expr, sc *scope) *matcher {
	match := &matcher{id: e.ID, subject: c.expr(&e.Args[0], sc)}
	for i := 1; i < len(e.Args); i += 2 {
		tag := c.literal(&e.Args[i])
		switch tag {
		case 0:
			match.subject = failing(e.ID, "the tag of a case must be a string literal")
		case c.Str("_"):
			tag = 0
		}
		match.cases = append(match.cases, matchCase{tag: tag})
	}
	return match
}

func (match *matcher) choose(m *Machine) int {
	subject := match.subject(m)
	m.at = match.id
	tag, payload := m.worker.Open(subject)
	for i, c := range match.cases {
		if c.tag == tag || c.tag == 0 {
			m.slots[c.slot] = payload
			return i
		}
	}
	panic(store.Fault("no case matches " + m.worker.Export(tag).String()))
}
