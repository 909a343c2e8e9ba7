package eval

import "github.com/surety/surety/quint/internal/eval/ir"

// function is an operator's body, compiled once for all the calls that pass it only values.
type function struct {
	first int // the slot of the first parameter; the others follow
	body  code
	uses  uses
}

func (c *compiler) function(op *operator) *function {
	f := op.shared
	if f.body == nil {
		f.body, f.uses = c.track(func() code {
			var inner *scope
			f.first, inner = c.parameters(op)
			return c.expr(op.body, inner)
		})
	}
	c.use(f.uses)
	return f
}

// parameters gives op's parameters consecutive slots.
func (c *compiler) parameters(op *operator) (first int, inner *scope) {
	first, inner = c.slots, op.scope
	for _, p := range op.params {
		_, b := c.slot()
		inner = inner.with(p.ID, b)
	}
	return first, inner
}

// callback compiles an operator that a built-in applies to arity values.
func (c *compiler) callback(e *ir.Expr, sc *scope, arity int) (first int, body code) {
	op := c.operator(e, sc)
	if op == nil || len(op.params) != arity {
		first = c.slots
		c.slots += arity
		return first, failing(e.ID, computedOperator)
	}
	f := c.function(op)
	return f.first, c.recording(op.action, f.body)
}

// recording makes body record an action name, if there is one.
func (c *compiler) recording(action string, body code) code {
	if action == "" {
		return body
	}
	c.use(uses{lowest: -1, labels: []string{action}})
	name := c.Str(action)
	return func(m *Machine) Word {
		m.label.enter(name)
		return body(m)
	}
}

// argument is one argument of a call that is compiled in place.
type argument struct {
	expr *ir.Expr // nil if there is nothing to compute
	slot int
	// action is recorded by passing a named action as an operator. Calling it then records nothing.
	action string
}

// arguments binds op's parameters for one call. Operators are passed now; values get slots.
func (c *compiler) arguments(e *ir.Expr, sc *scope, op *operator) (args []argument, inner *scope) {
	inner = op.scope
	for i, p := range op.params {
		arg := &e.Args[i]
		if passed := c.operator(arg, sc); passed != nil {
			inner = inner.with(p.ID, &binding{op: passed.named("")})
			args = append(args, argument{action: passed.action})
			continue
		}
		if b := c.alias(arg, sc); b != nil {
			inner = inner.with(p.ID, b)
			continue
		}
		slot, b := c.slot()
		inner = inner.with(p.ID, b)
		args = append(args, argument{expr: arg, slot: slot})
	}
	return args, inner
}

// alias returns a binding that can stand for an argument without computing it first, or nil.
func (c *compiler) alias(e *ir.Expr, sc *scope) *binding {
	if c.literal(e) != 0 {
		return &binding{code: c.expr(e, sc), uses: usesNothing}
	}
	if e.Kind == "name" {
		if b := c.resolve(e, sc); b != nil && b.stored {
			return b
		}
	}
	return nil
}

func wrongArity(e *ir.Expr) code {
	return failing(e.ID, "%s does not take %d arguments", e.Opcode, len(e.Args))
}

// call compiles the use of a defined operator. As in the simulator, arguments are computed first.
func (c *compiler) call(e *ir.Expr, sc *scope, op *operator) code {
	if len(e.Args) != len(op.params) {
		return wrongArity(e)
	}
	if !op.lambda || c.passesOperator(e, sc) {
		return c.inline(e, sc, op)
	}
	args := c.exprs(e.Args, sc)
	f := c.function(op)
	first, body := f.first, c.recording(op.action, f.body)
	// An argument may call the same function, so no parameter is stored until all are computed.
	switch len(args) {
	case 1:
		a := args[0]
		return func(m *Machine) Word {
			m.slots[first] = a(m)
			return body(m)
		}
	case 2:
		a, b := args[0], args[1]
		return func(m *Machine) Word {
			x, y := a(m), b(m)
			m.slots[first], m.slots[first+1] = x, y
			return body(m)
		}
	}
	return func(m *Machine) Word {
		copy(m.slots[first:], m.gather(args))
		return body(m)
	}
}

func (c *compiler) passesOperator(e *ir.Expr, sc *scope) bool {
	for i := range e.Args {
		if c.operator(&e.Args[i], sc) != nil {
			return true
		}
	}
	return false
}

func (c *compiler) inline(e *ir.Expr, sc *scope, op *operator) code {
	args, inner := c.arguments(e, sc, op)
	f := c.recording(op.action, c.expr(op.body, inner))
	for i := len(args) - 1; i >= 0; i-- {
		if args[i].expr == nil {
			f = c.recording(args[i].action, f)
			continue
		}
		slot, arg, rest := args[i].slot, c.expr(args[i].expr, sc), f
		f = func(m *Machine) Word {
			m.slots[slot] = arg(m)
			return rest(m)
		}
	}
	return f
}
