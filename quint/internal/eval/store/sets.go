package store

import "slices"

// Set returns the set of items, which it overwrites.
func (x *Worker) Set(items []Word) Word {
	for i, w := range items {
		items[i] = x.Normal(w)
	}
	slices.SortFunc(items, x.Compare)
	return x.intern(kindSet, slices.Compact(items))
}

// SortedSet returns the set of items that are a subsequence of some set's [Worker.Elements].
func (x *Worker) SortedSet(items []Word) Word { return x.intern(kindSet, items) }

// Elements lists a set in ascending order. The caller must not change the result.
func (x *Worker) Elements(set Word) []Word { return x.items(x.Normal(set), kindSet) }

// Union is the elements of either set.
func (x *Worker) Union(a, b Word) Word { return x.merge(a, b, true, true, true) }

// Intersect is the elements of both sets.
func (x *Worker) Intersect(a, b Word) Word { return x.merge(a, b, false, true, false) }

// Exclude is the elements of a that b lacks.
func (x *Worker) Exclude(a, b Word) Word { return x.merge(a, b, true, false, false) }

func (x *Worker) merge(a, b Word, onlyA, both, onlyB bool) Word {
	as, bs := x.Elements(a), x.Elements(b)
	out := x.buf[:0]
	for len(as) > 0 && len(bs) > 0 {
		var w Word
		var keep bool
		switch order := x.Compare(as[0], bs[0]); {
		case order < 0:
			w, keep, as = as[0], onlyA, as[1:]
		case order > 0:
			w, keep, bs = bs[0], onlyB, bs[1:]
		default:
			w, keep, as, bs = as[0], both, as[1:], bs[1:]
		}
		if keep {
			out = append(out, w)
		}
	}
	if onlyA {
		out = append(out, as...)
	}
	if onlyB {
		out = append(out, bs...)
	}
	x.buf = out
	return x.intern(kindSet, out)
}

// Flatten is the union of a set of sets.
func (x *Worker) Flatten(sets Word) Word {
	outer := x.Elements(sets)
	x.buf = x.buf[:0]
	for _, set := range outer {
		x.buf = append(x.buf, x.items(set, kindSet)...)
	}
	return x.Set(x.buf)
}

// OnlyElement is the element of a set that has exactly one.
func (x *Worker) OnlyElement(set Word) Word {
	elements := x.Elements(set)
	if len(elements) != 1 {
		Fail("getOnlyElement of a set of %d elements", len(elements))
	}
	return elements[0]
}

// Contains reports whether w is in set, which it does not enumerate.
func (x *Worker) Contains(set, w Word) bool {
	if !set.lazy() {
		return x.position(x.items(set, kindSet), x.Normal(w)) >= 0
	}
	switch o := x.object(set); o.kind {
	case kindInts:
		return x.kind(w) == kindInt
	case kindNats:
		return !x.Less(w, small(0))
	case kindInterval:
		return !x.Less(w, o.items[0]) && !x.Less(o.items[1], w)
	case kindPowerset:
		return x.Subset(w, o.items[0])
	case kindProduct:
		return slices.EqualFunc(o.items, x.items(w, kindTuple), x.Contains)
	case kindMaps:
		items := x.items(w, kindMap)
		return x.Equal(items[0], o.items[0]) && x.containsAll(o.items[1], items[1:])
	}
	panic(Fault("expected a set"))
}

func (x *Worker) containsAll(set Word, items []Word) bool {
	for _, w := range items {
		if !x.Contains(set, w) {
			return false
		}
	}
	return true
}

// Subset reports whether b contains every element of a. It never enumerates b.
func (x *Worker) Subset(a, b Word) bool {
	ka, kb := x.kind(a), x.kind(b)
	switch {
	case ka == kindInts || ka == kindNats:
		return b == a || b == Ints
	case ka == kindInterval && kb > kindSet:
		return x.containsAll(b, x.object(a).items) // b has no gaps, so the two ends decide
	case ka != kb || ka <= kindSet:
		return x.containsAll(b, x.Elements(a))
	}
	as, bs := x.object(a).items, x.object(b).items
	if ka == kindMaps {
		return x.Equal(as[0], bs[0]) && x.Subset(as[1], bs[1])
	}
	return slices.EqualFunc(as, bs, x.Subset)
}

// Admits is [Worker.Contains] for a value that may be of another type than the elements.
func (x *Worker) Admits(set, w Word) (ok bool) {
	defer func() {
		if r := recover(); r != nil {
			if _, isFault := r.(Fault); !isFault {
				panic(r)
			}
		}
	}()
	return x.Contains(set, w)
}
