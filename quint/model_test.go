package quint_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
	"github.com/surety/surety/quint/itf"
)

// Most tests share the user's cache, so that each call to Quint is paid for once.

func declare(file, main string) config.Model {
	return config.Model{Name: "m", File: file, CI: config.Bounds{Main: main, Samples: 40, Steps: 10, Traces: 20}}
}

func open(t testing.TB, m config.Model) *quint.Model {
	t.Helper()
	model, err := quint.Open(t.Context(), "testdata", m, m.CI, "1")
	require.NoError(t, err)
	return model
}

func collect(ctx context.Context, model *quint.Model) ([]*itf.Trace, error) {
	var traces []*itf.Trace
	for trace, err := range model.Traces(ctx) {
		if err != nil {
			return traces, err
		}
		traces = append(traces, trace)
	}
	return traces, nil
}

func outcomes(results []result.Result) []string {
	var lines []string
	for _, r := range results {
		lines = append(lines, fmt.Sprint(r.ID, " ", r.Outcome))
	}
	return lines
}

func write(t *testing.T, root, file, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, file)), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(text), 0o600))
}

func TestOpenNamesWhatIsWrongWithTheConfig(t *testing.T) {
	t.Parallel()
	for want, edit := range map[string]func(*config.Model){
		`no module "small": set main to one of`:       func(m *config.Model) { m.CI.Main = "small" },
		`"lease" has constants without values`:        func(m *config.Model) { m.CI.Main = "" },
		`no definition "stp" (the nearest is "step")`: func(m *config.Model) { m.Step = "stp" },
		`"stepWith" in module lease_small is not an`:  func(m *config.Model) { m.Step = "stepWith" },
		`init: "writesOrdered" in module lease_small`: func(m *config.Model) { m.Init = "writesOrdered" },
		"absent.qnt": func(m *config.Model) { m.File = "absent.qnt" },
	} {
		m := declare("lease.qnt", "lease_small")
		edit(&m)
		_, err := quint.Open(t.Context(), "testdata", m, m.CI, "1")
		assert.ErrorContains(t, err, want)
		assert.NotErrorIs(t, err, quint.ErrInvalidModel)
	}
}

func TestOpenRejectsAnInvalidModel(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ body, want string }{
		"syntax": {"val = 1", "invalid model: models/m.qnt:2:"},
		"type":   {"val a = 1 + true", "invalid model: models/m.qnt:2:"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			write(t, root, "models/m.qnt", "module m {\n"+test.body+"\n}")
			m := declare("models/m.qnt", "")
			_, err := quint.Open(t.Context(), root, m, m.CI, "1")
			require.ErrorIs(t, err, quint.ErrInvalidModel)
			assert.ErrorContains(t, err, test.want)
			assert.NotContains(t, err.Error(), "\n")
		})
	}
}

func TestOpenWithoutNode(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	m := declare("traps.qnt", "")
	_, err := quint.Open(t.Context(), "testdata", m, m.CI, "1")
	assert.ErrorIs(t, err, pins.ErrNoNode)
}

func TestTheModelsOwnTests(t *testing.T) {
	t.Parallel()
	t.Run("pass", func(t *testing.T) {
		t.Parallel()
		r := open(t, declare("counters.qnt", "three")).Test(t.Context())
		assert.Equal(t, []string{"model:m pass"}, outcomes([]result.Result{r}), r.Reason)
		assert.Equal(t, 2, r.Counts["tests"])
	})
	t.Run("fail", func(t *testing.T) {
		t.Parallel()
		r := open(t, declare("counters.qnt", "two")).Test(t.Context())
		assert.Equal(t, result.Fail, r.Outcome)
		assert.Equal(t, "quint test failed: two::counter::reachesThree", r.Reason)
		assert.Contains(t, r.Detail, " counter.qnt:")
		assert.Equal(t, "surety check --model m --only model --seed 1", r.Reproduce)
	})
	t.Run("stranded", func(t *testing.T) {
		t.Parallel()
		root := t.TempDir()
		write(t, root, "m.qnt", `
			module m { var x: int  action init = x' = 0  action step = x' = x }
			module generic { const N: int  run check = assert(N > 0) }`)
		m := declare("m.qnt", "")
		model, err := quint.Open(t.Context(), root, m, m.CI, "1")
		require.NoError(t, err)
		r := model.Test(t.Context())
		assert.Equal(t, result.Inconclusive, r.Outcome)
		assert.Contains(t, r.Reason, "generic::check")
	})
}

func TestOwnPropertiesAreCheckedBesideTheConfiguredOnes(t *testing.T) {
	t.Parallel()
	m := declare("counters.qnt", "three")
	m.Invariants, m.Witnesses = []string{"boundd", "up"}, []string{"negative", "full", "nowhere"}
	results := open(t, m).Simulate(t.Context())
	require.Equal(t, []string{
		"invariant:m/boundd inconclusive", "invariant:m/up inconclusive", "invariant:m/bounded pass",
		"witness:m/negative fail", "witness:m/full pass", "witness:m/nowhere inconclusive",
	}, outcomes(results))
	assert.Contains(t, results[0].Reason, `the nearest is "bounded"`)
	assert.Contains(t, results[1].Reason, "is not a boolean definition")
	assert.Contains(t, results[3].Reason, "true in no reachable state")
}

func TestNamesWithAPrefix(t *testing.T) {
	t.Parallel()
	m := declare("counters.qnt", "prefixed")
	m.Init, m.Step, m.Invariants = "C::init", "C::step", []string{"C::bounded"}
	model := open(t, m)
	results := append(model.Simulate(t.Context()), model.Defect(t.Context(), config.Defect{Step: "C::stepOvershoots", Breaks: "C::bounded"}))
	assert.Equal(t, []string{"invariant:m/C::bounded pass", "defect:m/C::stepOvershoots pass"}, outcomes(results), results)
}

func TestInitAfterStateZero(t *testing.T) {
	t.Parallel()
	m := declare("counters.qnt", "three")
	m.Step = "stepRestarts"
	model := open(t, m)
	assert.Equal(t, []string{"invariant:m/bounded inconclusive", "witness:m/full inconclusive"}, outcomes(model.Simulate(t.Context())))
	_, err := collect(t.Context(), model)
	assert.ErrorContains(t, err, "comes from init")
	_, err = model.Graph(t.Context())
	assert.ErrorContains(t, err, "comes from init")
}

func TestLease(t *testing.T) {
	t.Parallel()
	m := declare("lease.qnt", "lease_small")
	m.Invariants = []string{"writesOrdered"}
	m.CI = config.Bounds{Main: "lease_small", Samples: 100, Steps: 15, Traces: 510}
	model := open(t, m)
	assert.Equal(t, []string{"acquire", "expire", "pause", "release", "resume", "write"}, model.Actions())

	results := model.Simulate(t.Context())
	require.Equal(t, []string{"invariant:m/writesOrdered pass"}, outcomes(results), results[0].Reason)
	assert.Equal(t, map[string]int{"maxStates": config.DefaultMaxStates}, results[0].Bounds)
	assert.Equal(t, map[string]int{"states": 2196, "transitions": 8268, "depth": 12, "traces": 510}, results[0].Counts)
	assert.Equal(t, "1", results[0].Seed)
	assert.Equal(t, map[string]string{"quint": "0.35.0"}, results[0].Tools)
	traces, err := collect(t.Context(), model)
	require.NoError(t, err)
	assert.Len(t, traces, 510)

	unfenced := config.Defect{Step: "stepUnfenced", Breaks: "writesOrdered"}
	r := model.Defect(t.Context(), unfenced)
	assert.Equal(t, []string{"defect:m/stepUnfenced pass"}, outcomes([]result.Result{r}), r.Reason)
	found, err := model.Counterexamples(t.Context(), unfenced)
	require.NoError(t, err)
	require.Len(t, found[0].States, 6)
	last := found[0].States[len(found[0].States)-1]
	var writes []int
	require.NoError(t, last.Vars["lease_small::lease::writes"].Decode(&writes))
	assert.Less(t, writes[len(writes)-1], writes[len(writes)-2])
}

func TestLeaseUnfenced(t *testing.T) {
	t.Parallel()
	m := declare("lease.qnt", "lease_small")
	m.Step, m.Invariants = "stepUnfenced", []string{"writesOrdered"}
	m.Nightly = &config.Bounds{Main: "lease_small", Samples: 500, Steps: 15, Traces: 1}
	model, err := quint.Open(t.Context(), "testdata", m, *m.Nightly, "a b")
	require.NoError(t, err)
	r := model.Simulate(t.Context())[0]
	require.Equal(t, result.Fail, r.Outcome, r.Reason)
	assert.Equal(t, "surety check --model m --only invariant --seed 'a b' --profile nightly", r.Reproduce)
	saved, err := itf.ReadFile(r.Trace)
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("writesOrdered is violated after %d steps", len(saved.States)-1), r.Reason)
	assert.Len(t, saved.States, 6)
	assert.True(t, strings.HasPrefix(r.Detail, "0. init\n"), r.Detail)
	_, err = collect(t.Context(), model)
	assert.ErrorContains(t, err, "violates an invariant")
}

func TestDefectsThatShowNothing(t *testing.T) {
	t.Parallel()
	model := open(t, declare("counters.qnt", "three"))
	for _, test := range []struct {
		defect  config.Defect
		outcome result.Outcome
		reason  string
	}{
		{config.Defect{Step: "down", Breaks: "bounded"}, result.Fail, "down never broke bounded in any reachable state"},
		{config.Defect{Step: "stepOvershoot", Breaks: "bounded"}, result.Inconclusive, `the nearest is "stepOvershoots"`},
		{config.Defect{Step: "stepOvershoots", Breaks: "small"}, result.Inconclusive, `no definition "small"`},
	} {
		r := model.Defect(t.Context(), test.defect)
		assert.Equal(t, test.outcome, r.Outcome)
		assert.Contains(t, r.Reason, test.reason)
		_, err := model.Counterexamples(t.Context(), test.defect)
		assert.ErrorContains(t, err, test.reason)
	}
}

func TestADefectThatOnlyRenamesTheStepShowsNothing(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	write(t, root, "m.qnt", `module m {
		var x: int
		action init = x' = 0
		action step = x' = x + 1
		action stepRenamed = step
		val small = x < 3 }`)
	m := declare("m.qnt", "")
	model, err := quint.Open(t.Context(), root, m, m.CI, "1")
	require.NoError(t, err)
	r := model.Defect(t.Context(), config.Defect{Step: "stepRenamed", Breaks: "small"})
	assert.Equal(t, result.Fail, r.Outcome)
	assert.Contains(t, r.Reason, "without the defect")
}

func TestACounterexampleSaysWhereItDeparts(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	// Every defect has one path, and breaks the invariant at step 4.
	write(t, root, "m.qnt", `module m {
		var x: int
		var ghost: bool
		action init = all { x' = 0, ghost' = false }
		action by(n: int, haunted: bool): bool = all { x' = x + n, ghost' = (ghost or haunted) }
		action one(n: int, haunted: bool): bool = by(n, haunted)
		action two = by(2, false)
		action uno(n: int): bool = by(n, false)
		action step = any { one(1, false), two }
		val last = if (x >= 3) 100 else 1
		action stepLate = any { one(last, false) }
		action stepGhost = any { one(last, x == 1) }
		action stepOneActsAsTwo = any { one(if (x == 2) 2 else last, false) }
		action stepRenamed = any { uno(last) }
		val small = x < 100 }`)
	m := declare("m.qnt", "")
	model, err := quint.Open(t.Context(), root, m, m.CI, "1")
	require.NoError(t, err)
	for step, departs := range map[string]int{"stepLate": 4, "stepGhost": 2, "stepOneActsAsTwo": 3, "stepRenamed": 4} {
		found, err := model.Counterexamples(t.Context(), config.Defect{Step: step, Breaks: "small"})
		require.NoError(t, err)
		assert.Len(t, found[0].States, 5, step)
		assert.Equal(t, departs, found[0].Departs, step)
	}
}

// BenchmarkWarm is the cost of a check that finds all it needs in the cache.
func BenchmarkWarm(b *testing.B) {
	m := declare("lease.qnt", "")
	m.Invariants = []string{"writesOrdered"}
	m.CI = config.Bounds{Main: "lease_medium", Samples: 1000, Steps: 15, Traces: 1000}
	check := func(b *testing.B) {
		model := open(b, m)
		require.Equal(b, result.Pass, model.Simulate(b.Context())[0].Outcome)
		require.Equal(b, result.Pass, model.Defect(b.Context(), config.Defect{Step: "stepUnfenced", Breaks: "writesOrdered"}).Outcome)
	}
	check(b)
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			check(b)
		}
	})
	b.Run("first-trace", func(b *testing.B) {
		for b.Loop() {
			for _, err := range open(b, m).Traces(b.Context()) {
				require.NoError(b, err)
				break
			}
		}
	})
}
