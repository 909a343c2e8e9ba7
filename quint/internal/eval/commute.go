package eval

import (
	"bytes"
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
)

// family is a set of changes to an accumulator, any two of which commute.
type family uint8

const (
	noFamily  family = iota
	unchanged        // belongs to every family
	adds
	multiplies
	unites
	removes
	raises
	lowers
	putsElement // into a map, as the key: no two elements are the same
)

func (f family) and(g family) family {
	switch {
	case f == unchanged:
		return g
	case g == unchanged || f == g:
		return f
	}
	return noFamily
}

// families gives the family of a built-in whose first argument is the accumulator, and whether the
// second may be instead.
var families = map[string]struct {
	family    family
	symmetric bool
}{
	"iadd": {adds, true}, "isub": {adds, false}, "imul": {multiplies, true},
	"union": {unites, true}, "intersect": {removes, true}, "exclude": {removes, false},
}

// commutes reports whether the text of a fold's operator shows that no order matters, at any size.
func (c *compiler) commutes(op *operator) bool {
	if op == nil || len(op.params) != 2 {
		return false
	}
	return folder{c.model, op.params[0].ID, op.params[1].ID}.family(op.body) != noFamily
}

// folder reads the body of a fold's operator. Element is zero where it has no name.
type folder struct {
	model        *ir.Model
	acc, element ir.ID
}

func (f folder) names(e *ir.Expr, id ir.ID) bool {
	return id != 0 && e.Kind == "name" && f.model.Refs[e.ID].ID == id
}

// reads need not follow names, because family stops at a local definition that reads the accumulator.
func (f folder) reads(e ir.Expr) bool {
	return f.model.Refs[e.ID].ID == f.acc || slices.ContainsFunc(e.Args, f.reads) ||
		e.Def != nil && f.reads(*e.Def.Body) || e.Body != nil && f.reads(*e.Body)
}

func (f folder) family(e *ir.Expr) family {
	ref, defined := f.model.Refs[e.ID]
	builtin, known := families[e.Opcode]
	switch args := e.Args; {
	case f.names(e, f.acc):
		return unchanged
	case e.Kind == "let" && !f.reads(*e.Def.Body):
		return f.family(e.Body)
	case defined:
		return f.call(f.model.Decls[ref.ID], args)
	case known && len(args) == 2 && !f.reads(args[1]):
		return builtin.family.and(f.family(&args[0]))
	case builtin.symmetric && len(args) == 2 && !f.reads(args[0]):
		return builtin.family.and(f.family(&args[1]))
	case len(args) != 3:
	case e.Opcode == "put" && f.names(&args[1], f.element) && !f.reads(args[2]):
		return putsElement.and(f.family(&args[0]))
	case e.Opcode == "ite" && !f.reads(args[0]):
		return f.family(&args[1]).and(f.family(&args[2]))
	case e.Opcode == "ite":
		return f.extreme(&args[0], &args[1], &args[2])
	}
	return noFamily
}

// call follows the accumulator into a definition that gets it as one argument, and in no other.
func (f folder) call(d *ir.Decl, args []ir.Expr) family {
	i := slices.IndexFunc(args, f.reads)
	if i < 0 || slices.ContainsFunc(args[i+1:], f.reads) || d == nil || d.Kind != "def" || len(d.Body.Params) != len(args) {
		return noFamily
	}
	return f.family(&args[i]).and(folder{model: f.model, acc: d.Body.Params[i].ID}.family(d.Body.Body))
}

// extreme recognizes the larger or the smaller of the accumulator and something else.
func (f folder) extreme(cond, yes, no *ir.Expr) family {
	_, defined := f.model.Refs[cond.ID]
	if defined || !slices.Contains([]string{"igt", "igte", "ilt", "ilte"}, cond.Opcode) {
		return noFamily
	}
	larger, smaller := cond.Args[0], cond.Args[1]
	if cond.Opcode == "ilt" || cond.Opcode == "ilte" {
		larger, smaller = smaller, larger
	}
	switch {
	case f.reads(*yes) == f.reads(*no), !f.names(yes, f.acc) && !f.names(no, f.acc):
	case f.same(*yes, larger) && f.same(*no, smaller):
		return raises
	case f.same(*yes, smaller) && f.same(*no, larger):
		return lowers
	}
	return noFamily
}

// same compares two expressions of one scope, and denies any that binds a name.
func (f folder) same(a, b ir.Expr) bool {
	return a.Body == nil && a.Kind == b.Kind && a.Name == b.Name && a.Opcode == b.Opcode &&
		bytes.Equal(a.Value, b.Value) && slices.EqualFunc(a.Args, b.Args, f.same)
}
