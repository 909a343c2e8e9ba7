package eval

import "github.com/surety/surety/quint/internal/eval/ir"

// effect is what an expression may do besides giving a value, as a set of bits.
type effect uint8

const (
	assignsOrPicks effect = 1 << iota
	movesOn               // by then, reps or expect
)

func (c *compiler) acts(e *ir.Expr, sc *scope) bool { return c.effects(e, sc) != 0 }

func (c *compiler) sequences(e *ir.Expr, sc *scope) bool { return c.effects(e, sc)&movesOn != 0 }

// effects says what e may do: by itself, through a definition that it names, or through an operator
// that was passed into sc. A nil sc knows no such operators.
func (c *compiler) effects(e *ir.Expr, sc *scope) (all effect) {
	for i := range e.Args {
		all |= c.effects(&e.Args[i], sc)
	}
	if e.Def != nil {
		all |= c.effects(e.Def.Body, sc)
	}
	if e.Body != nil {
		all |= c.effects(e.Body, sc)
	}
	switch ref, defined := c.model.Refs[e.ID]; {
	case e.Opcode == "assign" || e.Def != nil && e.Def.Qualifier == "nondet":
		all |= assignsOrPicks
	case defined:
		all |= c.effectsOf(ref.ID, sc)
	case isSequence(e):
		all |= movesOn
	}
	return all
}

func (c *compiler) effectsOf(id ir.ID, sc *scope) effect {
	if b := sc.find(id); b != nil {
		if b.op == nil {
			return 0
		}
		return c.effects(b.op.body, b.op.scope)
	}
	all, known := c.acting[id]
	if d := c.model.Decls[id]; !known && d != nil && d.Kind == "def" {
		all = c.effects(d.Body, nil)
		c.acting[id] = all
	}
	return all
}
