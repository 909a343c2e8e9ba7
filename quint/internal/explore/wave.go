package explore

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/surety/surety/quint/internal/eval"
)

// A wave is big enough that waiting for its last chunk costs little, and small enough that what it
// found is still in the processor's cache when it is merged.
const (
	waveChunks = 128
	// chunkEdges is how many transitions a chunk is meant to have. It ends early at maxChunkEdges.
	chunkEdges    = 512
	maxChunkEdges = 64 * chunkEdges
)

// chunk is what one goroutine found from consecutive states. Its slices are reused by the next wave.
type chunk struct {
	// ends has, for each state that was expanded, how many of arcs are from it or an earlier one.
	ends []int
	arcs []arc
	// unseen holds the next state of each arc that goes to none.
	unseen []eval.Word
	taken  []eval.Word
	// short is set if the chunk has states after those in ends, and err if the first of them failed.
	short bool
	err   error
	// touched keeps the compiler from dropping loads whose only use is to fill the cache.
	touched uint64
}

type arc struct {
	label
	to   int32
	hash uint32
}

// parallel calls work for each i below n, in ascending order of starting.
func (s *search) parallel(n int, work func(m *eval.Machine, i int)) {
	var next atomic.Int64
	drain := func(m *eval.Machine) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(m, i)
		}
	}
	var all sync.WaitGroup
	for _, m := range s.machines[1:max(1, min(n, len(s.machines)))] {
		all.Go(func() { drain(m) })
	}
	drain(s.machines[0])
	all.Wait()
}

// wave expands the states at the head of the queue.
func (s *search) wave(ctx context.Context) error {
	first, before := s.expanded, s.Transitions
	size := max(1, min(chunkEdges/s.degree, s.Queued/waveChunks))
	end := min(s.states.count, first+size*waveChunks)
	chunks := s.chunks[:(end-first+size-1)/size]
	s.parallel(len(chunks), func(m *eval.Machine, i int) {
		// A copy, so that neighbouring chunks do not share a cache line while they fill.
		c := chunks[i]
		s.expand(ctx, m, &c, first+i*size, min(end, first+(i+1)*size))
		c.resolve(s.states)
		chunks[i] = c
	})
	for i := range chunks {
		if err := s.merge(&chunks[i]); err != nil {
			return err
		}
		if chunks[i].short {
			break
		}
	}
	s.degree = max(1, (s.Transitions-before)/(s.expanded-first))
	return nil
}

func (s *search) expand(ctx context.Context, m *eval.Machine, c *chunk, from, to int) {
	*c = chunk{ends: c.ends[:0], arcs: c.arcs[:0], unseen: c.unseen[:0], taken: c.taken[:0], short: true}
	for n := from; n < to; n++ {
		if ctx.Err() != nil {
			c.err = context.Cause(ctx)
			return
		}
		if len(c.arcs) > maxChunkEdges {
			return
		}
		var successors []eval.Transition
		if successors, c.err = m.Successors(s.step, s.states.state(int32(n))); c.err != nil {
			c.err = &StateError{state: int32(n), err: c.err}
			return
		}
		for _, t := range successors {
			if !slices.Contains(c.taken, t.Action) {
				c.taken = append(c.taken, t.Action)
			}
			c.arcs, c.unseen = append(c.arcs, arc{label{t.Action, t.Picks}, none, hash(t.Next)}), append(c.unseen, t.Next...)
		}
		c.ends = append(c.ends, len(c.arcs))
	}
	c.short = false
}

// resolve gives a number to each arc that goes to a known state, so that merge has less to do.
func (c *chunk) resolve(states *table) {
	// Nearly every look-up misses the cache. In a loop that does nothing else, the misses overlap.
	for _, a := range c.arcs {
		c.touched += states.index[a.hash&uint32(len(states.index)-1)]
	}
	all, width := c.unseen, states.width
	c.unseen = all[:0]
	for i := range c.arcs {
		a, state := &c.arcs[i], all[i*width:(i+1)*width]
		if a.to, _ = states.find(state, a.hash); a.to == none {
			c.unseen = append(c.unseen, state...)
		}
	}
}

// merge numbers the new states of the chunk that starts at the head of the queue.
func (s *search) merge(c *chunk) (err error) {
	for _, action := range c.taken {
		if !slices.Contains(s.taken, action) {
			s.taken = append(s.taken, action)
		}
	}
	unseen, width, start, before := c.unseen, s.states.width, 0, s.Transitions
	for _, end := range c.ends {
		for _, a := range c.arcs[start:end] {
			if a.to == none {
				if a.to, err = s.visit(unseen[:width], a.hash, int32(s.expanded)); err != nil {
					return err
				}
				unseen = unseen[width:]
			}
			if s.edges != nil {
				s.edges.all = append(s.edges.all, s.edges.edge(a.label, a.to))
			}
		}
		start, s.Transitions = end, before+end
		s.expanded++
		if s.edges != nil {
			if s.Transitions > math.MaxInt32 {
				return fmt.Errorf("%w: a graph holds at most %d transitions", ErrTooLarge, math.MaxInt32)
			}
			s.edges.first = append(s.edges.first, int32(s.Transitions))
		}
	}
	return c.err
}
