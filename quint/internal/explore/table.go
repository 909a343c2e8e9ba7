package explore

import (
	"slices"

	"github.com/surety/surety/quint/internal/eval"
)

const (
	pageBits = 12
	// none is the number of a state that is not in the table, and the parent of an initial state.
	none int32 = -1
)

// table numbers distinct states in the order in which they are added. Any number of goroutines may
// read it while none adds.
type table struct {
	width int
	count int
	// A row is a state's words and then its parent. Pages are never copied, so growing costs no
	// second copy of the states.
	pages [][]eval.Word
	// index is open-addressed and at most half full. A cell is hash<<32 | number+1. The hash only
	// says which rows to compare.
	index []uint64
}

func newTable(width int) *table { return &table{width: width, index: make([]uint64, 1<<10)} }

func hash(state []eval.Word) uint32 { return uint32(eval.Hash(state)) }

func (t *table) row(n int32) []eval.Word {
	at := int(n%(1<<pageBits)) * (t.width + 1)
	return t.pages[n>>pageBits][at : at+t.width+1]
}

func (t *table) state(n int32) []eval.Word { return t.row(n)[:t.width:t.width] }
func (t *table) parent(n int32) int32      { return int32(t.row(n)[t.width]) }

// find returns the number of a state, or else none and the cell that is free for it.
func (t *table) find(state []eval.Word, h uint32) (int32, *uint64) {
	mask := uint32(len(t.index) - 1)
	for i := h; ; i++ {
		cell := &t.index[i&mask]
		if *cell == 0 {
			return none, cell
		}
		if n := int32(*cell) - 1; uint32(*cell>>32) == h && slices.Equal(t.state(n), state) {
			return n, nil
		}
	}
}

// add stores a state in the cell that find gave for it.
func (t *table) add(state []eval.Word, h uint32, cell *uint64, parent int32) int32 {
	if t.count>>pageBits == len(t.pages) {
		t.pages = append(t.pages, make([]eval.Word, (t.width+1)<<pageBits))
	}
	n := int32(t.count)
	row := t.row(n)
	copy(row, state)
	row[t.width] = eval.Word(parent)
	*cell = uint64(h)<<32 | uint64(n+1)
	if t.count++; 2*t.count > len(t.index) {
		t.grow()
	}
	return n
}

func (t *table) grow() {
	index := make([]uint64, 2*len(t.index))
	mask := uint32(len(index) - 1)
	for _, cell := range t.index {
		if cell != 0 {
			i := uint32(cell >> 32)
			for index[i&mask] != 0 {
				i++
			}
			index[i&mask] = cell
		}
	}
	t.index = index
}
