package eval_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/quint/internal/eval"
)

type graph struct {
	states, transitions, depth int
	// violated gives the fewest steps to a state in which an invariant is false.
	violated map[string]int
}

// search visits every reachable state, breadth first.
func search(t testing.TB, p *eval.Program, step, invariant string) graph {
	t.Helper()
	action, err := p.Action(step)
	require.NoError(t, err)
	predicate, err := p.Predicate(invariant)
	require.NoError(t, err)
	m, seen := p.NewMachine(), map[string]bool{}
	var next [][]eval.Word
	var key []byte
	visit := func(a *eval.Action, state []eval.Word) int {
		transitions, err := m.Successors(a, state)
		if err != nil {
			t.Fatal(err)
		}
		for _, tr := range transitions {
			key = key[:0]
			for _, w := range tr.Next {
				key = binary.LittleEndian.AppendUint32(key, uint32(w))
			}
			if !seen[string(key)] {
				seen[string(key)], next = true, append(next, slices.Clone(tr.Next))
			}
		}
		return len(transitions)
	}

	g := graph{violated: map[string]int{}}
	visit(p.Init(), nil)
	for depth := 0; len(next) > 0; depth++ {
		level := next
		next, g.depth = nil, depth
		for _, state := range level {
			holds, err := m.Holds(predicate, state)
			if err != nil {
				t.Fatal(err)
			}
			if !holds && len(g.violated) == 0 {
				g.violated[invariant] = depth
			}
			g.transitions += visit(action, state)
		}
	}
	g.states = len(seen)
	return g
}

// The counts come from a separate search, written in Python.
func TestLeaseHasItsKnownAnswers(t *testing.T) {
	t.Parallel()
	model := read(t, "../../testdata/lease.qnt")
	small := load(t, model, eval.Options{Main: "lease_small"})
	assert.Equal(t, graph{2196, 8268, 12, map[string]int{}}, search(t, small, "step", "writesOrdered"))
	assert.Equal(t, map[string]int{"writesOrdered": 5}, search(t, small, "stepUnfenced", "writesOrdered").violated)

	// Machines that share a program race to store the same values.
	medium := load(t, model, eval.Options{Main: "lease_medium"})
	for range 2 {
		t.Run("medium", func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, graph{82392, 468066, 16, map[string]int{}}, search(t, medium, "step", "writesOrdered"))
		})
	}
}

func TestTrapsHaveTheirKnownAnswers(t *testing.T) {
	t.Parallel()
	model := read(t, "../../testdata/traps.qnt")
	p := load(t, model, eval.Options{})
	assert.Equal(t, graph{6, 5, 5, map[string]int{}}, search(t, p, "step", "nonNegative"))
	assert.Equal(t, graph{6, 5, 5, map[string]int{"belowThree": 3}}, search(t, p, "step", "belowThree"))
	assert.Equal(t, graph{2, 1, 1, map[string]int{"never777": 1}}, search(t, p, "stepRare", "never777"))
	assert.Equal(t, graph{1, 0, 0, map[string]int{}}, search(t, p, "stepNever", "nonNegative"))
	assert.Zero(t, search(t, load(t, model, eval.Options{Init: "initNever"}), "step", "nonNegative").states)
}

func BenchmarkSearch(b *testing.B) {
	model := read(b, "../../testdata/lease.qnt")
	transitions := 0
	for b.Loop() {
		b.StopTimer()
		p := load(b, model, eval.Options{Main: "lease_medium"})
		b.StartTimer()
		transitions += search(b, p, "step", "writesOrdered").transitions
	}
	b.ReportMetric(float64(transitions)/b.Elapsed().Seconds(), "transitions/s")
}
