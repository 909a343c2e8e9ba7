package replay

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint/itf"
	"github.com/surety/surety/replay/internal/stock"
)

func requireFailure(t *testing.T, f *failure, kind replayreport.Kind, step int, message string) {
	t.Helper()
	require.NotNil(t, f, "the replay passed")
	assert.Contains(t, f.message, message)
	assert.Equal(t, kind, f.kind)
	assert.Equal(t, step, f.step)
}

func TestEachDistinctTraceGetsAFreshDriverAndIsCounted(t *testing.T) {
	var traces []*itf.Trace
	for i := range 200 {
		traces = append(traces, adding(1, 0, 1+i%15))
	}
	var drivers, states atomic.Int64
	report, f := counterEngine(t, func(_ testing.TB, d *Driver[counter], c *counter) {
		drivers.Add(1)
		d.State = func() (counter, error) { states.Add(1); return *c, nil }
	}).conform(specOf(traces...))
	require.Nil(t, f)
	assert.Equal(t, replayreport.Report{
		Samples: 200, Paths: 15, Steps: 45, Initial: 1, Replayed: 16, Transitions: 16,
		Actions: map[string]int{"add": 30, "reset": 15}, Uncompared: []string{"last"},
	}, report)
	assert.EqualValues(t, 15, drivers.Load())
	assert.EqualValues(t, 15*4, states.Load())
}

func TestStateIsComparedAfterEveryStep(t *testing.T) {
	for step := range 4 {
		_, f := counterEngine(t, sound).conform(specOf(withState(adding(1, 0, 1), step, counting(9))))
		requireFailure(t, f, replayreport.Divergence, step, "\n  count\n    model: 9\n    code:  ")
	}
}

func TestInitRunsBeforeTheFirstComparison(t *testing.T) {
	for _, name := range []string{"init", "start"} {
		e := counterEngine(t, func(_ testing.TB, d *Driver[counter], c *counter) {
			c.Count, d.Actions[name] = 7, d.Actions["reset"]
		})
		e.init = "start"
		_, f := e.conform(specOf(withState(adding(1, 0), 0, named("start"))))
		assert.Nil(t, f, name)
	}
}

func TestTracesThatProveNothingFail(t *testing.T) {
	unnamed, lacking, disabled := specOf(adding(1, 0)), specOf(adding(1, 0)), specOf(adding(1))
	unnamed.Actions = []string{"", "add", "reset"}
	lacking.Lacking = "defect stepWrong: it breaks nothing"
	disabled.Samples = 0
	for _, test := range []struct {
		spec    *cover.Script
		step    int
		message string
	}{
		{specOf(), 0, "there are no traces"},
		{specOf(adding()), 0, "no trace takes a step"},
		{specOf(adding(1, 2)), 0, "no trace took reset"},
		{specOf(withState(adding(1, 0), 2, named("init"))), 2, "not one run"},
		{specOf(withState(adding(1, 0), 2, named("halve"))), 2, `does not handle the action "halve"`},
		{specOf(withState(adding(1, 0), 2, named(""))), 2, "name the action"},
		{unnamed, 0, "name the action"},
		{disabled, 0, "no reachable state enables reset"},
		{lacking, 0, "defect stepWrong: it breaks nothing"},
	} {
		_, f := counterEngine(t, sound).conform(test.spec)
		requireFailure(t, f, replayreport.Setup, test.step, test.message)
	}
}

func TestADriversActionMustBelongToTheModelOrADefect(t *testing.T) {
	m := specOf(adding(1, 0))
	_, f := counterEngine(t, handling("halve")).conform(m)
	requireFailure(t, f, replayreport.Setup, 0, "no trace took the driver's halve")

	_, f = counterEngine(t, handling("halve")).conform(withDefect(m, withState(adding(2), 1, named("halve"))))
	assert.Nil(t, f)

	m.DefectActions = []string{"halve"}
	_, f = counterEngine(t, handling("halve")).conform(m)
	assert.Nil(t, f)
}

// None of these may count as a divergence, or a broken driver would kill mutants.
func TestADriversOwnFaultsAreSetupFailures(t *testing.T) {
	for _, test := range []struct {
		tweak   tweak
		step    int
		message string
	}{
		{func(_ testing.TB, d *Driver[counter], _ *counter) { d.State = nil }, 0, "the driver has no State"},
		{func(_ testing.TB, d *Driver[counter], _ *counter) {
			d.State = func() (counter, error) { return counter{9}, errors.New("closed") }
		}, 0, "State failed: closed"},
		{func(_ testing.TB, d *Driver[counter], _ *counter) {
			d.Actions["reset"] = func(*Step) error { return errors.New("closed") }
		}, 2, "action failed: closed"},
		{func(t testing.TB, _ *Driver[counter], _ *counter) { t.Skip("no disk") }, 0, "cannot be skipped: no disk"},
		{func(t testing.TB, _ *Driver[counter], _ *counter) { t.Cleanup(func() { t.Error("leak") }) }, 2, "leak"},
		{onReset(func(t testing.TB, _ *Step) { assert.Equal(t, 1, 2) }), 2, "Not equal"},
		{onReset(func(t testing.TB, _ *Step) { t.FailNow() }), 2, "called FailNow"},
		{onReset(func(testing.TB, *Step) { runtime.Goexit() }), 2, "ended its goroutine"},
		{onReset(func(testing.TB, *Step) { panic("oops") }), 2, "the driver panicked: oops"},
		{onReset(func(_ testing.TB, s *Step) { Pick[int](s, "m") }), 2, `no pick "m", only ["n"]`},
		{onReset(func(_ testing.TB, s *Step) { Pick[bool](s, "n") }), 2, `pick "n": bool cannot hold`},
		{onReset(func(testing.TB, *Step) { Pick[int](nil, "n") }), 2, "the driver panicked"},
		{onReset(func(t testing.TB, _ *Step) { t.Setenv("A", "b") }), 2, "pass replay.Sequential()"},
		{onReset(func(t testing.TB, _ *Step) { t.Chdir("..") }), 2, "pass replay.Sequential()"},
	} {
		_, f := counterEngine(t, test.tweak).conform(specOf(adding(1, 0)))
		requireFailure(t, f, replayreport.Setup, test.step, test.message)
	}
}

var panicInProduction = onReset(func(testing.TB, *Step) { (*stock.Shelf)(nil).Take() })

func TestAPanicInProductionIsTold(t *testing.T) {
	_, f := counterEngine(t, panicInProduction).conform(specOf(adding(1, 0)))
	requireFailure(t, f, replayreport.Panic, 2, "production code panicked: runtime error")
	assert.Contains(t, f.stack, "stock.go:")
}

func TestAPanicBelongsToTheInnermostFrameInTheModule(t *testing.T) {
	library := runtime.Frame{Function: "strings.Repeat", File: "strings.go"}
	driver := runtime.Frame{Function: "a.org/m%2ev2.drive", File: "m_test.go"}
	for function, production := range map[string]bool{
		"a.org/m%2ev2.Put": true, "a.org/m.v2/sub.Put": true, "a.org/m.v2/testdata/fake.Put": false, "a.org/m.v22.Put": false,
	} {
		frame := runtime.Frame{Function: function, File: "m.go"}
		assert.Equal(t, production, raisedInProduction([]runtime.Frame{library, frame, driver}, "a.org/m.v2"), function)
		assert.False(t, raisedInProduction([]runtime.Frame{library, driver, frame}, "a.org/m.v2"), function)
	}
}

func TestTheCodeMustDivergeFromEveryCounterexample(t *testing.T) {
	m, refuted := specOf(adding(1, 2)), withState(adding(1, 1), 2, counting(9))
	m.Actions = []string{"add"}
	m.DefectActions = []string{"reset"}
	report, f := counterEngine(t, sound).conform(withDefect(m, refuted, withState(adding(1), 1, counting(9))))
	require.Nil(t, f)
	assert.Equal(t, 2, report.Counterexamples)

	for _, test := range []struct {
		tweak   tweak
		trace   *itf.Trace
		kind    replayreport.Kind
		step    int
		message string
	}{
		{sound, adding(3, 3), replayreport.FollowsDefect, 2, "defect stepWrong to its end"},
		{sound, adding(3), replayreport.FollowsDefect, 1, "(not compared: last)"},
		{sound, withState(adding(3), 0, counting(9)), replayreport.Divergence, 0, "model: 9"},
		{sound, withState(adding(3), 1, named("halve")), replayreport.Setup, 1, `does not handle the action "halve", which the defect stepWrong takes`},
		{panicInProduction, adding(0), replayreport.Setup, 1, "must answer a counterexample with a different state"},
		{onReset(func(t testing.TB, _ *Step) { t.Error("no") }), withState(adding(0), 1, counting(9)), replayreport.Setup, 1, "no"},
	} {
		_, f := counterEngine(t, test.tweak).conform(withDefect(m, refuted, test.trace))
		requireFailure(t, f, test.kind, test.step, test.message)
	}
}

func TestTheCodeMustFollowACounterexampleUntilItDeparts(t *testing.T) {
	m := specOf(adding(1, 2))
	m.Actions = []string{"add"}
	m.DefectActions = []string{"reset"}
	const departs = 2
	for step := range 4 {
		_, f := counterEngine(t, sound).conform(withDefectFrom(departs, m, withState(adding(1, 1, 1), step, counting(9))))
		if step < departs {
			requireFailure(t, f, replayreport.Divergence, step, "model: 9")
		} else {
			// It may be later, since what departs first need not be compared.
			assert.Nil(t, f, step)
		}
	}
	_, f := counterEngine(t, panicInProduction).conform(withDefectFrom(departs, m, adding(0, 1)))
	requireFailure(t, f, replayreport.Panic, 1, "production code panicked")
}

func TestTheTimeoutMustBePositive(t *testing.T) {
	_, f := counterEngine(t, sound, StepTimeout(-time.Second)).conform(specOf(adding(1, 0)))
	requireFailure(t, f, replayreport.Setup, 0, "must be positive")
}
