package store

import (
	"math/big"
	"slices"
)

// Interval is first.to(last).
func (x *Worker) Interval(first, last Word) Word {
	if x.Less(last, first) {
		return EmptySet
	}
	return x.intern(kindInterval, []Word{first, last})
}

// Powerset is the set of subsets.
func (x *Worker) Powerset(set Word) Word { return x.intern(kindPowerset, []Word{set}) }

// Product is the set of tuples with an element from each factor.
func (x *Worker) Product(factors []Word) Word {
	if slices.Contains(factors, EmptySet) {
		return EmptySet
	}
	return x.intern(kindProduct, factors)
}

// Maps is the set of maps from domain to values.
func (x *Worker) Maps(domain, values Word) Word {
	switch {
	case domain == EmptySet:
		return x.SortedSet([]Word{x.Map(nil)})
	case values == EmptySet:
		return EmptySet
	}
	return x.intern(kindMaps, []Word{domain, values})
}

// Size is the number of elements of a finite set, which it does not enumerate.
func (x *Worker) Size(set Word) Word {
	if !set.lazy() {
		return small(len(x.items(set, kindSet)))
	}
	switch o := x.object(set); o.kind {
	case kindInts, kindNats:
		panic(Fault("an infinite set has no size"))
	case kindInterval:
		return x.Add(x.Sub(o.items[1], o.items[0]), small(1))
	case kindPowerset:
		return x.Pow(small(2), x.Size(o.items[0]))
	case kindProduct:
		size := small(1)
		for _, factor := range o.items {
			size = x.Mul(size, x.Size(factor))
		}
		return size
	case kindMaps:
		return x.Pow(x.Size(o.items[1]), x.Size(o.items[0]))
	}
	panic(Fault("expected a set"))
}

// IsFinite is true. The simulator says so of every set, so an infinite one is refused.
func (x *Worker) IsFinite(set Word) Word {
	if x.infinite(set) {
		Fail("isFinite of an infinite set is not supported")
	}
	return True
}

func (x *Worker) infinite(set Word) bool {
	return set == Ints || set == Nats || set.lazy() && slices.ContainsFunc(x.object(set).items, x.infinite)
}

// Enumerable reports whether set is small enough for [Worker.Elements].
func (x *Worker) Enumerable(set Word) bool {
	return !set.lazy() || x.object(set).normal.Load() != 0 || x.cappedSize(set) <= MaxElements
}

// cappedSize is the size of a set, or MaxElements+1 if it cannot be enumerated.
func (x *Worker) cappedSize(set Word) int {
	const over = MaxElements + 1
	if !set.lazy() {
		return len(x.items(set, kindSet))
	}
	power := func(base, exponent int) int {
		if exponent == over {
			return over
		}
		n := 1
		for ; exponent > 0 && n < over; exponent-- {
			n *= base
		}
		return min(n, over)
	}
	switch o := x.object(set); o.kind {
	case kindInts, kindNats:
		return over
	case kindInterval:
		if span := new(big.Int).Sub(x.big(o.items[1]), x.big(o.items[0])); span.IsInt64() {
			return int(min(span.Int64(), MaxElements)) + 1
		}
		return over
	case kindPowerset:
		return power(2, x.cappedSize(o.items[0]))
	case kindProduct:
		n := 1
		for _, factor := range o.items {
			n = min(n*x.cappedSize(factor), over)
		}
		return n
	case kindMaps:
		return power(x.cappedSize(o.items[1]), x.cappedSize(o.items[0]))
	}
	panic(Fault("expected a set"))
}

// TooLarge is the fault of enumerating a set that is not [Worker.Enumerable].
const TooLarge Fault = "too large to enumerate: infinite, or more than 1048576 elements"

func checkSize(n int) {
	if n > MaxElements {
		panic(TooLarge)
	}
}

// Normal returns the normal form of w, in which every set is enumerated.
func (x *Worker) Normal(w Word) Word {
	if w.lazy() {
		return x.normalize(w)
	}
	return w
}

func (x *Worker) normalize(w Word) Word {
	o := x.object(w)
	if known := o.normal.Load(); known != 0 {
		return Word(known)
	}
	var normal Word
	if o.kind > kindSet {
		normal = x.Set(x.enumerate(w))
	} else {
		items := make([]Word, len(o.items))
		for i, item := range o.items {
			items[i] = x.Normal(item)
		}
		normal = x.intern(o.kind, items)
	}
	o.normal.Store(uint32(normal))
	return normal
}

func (x *Worker) enumerate(set Word) []Word {
	size := x.cappedSize(set)
	checkSize(size)
	switch o := x.object(set); o.kind {
	case kindInterval:
		return x.sequence(o.items[0], 1, size)
	case kindPowerset:
		subsets := append(make([]Word, 0, size), EmptySet)
		for _, e := range x.Elements(o.items[0]) {
			for _, subset := range subsets {
				subsets = append(subsets, x.build(kindSet, x.items(subset, kindSet), []Word{e}))
			}
		}
		return subsets
	case kindProduct:
		return x.combine(kindTuple, nil, o.items, size)
	default:
		keys := x.Normal(o.items[0])
		return x.combine(kindMap, []Word{keys}, slices.Repeat(o.items[1:], len(x.Elements(keys))), size)
	}
}

// combine builds the size objects whose items are prefix and then an element of each factor.
func (x *Worker) combine(k kind, prefix, factors []Word, size int) []Word {
	objects := make([]Word, size)
	items := make([]Word, len(factors))
	for n := range objects {
		rest := n
		for i, factor := range slices.Backward(factors) {
			elements := x.Elements(factor)
			items[i], rest = elements[rest%len(elements)], rest/len(elements)
		}
		objects[n] = x.build(k, prefix, items)
	}
	return objects
}
