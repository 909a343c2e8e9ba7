package explore

import (
	"context"
	"maps"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/internal/source"
)

// load returns a fresh program. Quint's answer is kept in the user's cache.
func load(t *testing.T, file, main string) *eval.Program {
	t.Helper()
	sources, err := source.Read(".", file)
	require.NoError(t, err)
	checked, err := cache.Entry(t.Context(), filepath.Join("quint", "tests"), digest.Of(pins.QuintDigest(), sources.Digest()), func() ([]byte, error) {
		out, err := cli.Run(t.Context(), cli.Call{Args: []string{"typecheck", file}})
		require.True(t, out.Exit.Is(0), "%v %.500s", err, out.Report)
		return out.Report, err
	})
	require.NoError(t, err)
	p, err := eval.Load(checked, eval.Options{Main: main})
	require.NoError(t, err)
	return p
}

func grid(t *testing.T, opts Options) *Space {
	t.Helper()
	if opts.MaxStates == 0 {
		opts.MaxStates = 1 << 30
	}
	return Run(t.Context(), load(t, "testdata/grid.qnt", ""), opts)
}

func TestAnyNumberOfCoresGivesTheSameAnswer(t *testing.T) {
	t.Parallel()
	run := func(step string, workers int) *Space {
		return Run(t.Context(), load(t, "../../testdata/lease.qnt", "lease_small"), Options{
			Step: step, Invariants: []string{"writesOrdered"}, MaxStates: 1 << 20, Edges: true, Workers: workers,
		})
	}
	whole, err := run("step", 1).Graph()
	require.NoError(t, err)
	broken := run("stepUnfenced", 1)
	path, err := broken.Path("writesOrdered", false)
	require.NoError(t, err)
	require.Len(t, path.States, 6)
	for _, workers := range []int{2, 7, 200} {
		g, err := run("step", workers).Graph()
		require.NoError(t, err)
		assert.True(t, assert.ObjectsAreEqual(whole, g), "the graph differs on %d workers", workers)
		again := run("stepUnfenced", workers)
		assert.Equal(t, broken.Counts, again.Counts)
		same, _ := again.Path("writesOrdered", false)
		assert.Equal(t, path, same)
	}
}

func TestTheGraphHoldsExactlyTheEvaluatorsSuccessors(t *testing.T) {
	t.Parallel()
	p := load(t, "../../testdata/lease.qnt", "lease_small")
	g, err := Run(t.Context(), p, Options{Step: "step", MaxStates: 2196, Edges: true}).Graph()
	require.NoError(t, err)
	state := func(n int32) eval.State {
		s := eval.State{}
		for i, name := range g.Vars {
			s[name] = g.Values[g.States[int(n)*len(g.Vars)+i]]
		}
		return s
	}
	require.Len(t, g.First, 2196+1)
	for n := range int32(2196) {
		want, err := p.Successors("step", state(n))
		require.NoError(t, err)
		var got []eval.Step
		for _, e := range g.Edges[g.First[n]:g.First[n+1]] {
			got = append(got, eval.Step{Action: g.Labels[e.Label].Action, Picks: g.Labels[e.Label].Picks, Next: state(e.To)})
		}
		require.ElementsMatch(t, want, got)
	}
}

func TestStatesWithOneHashStayApart(t *testing.T) {
	t.Parallel()
	states := newTable(1)
	for round := range 2 {
		for i := range int32(2000) {
			state := []eval.Word{eval.Word(i)}
			n, cell := states.find(state, 7)
			if round == 0 {
				require.Equal(t, none, n)
				n = states.add(state, 7, cell, none)
			}
			require.Equal(t, i, n)
		}
	}
}

func TestAChunkThatEndsEarlyLosesNothing(t *testing.T) {
	t.Parallel()
	s := grid(t, Options{Step: "stepFansOut"})
	require.NoError(t, s.Err)
	assert.Equal(t, Counts{States: 1 + 2*1000, Transitions: 1000 + 1000 + 999 + (maxChunkEdges + 1000), Depth: 2}, s.Counts)
}

func TestEachPropertyIsDecidedByItself(t *testing.T) {
	t.Parallel()
	s := grid(t, Options{Step: "step", Invariants: []string{"near", "inside", "partial", "absent"}, Witnesses: []string{"corner", "outside"}})
	require.NoError(t, s.Err)
	assert.Equal(t, Counts{States: 16, Transitions: 24, Depth: 6}, s.Counts)
	assert.Equal(t, []string{"jump"}, s.NeverEnabled())
	for _, test := range []struct {
		name   string
		want   bool
		states int
		err    string
	}{
		{"near", false, 4, ""}, {"inside", false, 0, ""}, {"corner", true, 7, ""}, {"outside", true, 0, ""},
		{"partial", false, 0, "division by zero"}, {"absent", false, 0, "no definition"}, {"near", true, 0, "did not look"},
	} {
		path, err := s.Path(test.name, test.want)
		switch {
		case test.err != "":
			assert.ErrorContains(t, err, test.err)
		case test.states == 0:
			assert.NoError(t, err)
			assert.Nil(t, path)
		default:
			assert.Len(t, path.States, test.states)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	require.NoError(t, grid(t, Options{Step: "step", MaxStates: 16}).Err)
	s := grid(t, Options{Step: "step", MaxStates: 15, Invariants: []string{"near", "inside"}, Edges: true})
	_, err := s.Path("inside", false)
	assert.ErrorIs(t, err, ErrTooLarge)
	path, _ := s.Path("near", false)
	assert.NotNil(t, path, "a violation before the limit stands")
	assert.Empty(t, s.NeverEnabled())
	_, err = s.Graph()
	assert.ErrorIs(t, err, ErrTooLarge)

	err = grid(t, Options{Step: "stepForEver", MaxMemoryMiB: 1}).Err
	assert.ErrorIs(t, err, ErrTooLarge)
	assert.ErrorContains(t, err, "memory limit")

	ctx, cancel := context.WithCancel(t.Context())
	s = Run(ctx, s.program, Options{Step: "step", MaxStates: 99, Invariants: []string{"inside"}, Progress: func(Counts) { cancel() }})
	_, err = s.Path("inside", false)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAWalkerTakesOnlyTheGraphsSteps(t *testing.T) {
	t.Parallel()
	s := grid(t, Options{Step: "step", Witnesses: []string{"corner"}})
	path, err := s.Path("corner", true)
	require.NoError(t, err)
	w := s.NewWalker()
	is := func(ok bool, err error) bool {
		require.NoError(t, err)
		return ok
	}
	start, first, second := path.States[0], path.States[1], path.States[2]
	renamed, picked, unreachable := first, first, start
	renamed.Action, picked.Picks = "jump", map[string]value.Value{"n": value.Int(1)}
	unreachable.Vars = maps.Clone(start.Vars)
	unreachable.Vars["x"] = value.Int(-1)
	start.Action = first.Action
	assert.True(t, is(w.Starts(path.States[0])) && is(w.Steps(start, first)) && is(w.Steps(first, second)))
	assert.False(t, is(w.Starts(first)))
	assert.False(t, is(w.Steps(start, second)))
	assert.False(t, is(w.Steps(start, renamed)))
	assert.False(t, is(w.Steps(start, picked)))
	assert.False(t, is(w.Steps(unreachable, start)))
}
