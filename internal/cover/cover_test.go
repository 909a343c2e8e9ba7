package cover

import (
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/graph"
	"github.com/surety/surety/internal/value"
)

// graphOf has one variable, which is the state's number, and a transition to each of next(state).
func graphOf(states int, initial []int, next func(int) []int) *graph.Graph {
	g := &graph.Graph{Vars: []string{"x"}, Labels: []graph.Label{{Action: "init"}, {Action: "go"}}, First: []int32{0}}
	for _, s := range initial {
		g.Initial = append(g.Initial, graph.Edge{To: int32(s)})
	}
	for s := range states {
		g.Values, g.States = append(g.Values, value.Int(int64(s))), append(g.States, int32(s))
		for _, to := range next(s) {
			g.Edges = append(g.Edges, graph.Edge{Label: 1, To: int32(to)})
		}
		g.First = append(g.First, int32(len(g.Edges)))
	}
	return g
}

// requireCover returns the number of steps.
func requireCover(t *testing.T, g *graph.Graph, p *Paths) int {
	t.Helper()
	steps, taken := 0, map[int32]bool{}
	for _, path := range p.All {
		at := int32(Start)
		for _, n := range path {
			require.Equal(t, at, p.Transitions[n].From)
			at, taken[n] = p.Transitions[n].To, true
		}
		steps += len(path) - 1
	}
	require.Len(t, taken, len(g.Initial)+len(g.Edges))
	for i, e := range slices.Concat(g.Initial, g.Edges) {
		got := p.Transitions[i]
		require.Equal(t, e, graph.Edge{Label: got.Label, To: got.To})
		if i -= len(g.Initial); i >= 0 {
			require.True(t, g.First[got.From] <= int32(i) && int32(i) < g.First[got.From+1])
		}
	}
	return steps
}

func TestEveryTransitionOfAnyGraphIsTakenByARunOfIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		states := 1 + random.IntN(40)
		next := make([][]int, states)
		for s := range states {
			if s > 0 {
				parent := random.IntN(s)
				next[parent] = append(next[parent], s)
			}
			for range random.IntN(4) {
				next[s] = append(next[s], random.IntN(states))
			}
		}
		g := graphOf(states, []int{0, random.IntN(states), 0}, func(s int) []int { return next[s] })
		p := Build(g)
		requireCover(t, g, p)
		require.Equal(t, p.All, Build(g).All)
	}
}

func TestDeepAndWideModelsTakeFewStepsForEachTransition(t *testing.T) {
	const size = 5000
	for name, g := range map[string]*graph.Graph{
		"ring":  graphOf(size, []int{0}, func(s int) []int { return []int{(s + 1) % size, s} }),
		"loops": graphOf(1, []int{0}, func(int) []int { return make([]int, size) }),
	} {
		p := Build(g)
		assert.Less(t, requireCover(t, g, p), 3*len(g.Edges), name)
		assert.Greater(t, len(p.All), 1, "%s: one path would use one core", name)
	}
}

func TestARareLabelComesBeforePathsThatShowNothingNew(t *testing.T) {
	g := graphOf(2, []int{0}, func(s int) []int { return slices.Repeat([]int{1}, 1000*(1-s)) })
	g.Labels, g.Edges[700].Label = append(g.Labels, graph.Label{Action: "rare"}), 2
	assert.Contains(t, Build(g).All[:2], Path{0, 701})
}

func TestAScriptIsReadAsItWasWrittenOrNotAtAll(t *testing.T) {
	one := value.Int(-1)
	every := value.Record(
		value.Field{Name: "map", Value: value.Map(value.Entry{Key: value.Tuple(one, value.Str("é")), Value: value.Bool(true)})},
		value.Field{Name: "list", Value: value.List(value.Set(one), value.Set(), value.List(one), value.Tuple(), value.Bool(false))},
		value.Field{Name: "big", Value: value.BigInt(new(big.Int).Lsh(big.NewInt(-3), 100))},
	)
	trace := []State{
		{"init", map[string]value.Value{}, map[string]value.Value{"x": one}},
		{"go", map[string]value.Value{"n": every, "m": one}, map[string]value.Value{"x": every}},
	}
	var r Recorder
	for _, added := range [][]State{trace, trace[:1], trace} {
		require.NoError(t, r.Add(added))
	}
	require.ErrorContains(t, r.Add(nil), "no states")
	require.ErrorContains(t, r.Add([]State{{Vars: map[string]value.Value{"y": one}}}), "variables")
	assert.Equal(t, []Path{{0, 1}, {0}}, r.All)

	want := &Script{"M", []string{"go"}, []string{"slip"}, 3, &r.Paths, []Counterexample{{"stepWrong", 1, &r.Paths}}, "why"}
	file := filepath.Join(t.TempDir(), "script")
	written, err := want.Write(file)
	require.NoError(t, err)
	got, read, err := Read(file)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, trace[1], got.Paths.After(1))
	assert.Equal(t, []string{written, written}, []string{read, got.Digest()})

	content, err := os.ReadFile(file)
	require.NoError(t, err)
	for size := range content {
		require.NoError(t, os.WriteFile(file, content[:size], 0o600))
		_, _, err := Read(file)
		require.ErrorContains(t, err, "damaged")
	}
}
