// Package stock is the code that the example in docs/models.md drives.
package stock

// Capacity is how many items a shelf holds.
const Capacity = 5

// Shelf counts items. The zero Shelf is empty.
type Shelf struct{ items int }

// Add adds n items, unless they do not all fit.
func (s *Shelf) Add(n int) bool {
	if s.items+n > Capacity {
		return false
	}
	s.items += n
	return true
}

// Take removes an item, unless there is none.
func (s *Shelf) Take() bool {
	if s.items == 0 {
		return false
	}
	s.items--
	return true
}

// Items returns how many items the shelf holds.
func (s *Shelf) Items() int { return s.items }
