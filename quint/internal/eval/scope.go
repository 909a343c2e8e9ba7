package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// instance is a module with its constants given. Each instance compiles its definitions afresh.
type instance struct {
	parent     *instance // where the constants' values are evaluated; nil for the main module
	decl       *ir.Decl
	namespaces []string
	children   map[string]*instance
	bindings   map[ir.ID]*binding
}

func newInstance(parent *instance, decl *ir.Decl, namespaces []string) *instance {
	return &instance{parent, decl, namespaces, map[string]*instance{}, map[ir.ID]*binding{}}
}

// scope is the local names at a point of an instance, innermost first.
type scope struct {
	instance *instance
	id       ir.ID
	binding  *binding
	outer    *scope
}

func (s *scope) with(id ir.ID, b *binding) *scope { return &scope{s.instance, id, b, s} }

func (s *scope) find(id ir.ID) *binding {
	for ; s != nil; s = s.outer {
		if s.id == id {
			return s.binding
		}
	}
	return nil
}

// binding is what a name stands for: a value, or else an operator.
type binding struct {
	code code
	uses uses
	op   *operator
	// stored says that code only reads a slot, and cannot fail.
	stored bool
}

// operator is a lambda, or an action without parameters, and is compiled where it is used.
// Operators exist only while compiling.
type operator struct {
	params []ir.Param
	body   *ir.Expr
	scope  *scope
	lambda bool
	action string // the name that entering it records, if any
	shared *function
}

// resolve returns what a name or an applied operator stands for, or nil for a built-in.
func (c *compiler) resolve(e *ir.Expr, sc *scope) *binding {
	ref, ok := c.model.Refs[e.ID]
	if !ok {
		return nil
	}
	if b := sc.find(ref.ID); b != nil {
		return b
	}
	return c.global(ref, sc.instance)
}

// enter returns the instance that a name belongs to when it is used in from.
func (c *compiler) enter(ref ir.Ref, from *instance) *instance {
	if ref.Via.Kind != "instance" {
		return from
	}
	key := fmt.Sprint(ref.Via.ID, ref.Namespaces)
	if from.children[key] == nil {
		from.children[key] = newInstance(from, c.model.Decls[ref.Via.ID], ref.Namespaces)
	}
	return from.children[key]
}

func (c *compiler) global(ref ir.Ref, from *instance) *binding {
	in := c.enter(ref, from)
	if b := in.bindings[ref.ID]; b != nil {
		return b
	}
	var b *binding
	switch d := c.model.Decls[ref.ID]; {
	case d == nil:
		b = &binding{code: failing(ref.ID, "a name has no definition"), uses: usesState}
	case d.Kind == "var":
		b = c.readVariable(d, in)
	case d.Kind == "const":
		b = c.constant(d, in)
	case d.Kind == "def":
		b = c.define(d, in)
	default:
		b = &binding{code: failing(d.ID, "%s has no value", d.Name), uses: usesState}
	}
	in.bindings[ref.ID] = b
	return b
}

// define compiles a top-level definition. A value is computed at most once in a state.
func (c *compiler) define(d *ir.Decl, in *instance) *binding {
	sc := &scope{instance: in}
	if op := c.definedOperator(d, sc); op != nil {
		return &binding{op: op}
	}
	body, u := c.track(func() code { return c.expr(d.Body, sc) })
	if u.closed() {
		return &binding{code: body, uses: u}
	}
	i := c.memos
	c.memos++
	return &binding{uses: usesState, code: func(m *Machine) Word {
		if m.memo[i] == 0 {
			before := m.label
			m.memo[i] = body(m)
			m.label = before
		}
		return m.memo[i]
	}}
}

// definedOperator returns the operator that d defines, or nil if it defines a value.
func (c *compiler) definedOperator(d *ir.Decl, sc *scope) *operator {
	op := c.operator(d.Body, sc)
	switch {
	case d.Qualifier == "action" && op == nil:
		return &operator{body: d.Body, scope: sc, action: d.Name}
	case d.Qualifier == "action":
		return op.named(d.Name)
	}
	return op
}

// operator returns the operator with parameters that e stands for, or nil.
func (c *compiler) operator(e *ir.Expr, sc *scope) *operator {
	switch e.Kind {
	case "lambda":
		return &operator{params: e.Params, body: e.Body, scope: sc, shared: new(function), lambda: true}
	case "name":
		if b := c.resolve(e, sc); b != nil && b.op != nil && b.op.lambda {
			return b.op
		}
	}
	return nil
}

func (op *operator) named(action string) *operator {
	renamed := *op
	renamed.action = action
	return &renamed
}

// constant finds the value that the nearest instance gives d.
func (c *compiler) constant(d *ir.Decl, in *instance) *binding {
	for i := in; i.parent != nil; i = i.parent {
		if e := c.override(i.decl, d); e != nil {
			return c.define(&ir.Decl{Body: e}, i.parent)
		}
	}
	// The simulator's constants are global, so a helper module that imports another without giving
	// its constants sees those of the main module's instance, if there is only one.
	var given []*ir.Expr
	for _, ref := range c.names {
		if ref.ID == d.ID && ref.Via.Kind == "instance" {
			if e := c.override(c.model.Decls[ref.Via.ID], d); e != nil {
				given = append(given, e)
			}
		}
	}
	if len(given) == 1 {
		return c.define(&ir.Decl{Body: given[0]}, c.main)
	}
	return &binding{uses: usesState, code: failing(d.ID, "the constant %s has no value; the main module must be an instance that gives it one", d.Name)}
}

func (c *compiler) override(instance, constant *ir.Decl) *ir.Expr {
	for i, pair := range instance.Overrides {
		if c.model.Refs[pair[0].ID].ID == constant.ID {
			return &instance.Overrides[i][1]
		}
	}
	return nil
}

// variable is a position in the state.
type variable struct {
	id   ir.ID
	name string
}

// variable returns the position of d in the state, which is -1 if init does not mention it.
func (c *compiler) variable(d *ir.Decl, in *instance) (index int, name string) {
	path := append([]string{d.Name}, in.namespaces...)
	slices.Reverse(path)
	v := variable{d.ID, strings.Join(path, "::")}
	index = slices.Index(c.vars, v)
	if index < 0 && !c.sealed {
		index, c.vars = len(c.vars), append(c.vars, v)
	}
	return index, v.name
}

const notInitialized = "the init action does not assign the variable %s"

func (c *compiler) readVariable(d *ir.Decl, in *instance) *binding {
	i, name := c.variable(d, in)
	if i < 0 {
		return &binding{uses: usesState, code: failing(d.ID, notInitialized, name)}
	}
	return &binding{uses: usesState, code: func(m *Machine) Word {
		w := m.state[i]
		if w == 0 {
			m.at = d.ID
			store.Fail("the variable %s is read before it has a value", name)
		}
		return w
	}}
}
