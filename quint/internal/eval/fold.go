package eval

import (
	"math/rand/v2"
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

const (
	// A set of up to exactFold elements is folded in every order. That takes 1,024 applications if the
	// operator commutes, and 109,600 at worst.
	exactFold = 8
	// A larger one is folded downwards, in this many rotations at most, and in this many shuffles.
	foldRotations, foldShuffles = 32, 8

	maxKnownFolds = 1 << 14

	orderMatters store.Fault = "the result of this fold depends on the order of the set, which Quint does not promise; " +
		"fold a list instead, or accept one order with ascendingFolds in surety.yaml (--ascending-folds for explore)"
)

// foldKey is all that decides the result of a fold whose operator reads only its parameters.
type foldKey struct {
	loop       *loop
	set, start Word
}

// folding chooses how to fold a set with the operator e, which uses u.
func (c *compiler) folding(e *ir.Expr, sc *scope, u uses) func(*loop, *Machine) Word {
	switch {
	case c.ascendingFolds || c.commutes(c.operator(e, sc)):
		return (*loop).foldAscending
	case u.closed():
		return (*loop).foldOnce
	}
	return (*loop).fold
}

func (l *loop) foldAscending(m *Machine) Word {
	set, start := l.both(m)
	return l.reduce(m, start, m.worker.Elements(set))
}

func (l *loop) fold(m *Machine) Word {
	set, start := l.both(m)
	return l.foldChecked(m, start, m.worker.Elements(set))
}

func (l *loop) foldOnce(m *Machine) Word {
	set, start := l.both(m)
	key := foldKey{l, set, start}
	w := m.folds[key]
	if w == 0 {
		w = l.foldChecked(m, start, m.worker.Elements(set))
		if len(m.folds) == maxKnownFolds {
			clear(m.folds)
		}
		m.folds[key] = w
	}
	return w
}

// foldChecked folds upwards, and fails if it finds an order that gives another result.
func (l *loop) foldChecked(m *Machine, start Word, elements []Word) Word {
	up := l.reduce(m, start, elements)
	if len(elements) > exactFold {
		l.someOrders(m, start, elements, up)
	} else if len(elements) > 1 {
		o := orders{loop: l, elements: elements, want: up}
		o.visit(m, 0, start)
	}
	return up
}

func (l *loop) agree(m *Machine, got, want Word) {
	if m.at = l.id; !m.worker.Equal(got, want) {
		panic(orderMatters)
	}
}

// someOrders tries the same orders on every run. The rotations bring each element to each place.
func (l *loop) someOrders(m *Machine, start Word, elements []Word, want Word) {
	n := len(elements)
	turns := min(n, foldRotations)
	for i := 1; i < turns; i++ {
		cut := i * n / turns
		l.agree(m, l.reduce(m, l.reduce(m, start, elements[cut:]), elements[:cut]), want)
	}
	order := slices.Clone(elements)
	slices.Reverse(order)
	l.agree(m, l.reduce(m, start, order), want)
	random := rand.New(rand.NewPCG(1, 1))
	for range foldShuffles {
		random.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
		l.agree(m, l.reduce(m, start, order), want)
	}
}

// orders goes through every order of a small set. Orders that reach one accumulator by one subset
// share what follows.
type orders struct {
	loop     *loop
	elements []Word
	want     Word
	// first is the first accumulator of each subset, and the only one if the operator commutes.
	first  [1 << exactFold]Word
	others map[partialFold]bool
}

type partialFold struct {
	subset int // a bit for each element
	acc    Word
}

func (o *orders) visit(m *Machine, subset int, acc Word) {
	switch at := (partialFold{subset, acc}); {
	case subset == 1<<len(o.elements)-1:
		o.loop.agree(m, acc, o.want)
		return
	case o.first[subset] == 0:
		o.first[subset] = acc
	case o.first[subset] == acc || o.others[at]:
		return
	case o.others == nil:
		o.others = map[partialFold]bool{at: true}
	default:
		o.others[at] = true
	}
	for i, w := range o.elements {
		if subset&(1<<i) == 0 {
			o.visit(m, subset|1<<i, o.loop.apply2(m, acc, w))
		}
	}
}
