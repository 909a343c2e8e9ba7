package store

import "math/big"

// List returns a list.
func (x *Worker) List(items []Word) Word { return x.intern(kindList, items) }

// Tuple returns a tuple.
func (x *Worker) Tuple(items []Word) Word { return x.intern(kindTuple, items) }

// ListItems returns the items of a list. The caller must not change them.
func (x *Worker) ListItems(list Word) []Word { return x.items(list, kindList) }

func (x *Worker) checkIndex(items []Word, index Word) int {
	i := x.clamp(index)
	if i < 0 || i >= len(items) {
		Fail("index %s is out of bounds for length %d", x.show(index), len(items))
	}
	return i
}

// Item is tuple._n, which counts from 1.
func (x *Worker) Item(tuple, n Word) Word {
	items := x.items(tuple, kindTuple)
	return items[x.checkIndex(items, x.Sub(n, small(1)))]
}

// Nth is list[index].
func (x *Worker) Nth(list, index Word) Word {
	items := x.ListItems(list)
	return items[x.checkIndex(items, index)]
}

// ReplaceAt is list with w at index.
func (x *Worker) ReplaceAt(list, index, w Word) Word {
	items := x.ListItems(list)
	return x.replace(kindList, items, x.checkIndex(items, index), w)
}

func (x *Worker) nonEmpty(list Word, op string) []Word {
	items := x.ListItems(list)
	if len(items) == 0 {
		Fail("%s of an empty list", op)
	}
	return items
}

// Head is the first item.
func (x *Worker) Head(list Word) Word { return x.nonEmpty(list, "head")[0] }

// Tail is all but the first item.
func (x *Worker) Tail(list Word) Word { return x.List(x.nonEmpty(list, "tail")[1:]) }

// Length is the number of items.
func (x *Worker) Length(list Word) Word { return small(len(x.ListItems(list))) }

// Indices is the set of a list's indices.
func (x *Worker) Indices(list Word) Word {
	return x.Interval(small(0), small(len(x.ListItems(list))-1))
}

// Append is list with w at its end.
func (x *Worker) Append(list, w Word) Word { return x.build(kindList, x.ListItems(list), []Word{w}) }

// Concat is a followed by b.
func (x *Worker) Concat(a, b Word) Word { return x.build(kindList, x.ListItems(a), x.ListItems(b)) }

// Slice is the items from start up to end.
func (x *Worker) Slice(list, start, end Word) Word {
	items, i, j := x.ListItems(list), x.clamp(start), x.clamp(end)
	if i < 0 || i > j || j > len(items) {
		Fail("slice(%s, %s) is out of bounds for length %d", x.show(start), x.show(end), len(items))
	}
	return x.List(items[i:j])
}

// Range lists the integers from start towards end, which it leaves out. Like the simulator's, it
// counts down if end is the smaller.
func (x *Worker) Range(start, end Word) Word {
	// The simulator computes the bounds in floating point.
	if exact := big.NewInt(1 << 53); x.big(start).CmpAbs(exact) >= 0 || x.big(end).CmpAbs(exact) >= 0 {
		Fail("overflow: a bound of range has more than 53 bits")
	}
	n, step := x.clamp(x.Sub(end, start)), 1
	if n < 0 {
		n, step = -n, -1
	}
	return x.List(x.sequence(start, step, n))
}

func (x *Worker) sequence(start Word, step, n int) []Word {
	checkSize(n)
	items := make([]Word, n)
	for i := range items {
		items[i] = x.Add(start, small(i*step))
	}
	return items
}

// ListsUpTo is the set of lists of at most length elements of set.
func (x *Worker) ListsUpTo(set, length Word) Word {
	elements := x.Elements(set)
	all := []Word{x.List(nil)}
	longest, words := all, 0
	for n := 1; n <= x.clamp(length) && len(elements) > 0; n++ {
		// Counting words too stops the few but long lists of a single element.
		words += len(longest) * len(elements) * n
		checkSize(max(len(all)+len(longest)*len(elements), words/32))
		start := len(all)
		for _, list := range longest {
			for _, e := range elements {
				all = append(all, x.Append(list, e))
			}
		}
		longest = all[start:]
	}
	return x.Set(all)
}
