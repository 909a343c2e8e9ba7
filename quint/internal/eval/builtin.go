package eval

import (
	"cmp"
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

type worker = store.Worker

// The built-in operators that take values alone, by their number of arguments.
var (
	nullary = map[string]func(*worker) Word{
		"Int":  func(*worker) Word { return store.Ints },
		"Nat":  func(*worker) Word { return store.Nats },
		"Bool": func(x *worker) Word { return x.Set([]Word{store.False, store.True}) },
	}
	unary = map[string]func(*worker, Word) Word{
		"not": not, "fail": not, "assert": assertion, "iuminus": (*worker).Neg,
		"head": (*worker).Head, "tail": (*worker).Tail, "length": (*worker).Length, "indices": (*worker).Indices,
		"size": (*worker).Size, "isFinite": (*worker).IsFinite, "powerset": (*worker).Powerset,
		"flatten": (*worker).Flatten, "getOnlyElement": (*worker).OnlyElement,
		"keys": (*worker).Keys, "setToMap": (*worker).SetToMap, "fieldNames": (*worker).FieldNames,
	}
	binary = map[string]func(*worker, Word, Word) Word{
		"iadd": (*worker).Add, "isub": (*worker).Sub, "imul": (*worker).Mul,
		"idiv": (*worker).Div, "imod": (*worker).Mod, "ipow": (*worker).Pow,
		"item": (*worker).Item, "nth": (*worker).Nth, "range": (*worker).Range,
		"append": (*worker).Append, "concat": (*worker).Concat, "allListsUpTo": (*worker).ListsUpTo,
		"union": (*worker).Union, "intersect": (*worker).Intersect, "exclude": (*worker).Exclude,
		"to": (*worker).Interval, "setOfMaps": (*worker).Maps,
		"get": (*worker).Get, "field": (*worker).Field, "variant": (*worker).Variant,

		"iff":      func(_ *worker, a, b Word) Word { return store.Bool(store.Truth(a) == store.Truth(b)) },
		"eq":       func(x *worker, a, b Word) Word { return store.Bool(x.Equal(a, b)) },
		"neq":      func(x *worker, a, b Word) Word { return store.Bool(!x.Equal(a, b)) },
		"ilt":      func(x *worker, a, b Word) Word { return store.Bool(x.Less(a, b)) },
		"igt":      func(x *worker, a, b Word) Word { return store.Bool(x.Less(b, a)) },
		"ilte":     func(x *worker, a, b Word) Word { return store.Bool(!x.Less(b, a)) },
		"igte":     func(x *worker, a, b Word) Word { return store.Bool(!x.Less(a, b)) },
		"contains": func(x *worker, a, b Word) Word { return store.Bool(x.Contains(a, b)) },
		"in":       func(x *worker, a, b Word) Word { return store.Bool(x.Contains(b, a)) },
		"subseteq": func(x *worker, a, b Word) Word { return store.Bool(x.Subset(a, b)) },
		"q::debug": func(_ *worker, _, b Word) Word { return b },
	}
	ternary = map[string]func(*worker, Word, Word, Word) Word{
		"replaceAt": (*worker).ReplaceAt, "slice": (*worker).Slice,
		"set": (*worker).Update, "put": (*worker).Put, "with": (*worker).With,
	}
	variadic = map[string]func(*worker, []Word) Word{
		"Set": (*worker).Set, "List": (*worker).List, "Tup": (*worker).Tuple,
		"Map": (*worker).Map, "tuples": (*worker).Product,
	}
)

func not(_ *worker, a Word) Word { return store.Bool(!store.Truth(a)) }

func assertion(_ *worker, a Word) Word {
	if !store.Truth(a) {
		store.Fail("assertion failed")
	}
	return a
}

func (c *compiler) builtin(e *ir.Expr, sc *scope) code {
	if f := c.control(e, sc); f != nil {
		return f
	}
	if f := c.iteration(e, sc); f != nil {
		return f
	}
	id, name, n := e.ID, e.Opcode, len(e.Args)
	switch {
	case nullary[e.Name] != nil:
		op := nullary[e.Name]
		return func(m *Machine) Word { return op(&m.worker) }
	case n == 1 && unary[name] != nil:
		op, a := unary[name], c.expr(&e.Args[0], sc)
		return func(m *Machine) Word {
			x := a(m)
			m.at = id
			return op(&m.worker, x)
		}
	case n == 2 && binary[name] != nil:
		return c.binary(e, sc, binary[name])
	case n == 3 && ternary[name] != nil:
		op, args := ternary[name], c.exprs(e.Args, sc)
		a, b, third := args[0], args[1], args[2]
		return func(m *Machine) Word {
			x, y, z := a(m), b(m), third(m)
			m.at = id
			return op(&m.worker, x, y, z)
		}
	case variadic[name] != nil:
		op, args := variadic[name], c.exprs(e.Args, sc)
		return func(m *Machine) Word {
			items := m.gather(args)
			m.at = id
			return op(&m.worker, items)
		}
	case name == "Rec" && n%2 == 0:
		return c.record(e, sc)
	case name == "assign":
		return failing(id, actionAsValue)
	}
	return failing(id, "the operator %s is not supported here", cmp.Or(name, e.Name))
}

func (c *compiler) binary(e *ir.Expr, sc *scope, op func(*worker, Word, Word) Word) code {
	id, a := e.ID, c.expr(&e.Args[0], sc)
	if y := c.literal(&e.Args[1]); y != 0 {
		return func(m *Machine) Word {
			x := a(m)
			m.at = id
			return op(&m.worker, x, y)
		}
	}
	b := c.expr(&e.Args[1], sc)
	return func(m *Machine) Word {
		x, y := a(m), b(m)
		m.at = id
		return op(&m.worker, x, y)
	}
}

// record compiles a record literal, whose field names are sorted now.
func (c *compiler) record(e *ir.Expr, sc *scope) code {
	var names []Word
	var values []code
	for i := 0; i < len(e.Args); i += 2 {
		if e.Args[i].Kind != "str" {
			return failing(e.ID, "a field name must be a string literal")
		}
		names = append(names, c.literal(&e.Args[i]))
		values = append(values, c.expr(&e.Args[i+1], sc))
	}
	shape := c.Set(slices.Clone(names))
	sorted := c.Elements(shape)
	places := make([]int, len(names))
	for i, name := range names {
		places[i] = 1 + slices.Index(sorted, name)
	}
	return func(m *Machine) Word {
		base := len(m.stack)
		m.stack = append(append(m.stack, shape), sorted...)
		for i, f := range values {
			w := f(m)
			m.stack[base+places[i]] = w
		}
		return m.worker.Record(m.pop(base))
	}
}
