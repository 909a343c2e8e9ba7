package eval

import (
	"fmt"
	"math"
	"math/big"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// code computes the value of an expression.
type code func(*Machine) Word

// compiler turns expressions into closures. Quint has no recursion, so every parameter and local
// name can have a slot of its own in the machine, and there are no frames.
type compiler struct {
	store.Worker
	model *ir.Model
	names map[string]ir.Ref
	main  *instance

	ascendingFolds bool

	vars   []variable
	sealed bool // init is compiled, so vars is complete
	slots  int
	memos  int
	uses   uses             // of the expression being compiled
	acting map[ir.ID]effect // of each definition
	// choices counts the any and nondet around the action being compiled.
	choices int
}

// uses is what an expression depends on and does.
type uses struct {
	// lowest is the lowest slot that it reads without binding it, -1 if it reads the state or
	// changes the label. Slots are handed out upwards, so an inner name never has the lower one.
	lowest int
	// labels holds the action names that it may record, and "" if it may erase the label.
	labels []string
}

var (
	usesNothing = uses{lowest: math.MaxInt}
	usesState   = uses{lowest: -1}
)

func (u uses) closed() bool { return u.lowest == usesNothing.lowest }

func (c *compiler) use(u uses) {
	c.uses = uses{min(c.uses.lowest, u.lowest), union(c.uses.labels, u.labels)}
}

// track returns what build compiles and what that uses, which it keeps from the enclosing expression.
func (c *compiler) track(build func() code) (code, uses) {
	outer, first := c.uses, c.slots
	c.uses = usesNothing
	f := build()
	u := c.uses
	c.uses = outer
	if u.lowest >= first {
		u = usesNothing
	}
	return f, u
}

// slot makes a name for a value that is stored before it is read.
func (c *compiler) slot() (int, *binding) {
	i := c.slots
	c.slots++
	return i, &binding{uses: uses{lowest: i}, stored: true, code: func(m *Machine) Word { return m.slots[i] }}
}

// expr compiles an expression that assigns nothing.
func (c *compiler) expr(e *ir.Expr, sc *scope) code {
	if w := c.literal(e); w != 0 {
		return func(*Machine) Word { return w }
	}
	f, u := c.track(func() code { return c.compound(e, sc) })
	c.use(u)
	if !u.closed() {
		return f
	}
	// A constant is computed when it is first needed, since it may fail or be costly in a branch
	// that is never taken.
	var cell atomic.Uint32
	return func(m *Machine) Word {
		w := Word(cell.Load())
		if w == 0 {
			w = f(m)
			cell.Store(uint32(w))
		}
		return w
	}
}

func (c *compiler) exprs(es []ir.Expr, sc *scope) []code {
	fs := make([]code, len(es))
	for i := range es {
		fs[i] = c.expr(&es[i], sc)
	}
	return fs
}

// literal returns the value of a literal, and zero for anything else.
func (c *compiler) literal(e *ir.Expr) Word {
	switch e.Kind {
	case "bool":
		return store.Bool(e.Value.Kind() == 't')
	case "int":
		if n, ok := new(big.Int).SetString(string(e.Value), 10); ok && n.BitLen() <= store.MaxBits {
			return c.BigInt(n)
		}
	case "str":
		var text string
		if json.Unmarshal(e.Value, &text) == nil {
			return c.Str(text)
		}
	}
	return 0
}

func (c *compiler) compound(e *ir.Expr, sc *scope) code {
	switch e.Kind {
	case "name", "app":
		b := c.resolve(e, sc)
		switch {
		case b == nil:
			return c.builtin(e, sc)
		case b.op != nil && b.op.lambda == (e.Kind == "app"):
			return c.call(e, sc, b.op)
		case b.op == nil && len(e.Args) == 0:
			c.use(b.uses)
			return b.code
		}
		return failing(e.ID, computedOperator)
	case "lambda":
		return failing(e.ID, computedOperator)
	case "let":
		if e.Def.Qualifier == "nondet" {
			return failing(e.ID, actionAsValue)
		}
		inner, slot := c.let(e.Def, sc)
		body := c.expr(e.Body, inner)
		if slot < 0 {
			return body
		}
		return func(m *Machine) Word {
			m.slots[slot] = 0
			return body(m)
		}
	case "int":
		return failing(e.ID, "overflow: an integer has more than %d bits", store.MaxBits)
	}
	return failing(e.ID, "an expression of the kind %q is not supported", e.Kind)
}

// let binds a local definition. Its value is computed when it is first needed and kept in slot,
// which must be cleared on entering the let, unless it is -1.
func (c *compiler) let(d *ir.Decl, sc *scope) (inner *scope, slot int) {
	if op := c.definedOperator(d, sc); op != nil {
		return sc.with(d.ID, &binding{op: op}), -1
	}
	f, u := c.track(func() code { return c.expr(d.Body, sc) })
	// What changes the label must do so in every branch that uses it, not just the first.
	if u.closed() || len(u.labels) > 0 {
		return sc.with(d.ID, &binding{code: f, uses: u}), -1
	}
	slot, _ = c.slot()
	return sc.with(d.ID, &binding{uses: u, code: func(m *Machine) Word {
		if m.slots[slot] == 0 {
			m.slots[slot] = f(m)
		}
		return m.slots[slot]
	}}), slot
}

const (
	computedOperator = "an operator that is computed or stored is not supported; name it, or write a lambda where it is passed"
	actionAsValue    = "an action that is used as a value or a condition is not supported"
)

// failing is code that fails when it is reached, and no sooner.
func failing(at ir.ID, format string, args ...any) code {
	fault := store.Fault(fmt.Sprintf(format, args...))
	return func(m *Machine) Word {
		m.at = at
		panic(fault)
	}
}
