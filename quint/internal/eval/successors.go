package eval

import (
	"slices"

	"github.com/surety/surety/quint/internal/eval/store"
)

const (
	maxSuccessors                 = 1 << 22
	tooManySuccessors store.Fault = "a state has more than 4194304 successors"
)

// successors is a set of transitions that keeps their order, and its memory from state to state.
type successors struct {
	rows  []Word // the action, the picks and the next state of each
	width int
	count int
	index []int32 // open addressing, at most half full: a row's number plus 1
	views []Transition
}

func (s *successors) reset(vars int) {
	s.rows, s.width, s.count = s.rows[:0], 2+vars, 0
	s.resize(32)
}

func (s *successors) resize(cells int) {
	s.index = slices.Grow(s.index[:0], cells)[:cells]
	clear(s.index)
	for i := range s.count {
		*s.cell(s.row(i)) = int32(i + 1)
	}
}

func (s *successors) row(i int) []Word { return s.rows[i*s.width : (i+1)*s.width : (i+1)*s.width] }

// cell returns the cell of the index that has row, or else is free for it.
func (s *successors) cell(row []Word) *int32 {
	for h := store.Hash(row); ; h++ {
		cell := &s.index[h&uint64(len(s.index)-1)]
		if *cell == 0 || slices.Equal(s.row(int(*cell-1)), row) {
			return cell
		}
	}
}

func (s *successors) add(action, picks Word, next []Word) {
	s.rows = append(append(s.rows[:s.count*s.width], action, picks), next...)
	cell := s.cell(s.row(s.count))
	if *cell != 0 {
		return
	}
	if s.count == maxSuccessors {
		panic(tooManySuccessors)
	}
	s.count++
	if *cell = int32(s.count); 2*s.count > len(s.index) {
		s.resize(4 * len(s.index))
	}
}

func (s *successors) list() []Transition {
	s.views = s.views[:0]
	for i := range s.count {
		row := s.row(i)
		s.views = append(s.views, Transition{Action: row[0], Picks: row[1], Next: row[2:]})
	}
	return s.views
}
