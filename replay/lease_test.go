package replay

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/cputest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint"
)

// lease implements quint/testdata/lease.qnt.
type lease struct {
	Phase  map[string]phase
	Owner  string
	Token  int
	Writes []int
}

type phase struct {
	Tag   string
	Value int
}

func openLease(t testing.TB, bounds config.Bounds) *quint.Model {
	m, err := quint.Open(t.Context(), "../quint/testdata", config.Model{Name: "lease", File: "lease.qnt"}, bounds, "1")
	require.NoError(t, err)
	return m
}

func leaseScript(t testing.TB, bounds config.Bounds) *cover.Script {
	script, err := openLease(t, bounds).Script(t.Context())
	require.NoError(t, err)
	return script
}

// leaseEngine drives a lease that takes a write if accepts says so.
func leaseEngine(t testing.TB, workers []string, accepts func(l *lease, w string) bool, opts ...Option) *engine {
	return newEngine(t, func(testing.TB) Driver[lease] {
		l := &lease{Phase: map[string]phase{}}
		for _, w := range workers {
			l.Phase[w] = phase{Tag: "Idle"}
		}
		by := func(act func(w string)) func(*Step) error {
			return func(s *Step) error { act(Pick[string](s, "w")); return nil }
		}
		return Driver[lease]{State: func() (lease, error) { return *l, nil }, Actions: map[string]func(*Step) error{
			"acquire": by(func(w string) { l.Token++; l.Phase[w], l.Owner = phase{"Holding", l.Token}, w }),
			"pause":   by(func(w string) { l.Phase[w] = phase{"Paused", l.Phase[w].Value} }),
			"resume":  by(func(w string) { l.Phase[w] = phase{"Holding", l.Phase[w].Value} }),
			"expire":  by(func(string) { l.Owner = "" }),
			"write": by(func(w string) {
				if accepts(l, w) {
					l.Writes = append(l.Writes, l.Phase[w].Value)
				}
			}),
			"release": by(func(w string) {
				if l.Owner == w && fenced(l, w) {
					l.Owner = ""
				}
				l.Phase[w] = phase{Tag: "Idle"}
			}),
		}}
	}, opts)
}

func fenced(l *lease, w string) bool { return l.Phase[w].Value == l.Token }

var two = []string{"a", "b"}

func TestTheCoverFindsABugThatAThousandTracesMiss(t *testing.T) {
	// A stale token gets through only when each token has written once, and the newest has expired in a pause.
	slips := func(l *lease, w string) bool {
		return fenced(l, w) || l.Phase["a"] == phase{"Paused", 3} && l.Owner == "" && slices.Equal(l.Writes, []int{1, 2, 3})
	}
	sampled := leaseScript(t, config.Bounds{Main: "lease_small", Samples: 1000, Traces: 1000, Steps: 20, MaxStates: 1, WhenTooLarge: config.TooLargeSample})
	report, f := leaseEngine(t, two, slips).conform(sampled)
	require.Nil(t, f)
	assert.Equal(t, 1000, report.Samples)

	whole := leaseScript(t, config.Bounds{Main: "lease_small"})
	e := leaseEngine(t, two, slips)
	_, f = e.conform(whole)
	require.NotNil(t, f)
	// Three acquires, each with a write and an end, a pause, and then the stale write.
	requireFailure(t, e.shorten(whole.Paths, f), replayreport.Divergence, 11, "code:  [1, 2, 3, ")

	report, f = leaseEngine(t, two, fenced).conform(whole)
	require.Nil(t, f)
	assert.Equal(t, []int{8268, 8268, 1}, []int{report.Transitions, report.Replayed, report.Initial})
	assert.LessOrEqual(t, report.Steps, 34405)

	e = leaseEngine(t, two, func(*lease, string) bool { return true })
	_, f = e.conform(whole)
	require.NotNil(t, f)
	requireFailure(t, e.shorten(whole.Paths, f), replayreport.Divergence, 4, "writes")
}

func TestAFaultThatDependsOnHistoryIsShrunkAsFarAsItShows(t *testing.T) {
	// After a second reset, the next add counts double. The model's state does not know of resets.
	worn := func(_ testing.TB, d *Driver[counter], c *counter) {
		resets := 0
		d.Actions["reset"] = func(*Step) error { resets++; c.Count = 0; return nil }
		d.Actions["add"] = func(s *Step) error { c.Count += Pick[int](s, "n") * max(1, resets); return nil }
	}
	for _, opts := range [][]Option{nil, {Covering("count")}} {
		script, e := specOf(adding(0), adding(1, 1, 1, 0, 1, 1, 0, 5, 1)), counterEngine(t, worn, opts...)
		_, f := e.conform(script)
		requireFailure(t, f, replayreport.Divergence, 8, "code:  10")
		f = e.shorten(script.Paths, f)
		requireFailure(t, f, replayreport.Divergence, 3, "code:  10")
		assert.Len(t, f.path.States, 4)
	}
}

// BenchmarkCover drives one path at a time: with a driver that does nothing, and with the whole lease.
func BenchmarkCover(b *testing.B) {
	for i, main := range []string{"lease_small", "lease_medium"} {
		workers := []string{"a", "b", "c"}[:2+i]
		model := openLease(b, config.Bounds{Main: main})
		g, err := model.Graph(b.Context())
		require.NoError(b, err)
		script := sync.OnceValue(func() *cover.Script { return &cover.Script{Actions: model.Actions(), Paths: cover.Build(g)} })
		b.Run(main+"/build", func(b *testing.B) {
			for b.Loop() {
				cover.Build(g)
			}
		})
		b.Run(main+"/read", func(b *testing.B) {
			file := b.TempDir() + "/script"
			_, err := script().Write(file)
			require.NoError(b, err)
			for b.Loop() {
				_, _, err := cover.Read(file)
				require.NoError(b, err)
			}
		})
		b.Run(main+"/idle", func(b *testing.B) { benchmarkSteps(b, script(), idleEngine(b, script())) })
		b.Run(main+"/lease", func(b *testing.B) { benchmarkSteps(b, script(), leaseEngine(b, workers, fenced, Sequential())) })
	}
}

// idleEngine's driver only counts acquires, which is the least that keeps one variable right.
func idleEngine(b *testing.B, script *cover.Script) *engine {
	type state struct{ Token int }
	return newEngine(b, func(testing.TB) Driver[state] {
		var s state
		d := Driver[state]{Actions: map[string]func(*Step) error{}, State: func() (state, error) { return s, nil }}
		for _, action := range script.Actions {
			d.Actions[action] = func(*Step) error { return nil }
		}
		d.Actions["acquire"] = func(*Step) error { s.Token++; return nil }
		return d
	}, []Option{Sequential()})
}

func benchmarkSteps(b *testing.B, script *cover.Script, e *engine) {
	var report replayreport.Report
	before := cputest.Used(b)
	for b.Loop() {
		var f *failure
		report, f = e.conform(script)
		require.Nil(b, f)
	}
	steps := float64(b.N * report.Steps)
	b.ReportMetric(float64(b.Elapsed().Microseconds())/steps, "µs/step")
	b.ReportMetric(float64((cputest.Used(b)-before).Microseconds())/steps, "cpu-µs/step")
	b.ReportMetric(float64(report.Transitions), "transitions")
	b.ReportMetric(float64(report.Steps), "steps")
	b.ReportMetric(float64(report.Paths), "paths")
}
