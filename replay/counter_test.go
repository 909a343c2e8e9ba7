package replay

import (
	"maps"
	"slices"
	"testing"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
)

// The tests of the engine use a counter whose traces are made here. Those with Quint are in testdata/script.

type counter struct{ Count int }

// adding is a trace in which the count goes up by each n, or is reset by a 0.
func adding(ns ...int) *itf.Trace {
	vars := func(count int) map[string]itf.Value {
		last := value.Record(value.Field{Name: "even", Value: value.Bool(count%2 == 0)})
		return map[string]itf.Value{"main::c::count": value.Int(int64(count)), "main::c::last": last}
	}
	trace := &itf.Trace{Vars: slices.Sorted(maps.Keys(vars(0))), States: []itf.State{{Action: "init", Vars: vars(0)}}}
	count := 0
	for _, n := range ns {
		action := "add"
		if count += n; n == 0 {
			action, count = "reset", 0
		}
		trace.States = append(trace.States, itf.State{Action: action, Picks: map[string]itf.Value{"n": value.Int(int64(n))}, Vars: vars(count)})
	}
	return trace
}

// withState returns the trace after an edit to one of its states.
func withState(trace *itf.Trace, i int, edit func(*itf.State)) *itf.Trace {
	edit(&trace.States[i])
	return trace
}

func counting(count int64) func(*itf.State) {
	return func(s *itf.State) { s.Vars["main::c::count"] = value.Int(count) }
}

func named(action string) func(*itf.State) { return func(s *itf.State) { s.Action = action } }

func recorded(traces ...*itf.Trace) *cover.Paths {
	var r cover.Recorder
	for _, trace := range traces {
		var states []cover.State
		for _, s := range trace.States {
			states = append(states, cover.State(s))
		}
		if err := r.Add(states); err != nil {
			panic(err)
		}
	}
	return &r.Paths
}

func specOf(traces ...*itf.Trace) *cover.Script {
	return &cover.Script{Actions: []string{"add", "reset"}, Samples: len(traces), Paths: recorded(traces...)}
}

// withDefect adds a defect that has these counterexamples, which depart at once.
func withDefect(m *cover.Script, traces ...*itf.Trace) *cover.Script {
	return withDefectFrom(1, m, traces...)
}

func withDefectFrom(departs int, m *cover.Script, traces ...*itf.Trace) *cover.Script {
	with := *m
	for _, trace := range traces {
		with.Counterexamples = append(with.Counterexamples, cover.Counterexample{Defect: "stepWrong", Departs: departs, Paths: recorded(trace)})
	}
	return &with
}

// tweak changes a sound driver. It is given the counter that the driver drives.
type tweak func(t testing.TB, d *Driver[counter], c *counter)

func sound(testing.TB, *Driver[counter], *counter) {}

func counterEngine(t testing.TB, change tweak, opts ...Option) *engine {
	return newEngine(t, func(t testing.TB) Driver[counter] {
		var c counter
		d := Driver[counter]{
			Actions: map[string]func(*Step) error{
				"add":   func(s *Step) error { c.Count += Pick[int](s, "n"); return nil },
				"reset": func(*Step) error { c.Count = 0; return nil },
			},
			State: func() (counter, error) { return c, nil },
		}
		change(t, &d, &c)
		return d
	}, opts)
}

// onReset makes the driver do something more when it resets.
func onReset(do func(testing.TB, *Step)) tweak {
	return func(t testing.TB, d *Driver[counter], c *counter) {
		d.Actions["reset"] = func(s *Step) error { do(t, s); c.Count = 0; return nil }
	}
}

// handling gives the driver one more action, which does nothing.
func handling(action string) tweak {
	return func(_ testing.TB, d *Driver[counter], _ *counter) {
		d.Actions[action] = func(*Step) error { return nil }
	}
}
