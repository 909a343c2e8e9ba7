package eval

import (
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// flow is the rest of a step. It returns once it has been through all its branches.
type flow struct {
	run      func(*Machine)
	outcomes outcomes
}

// act compiles an action, to go on with rest once for each way in which it holds. Actions that it
// calls are compiled in place, because their parameters must outlast the branches of rest.
func (c *compiler) act(e *ir.Expr, sc *scope, rest flow) flow {
	switch e.Kind {
	case "let":
		return c.actLet(e, sc, rest)
	case "name", "app":
		b := c.resolve(e, sc)
		if b == nil {
			return c.actBuiltin(e, sc, rest)
		}
		if op := b.op; op != nil && op.lambda == (e.Kind == "app") && len(op.params) == len(e.Args) {
			if op.action != "" || c.acts(e, sc) {
				return c.actCall(e, sc, op, rest)
			}
		}
	}
	return c.guard(e, sc, rest)
}

// condition compiles an expression within an action, and gives the labels that it may leave.
func (c *compiler) condition(e *ir.Expr, sc *scope) (code, []string) {
	f, u := c.track(func() code { return c.expr(e, sc) })
	return f, u.labels
}

func (c *compiler) guard(e *ir.Expr, sc *scope, rest flow) flow {
	holds, labels := c.condition(e, sc)
	next := rest.run
	return flow{outcomes: rest.outcomes.perhaps(labels), run: func(m *Machine) {
		if store.Truth(holds(m)) {
			next(m)
		}
	}}
}

func (c *compiler) actBuiltin(e *ir.Expr, sc *scope, rest flow) flow {
	switch n := len(e.Args); {
	case e.Opcode == "actionAll" || e.Opcode == "and" && c.acts(e, sc):
		for i := n - 1; i >= 0; i-- {
			rest = c.act(&e.Args[i], sc, rest)
		}
		return rest
	case e.Opcode == "actionAny":
		return c.actAny(e, sc, rest)
	case e.Opcode == "assign" && n == 2:
		return c.assign(e, sc, rest)
	case e.Opcode == "ite" && n == 3:
		cond, labels := c.condition(&e.Args[0], sc)
		yes, no := c.act(&e.Args[1], sc, rest), c.act(&e.Args[2], sc, rest)
		return flow{outcomes: yes.outcomes.or(no.outcomes).perhaps(labels), run: func(m *Machine) {
			if store.Truth(cond(m)) {
				yes.run(m)
			} else {
				no.run(m)
			}
		}}
	case e.Opcode == "matchVariant" && n%2 == 1:
		return c.actMatch(e, sc, rest)
	case isSequence(e):
		return c.sequence(e, sc, rest)
	}
	return c.guard(e, sc, rest)
}

func (c *compiler) actAny(e *ir.Expr, sc *scope, rest flow) flow {
	var all outcomes
	defer c.choosing()()
	branches := make([]flow, len(e.Args))
	for i := range e.Args {
		branches[i] = c.act(&e.Args[i], sc, rest)
		all = all.or(branches[i].outcomes)
	}
	return flow{outcomes: all.entering(""), run: func(m *Machine) {
		m.label.erase()
		erased := m.label
		for i := range branches {
			if m.only == "" || slices.Contains(branches[i].outcomes.fresh, m.only) {
				m.label = erased
				branches[i].run(m)
			}
		}
	}}
}

func (c *compiler) actMatch(e *ir.Expr, sc *scope, rest flow) flow {
	var match *matcher
	_, u := c.track(func() code {
		match = c.matcher(e, sc)
		return match.subject
	})
	var all outcomes
	branches := make([]func(*Machine), len(match.cases))
	for i := range branches {
		op := c.operator(&e.Args[2+2*i], sc)
		if op == nil || len(op.params) != 1 {
			return failingFlow(failing(e.ID, computedOperator))
		}
		var inner *scope
		match.cases[i].slot, inner = c.parameters(op)
		branch := c.entering(op.action, c.act(op.body, inner, rest))
		branches[i], all = branch.run, all.or(branch.outcomes)
	}
	return flow{outcomes: all.perhaps(u.labels), run: func(m *Machine) { branches[match.choose(m)](m) }}
}

func failingFlow(fail code) flow { return flow{run: func(m *Machine) { fail(m) }} }

func (c *compiler) assign(e *ir.Expr, sc *scope, rest flow) flow {
	ref := c.model.Refs[e.Args[0].ID]
	d := c.model.Decls[ref.ID]
	if d == nil || d.Kind != "var" {
		return failingFlow(failing(e.ID, "only a variable can be assigned"))
	}
	i, name := c.variable(d, c.enter(ref, sc.instance))
	if i < 0 {
		return failingFlow(failing(e.ID, notInitialized, name))
	}
	f, labels := c.condition(&e.Args[1], sc)
	id, next := e.ID, rest.run
	return flow{outcomes: rest.outcomes.perhaps(labels), run: func(m *Machine) {
		w := f(m)
		m.at = id
		if m.next[i] != 0 {
			store.Fail("the variable %s is assigned twice", name)
		}
		m.next[i] = m.worker.Normal(w)
		next(m)
		m.next[i] = 0
	}}
}

func (c *compiler) actLet(e *ir.Expr, sc *scope, rest flow) flow {
	if e.Def.Qualifier == "nondet" {
		return c.nondet(e, sc, rest)
	}
	inner, slot := c.let(e.Def, sc)
	var body flow
	if inner.binding.uses.lowest < 0 && c.sequences(e.Body, inner) {
		body = c.withinStage(e, inner, rest)
	} else {
		body = c.act(e.Body, inner, rest)
	}
	if slot < 0 {
		return body
	}
	return flow{outcomes: body.outcomes, run: func(m *Machine) {
		m.slots[slot] = 0
		body.run(m)
	}}
}

// entering records an action name, if there is one, before rest.
func (c *compiler) entering(action string, rest flow) flow {
	if action == "" {
		return rest
	}
	name, next := c.Str(action), rest.run
	return flow{outcomes: rest.outcomes.entering(action), run: func(m *Machine) {
		m.label.enter(name)
		next(m)
	}}
}

func (c *compiler) actCall(e *ir.Expr, sc *scope, op *operator, rest flow) flow {
	args, inner := c.arguments(e, sc, op)
	rest = c.entering(op.action, c.act(op.body, inner, rest))
	for _, arg := range slices.Backward(args) {
		switch {
		case arg.expr == nil:
			rest = c.entering(arg.action, rest)
		case c.acts(arg.expr, sc):
			rest = c.actArgument(arg, sc, rest)
		default:
			f, labels := c.condition(arg.expr, sc)
			slot, next := arg.slot, rest.run
			rest = flow{outcomes: rest.outcomes.perhaps(labels), run: func(m *Machine) {
				m.slots[slot] = f(m)
				next(m)
			}}
		}
	}
	return rest
}

// actArgument compiles an action that is passed as a boolean. The simulator takes it before the call
// and passes whether it held. When it does not hold depends on the simulator's luck, so the step must
// then be disabled.
func (c *compiler) actArgument(arg argument, sc *scope, rest flow) flow {
	taken := c.act(arg.expr, sc, flow{outcomes: rest.outcomes, run: func(m *Machine) {
		m.slots[arg.slot] = store.True
		rest.run(m)
	}})
	return flow{outcomes: taken.outcomes, run: func(m *Machine) {
		before, outer := m.label, m.disabled
		m.slots[arg.slot], m.disabled = store.False, arg.expr.ID
		rest.run(m)
		m.label, m.disabled = before, outer
		taken.run(m)
	}}
}
