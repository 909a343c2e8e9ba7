package eval_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

func stepOf(s itf.State) eval.Step { return eval.Step{Action: s.Action, Picks: s.Picks, Next: s.Vars} }

func edge(from eval.State, to eval.Step) string {
	return value.Call("", from) + " " + value.Call(to.Action, to.Picks) + " " + value.Call("", to.Next)
}

// follow checks that p allows every step of the traces, and returns the distinct ones.
func follow(t *testing.T, p *eval.Program, traces [][]itf.State) map[string]bool {
	t.Helper()
	edges := map[string]bool{}
	for _, trace := range traces {
		var from eval.State
		for i, state := range trace {
			if e := edge(from, stepOf(state)); !edges[e] {
				edges[e] = true
				ok, err := p.AllowsInitial(stepOf(state))
				if i > 0 {
					ok, err = p.Allows("step", from, stepOf(state))
				}
				require.NoError(t, err, e)
				assert.True(t, ok, e)
			}
			from = state.Vars
		}
	}
	return edges
}

// requireSameGraph requires that Quint's traces take every transition that p has, and no other.
func requireSameGraph(t *testing.T, p *eval.Program, traces [][]itf.State) {
	t.Helper()
	actions, err := p.Actions("step")
	require.NoError(t, err)
	found, seen := map[string]bool{}, map[string]bool{}
	for queue := []eval.State{nil}; len(queue) > 0; queue = queue[1:] {
		steps, err := p.Initial()
		if queue[0] != nil {
			steps, err = p.Successors("step", queue[0])
		}
		require.NoError(t, err)
		for _, s := range steps {
			require.False(t, found[edge(queue[0], s)], "a transition is listed twice")
			found[edge(queue[0], s)] = true
			if queue[0] != nil {
				assert.Contains(t, actions, s.Action)
			}
			if key := value.Call("", s.Next); !seen[key] {
				seen[key], queue = true, append(queue, s.Next)
			}
		}
	}
	require.Equal(t, slices.Sorted(maps.Keys(follow(t, p, traces))), slices.Sorted(maps.Keys(found)))
}

func TestActionsAgreeWithQuint(t *testing.T) {
	t.Parallel()
	model := read(t, "testdata/shapes.qnt")
	for _, main := range []string{"shapes", "nested", "single", "exported"} {
		t.Run(main, func(t *testing.T) {
			t.Parallel()
			requireSameGraph(t, load(t, model, eval.Options{Main: main}), sample(t, model, main, 10, 200))
		})
	}
}

// action writes an action that assigns the variables, and adds the definitions that it names to defs.
// Each assignment gives 0, so that the model has one state, and names and picks tell the branches apart.
func (g *generator) action(vars []string, depth int, ints []string, defs *strings.Builder) string {
	sub := func(vars []string, ints ...string) string { return g.action(vars, depth-1, ints, defs) }
	condition := oneOf(g, ints...) + oneOf(g, " == 0", " == 1", " < 2")
	switch choice := g.IntN(8); {
	case depth <= 0 && len(vars) == 1:
		return vars[0] + "' = 0"
	case len(vars) > 1 && (depth <= 0 || choice < 3):
		return fmt.Sprintf("all { %s, %s }", sub(vars[:1], ints...), sub(vars[1:], ints...))
	}
	switch g.IntN(9) {
	case 0, 1:
		return fmt.Sprintf("any { %s, %s }", sub(vars, ints...), sub(vars, ints...))
	case 2, 3:
		// Few names, so that they clash. The `all` undoes the name of an action that a pick disabled.
		for _, pick := range []string{"a", "b", "c", g.name("pick")} {
			if !slices.Contains(ints, pick) {
				return fmt.Sprintf("{ nondet %s = %s.to(1).oneOf() all { %s } }", pick, oneOf(g, ints...), sub(vars, append(slices.Clip(ints), pick)...))
			}
		}
	case 4:
		return fmt.Sprintf("(if (%s) %s else %s)", condition, sub(vars, ints...), sub(vars, ints...))
	case 5:
		return fmt.Sprintf("all { %s, %s }", condition, sub(vars, ints...))
	case 6:
		name, body := g.name("plain"), sub(vars, "x")
		fmt.Fprintf(defs, "action %s = %s\n", name, body)
		return name
	}
	name, body := g.name("given"), sub(vars, "x", "k")
	fmt.Fprintf(defs, "action %s(k: int): bool = %s\n", name, body)
	return fmt.Sprintf("%s(%s)", name, oneOf(g, ints...))
}

func TestGeneratedActionsAgreeWithQuint(t *testing.T) {
	t.Parallel()
	g := newGenerator(*seed)
	var defs strings.Builder
	branches := make([]string, 24)
	for i := range branches {
		branches[i] = g.action([]string{"x", "y"}, 4, []string{"x"}, &defs)
	}
	model := fmt.Sprintf("module m { var x: int  var y: int\naction init = all { x' = 0, y' = 0 }\n%saction step = any {\n%s\n} }",
		&defs, strings.Join(branches, ",\n"))
	traces := sample(t, model, "m", 1, 6000)
	p := load(t, model, eval.Options{})
	requireSameGraph(t, p, traces)
	assert.Greater(t, len(follow(t, p, traces)), len(branches))
}

func TestPicksFromInfiniteSets(t *testing.T) {
	t.Parallel()
	model := read(t, "testdata/shapes.qnt")
	p := load(t, model, eval.Options{Main: "wide"})
	traces := sample(t, model, "wide", 2, 10)
	assert.Len(t, follow(t, p, traces), 22)

	// A step that the recorded pick does not give might come from another.
	wrong := stepOf(traces[0][1])
	wrong.Next = traces[0][0].Vars
	_, err := p.Allows("step", traces[0][0].Vars, wrong)
	assert.ErrorContains(t, err, "too large to enumerate")
	leads, err := p.Leads("step", traces[0][0].Vars, wrong)
	require.NoError(t, err)
	assert.False(t, leads)
}

func TestAStepMustMatchInEveryPart(t *testing.T) {
	t.Parallel()
	p := load(t, read(t, "../../testdata/lease.qnt"), eval.Options{Main: "lease_small"})
	initial, err := p.Initial()
	require.NoError(t, err)
	from := initial[0].Next
	steps, err := p.Successors("step", from)
	require.NoError(t, err)
	require.Len(t, steps, 2)
	a, b := steps[0], steps[1]
	more := map[string]value.Value{"w": a.Picks["w"], "other": value.Int(1)}

	for name, test := range map[string]struct {
		step          eval.Step
		allows, leads bool
	}{
		"as it is":       {a, true, true},
		"another action": {eval.Step{Action: "release", Picks: a.Picks, Next: a.Next}, false, true},
		"another pick":   {eval.Step{Action: a.Action, Picks: b.Picks, Next: a.Next}, false, true},
		"no pick":        {eval.Step{Action: a.Action, Next: a.Next}, false, true},
		"an extra pick":  {eval.Step{Action: a.Action, Picks: more, Next: a.Next}, false, true},
		"another state":  {eval.Step{Action: a.Action, Picks: a.Picks, Next: from}, false, false},
	} {
		allows, err := p.Allows("step", from, test.step)
		require.NoError(t, err, name)
		assert.Equal(t, test.allows, allows, name)
		leads, err := p.Leads("step", from, test.step)
		require.NoError(t, err, name)
		assert.Equal(t, test.leads, leads, name)
	}
	ok, err := p.AllowsInitial(eval.Step{Action: "init", Next: a.Next})
	require.NoError(t, err)
	assert.False(t, ok)

	from["stray"] = value.Int(1)
	_, err = p.Holds("writesOrdered", from)
	assert.ErrorContains(t, err, "does not assign the variable stray")
	delete(from, "lease_small::lease::owner")
	_, err = p.Holds("writesOrdered", from)
	assert.ErrorContains(t, err, "lease_small::lease::owner is not assigned")
}

func TestDeclaredProperties(t *testing.T) {
	t.Parallel()
	model := read(t, "testdata/shapes.qnt")
	p := load(t, model, eval.Options{Main: "single"})
	assert.Equal(t, []string{"bounded"}, p.Invariants())
	assert.Equal(t, []string{"filled"}, p.Observations())
	assert.Equal(t, map[string]int{}, search(t, p, "step", "bounded").violated)
	assert.Empty(t, load(t, model, eval.Options{Main: "nested"}).Invariants())
}
