package store

import "cmp"

// Compare is a total order on values in normal form, the same in every store.
func (s *Store) Compare(a, b Word) int {
	switch {
	case a == b:
		return 0
	case (a & b).isInt():
		return cmp.Compare(int32(a), int32(b))
	}
	ka, kb := s.kind(a), s.kind(b)
	switch {
	case ka != kb:
		return cmp.Compare(ka, kb)
	case ka == kindInt:
		return s.big(a).Cmp(s.big(b))
	}
	as, bs := s.object(a).items, s.object(b).items
	for i := range min(len(as), len(bs)) {
		if as[i] != bs[i] {
			return s.Compare(as[i], bs[i])
		}
	}
	return cmp.Compare(len(as), len(bs))
}

// Equal is a == b.
func (x *Worker) Equal(a, b Word) bool {
	return a == b || (a.lazy() || b.lazy()) && x.equalLazy(a, b)
}

func (x *Worker) equalLazy(a, b Word) bool {
	switch ka, kb := x.kind(a), x.kind(b); {
	case a == Ints || a == Nats || b == Ints || b == Nats || a == EmptySet || b == EmptySet:
		return false
	case ka == kb && ka > kindSet:
		return x.Subset(a, b) && x.Subset(b, a)
	}
	return x.Normal(a) == x.Normal(b)
}

// position returns where w is among sorted, or -1.
func (s *Store) position(sorted []Word, w Word) int {
	// Comparing words is so much cheaper than comparing values that a scan wins on short slices.
	low, high := 0, len(sorted)
	for high-low > 24 {
		if mid := (low + high) / 2; s.Compare(sorted[mid], w) <= 0 {
			low = mid
		} else {
			high = mid
		}
	}
	for i, item := range sorted[low:high] {
		if item == w {
			return low + i
		}
	}
	return -1
}
