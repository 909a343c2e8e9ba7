package eval

import "github.com/surety/surety/quint/internal/eval/ir"

// acts reports whether e may assign or pick: by itself, through a definition that it names, or
// through an operator that was passed into sc. A nil sc knows no such operators.
func (c *compiler) acts(e *ir.Expr, sc *scope) bool {
	if e.Opcode == "assign" || e.Def != nil && (e.Def.Qualifier == "nondet" || c.acts(e.Def.Body, sc)) {
		return true
	}
	for i := range e.Args {
		if c.acts(&e.Args[i], sc) {
			return true
		}
	}
	if e.Body != nil {
		return c.acts(e.Body, sc)
	}
	ref, ok := c.model.Refs[e.ID]
	if !ok {
		return false
	}
	if b := sc.find(ref.ID); b != nil {
		return b.op != nil && c.acts(b.op.body, b.op.scope)
	}
	acts, known := c.acting[ref.ID]
	if d := c.model.Decls[ref.ID]; !known && d != nil && d.Kind == "def" {
		acts = c.acts(d.Body, nil)
		c.acting[ref.ID] = acts
	}
	return acts
}
