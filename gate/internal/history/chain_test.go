package history_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/internal/digest"
)

var (
	unit = history.Subject{Label: "unit"}
	key  = digest.Key{1}
)

func handle(n byte) string { return history.Handle(unit, [6]byte{n}) }

func start(handle string) history.Change {
	return history.Change{Start: &history.Start{Attempt: handle}}
}

func finish(n byte, state history.State) history.Change {
	return history.Change{Finish: &history.Finish{Attempt: handle(n), State: state, Receipt: "sum"}}
}

func cancel(n byte) history.Change {
	return history.Change{Cancel: &history.Cancel{Attempt: handle(n)}}
}

func reuse(n, source byte) history.Change {
	return history.Change{Reuse: &history.Reuse{Attempt: handle(n), Source: handle(source)}}
}

// write counts the order in tens, so that it differs from the sequence.
func write(t *testing.T, changes ...history.Change) (*history.Chain, [][]byte) {
	chain := &history.Chain{Subject: unit}
	var records [][]byte
	for i, change := range changes {
		record, err := chain.Append(key, change, 10*(i+1), "now")
		require.NoError(t, err)
		records = append(records, record)
	}
	return chain, records
}

// eventful has a pass, its reuse, a failure, a run that was asked to stop, and a waiver.
var eventful = []history.Change{
	start(handle(1)), finish(1, history.Passed), reuse(2, 1), start(handle(3)), finish(3, history.Failed),
	start(handle(4)), cancel(4), {Waive: &history.Waive{Reason: "why"}},
}

func TestEventsFoldIntoAttempts(t *testing.T) {
	written, records := write(t, eventful...)
	chain, err := history.Fold(unit.Name(), written.Head(), records)
	require.NoError(t, err)
	assert.Equal(t, written.Head(), chain.Head())

	type summary struct {
		handle, receipt     string
		state               history.State
		began, ended, order int
		cancelled           bool
	}
	var got []summary
	for _, a := range chain.Attempts {
		got = append(got, summary{a.Attempt, a.Finish.Receipt, a.State, a.Began, a.Ended, a.Order, a.CancelRequested})
	}
	require.Equal(t, []summary{
		{handle(1), "sum", history.Passed, 1, 2, 10, false},
		{handle(2), "sum", history.Passed, 3, 3, 30, false},
		{handle(3), "sum", history.Failed, 4, 5, 40, false},
		{handle(4), "", history.Running, 6, 0, 60, true},
	}, got)
	assert.Equal(t, []history.Waiver{{Waive: history.Waive{Reason: "why"}, Sequence: 8, Order: 80, At: "now"}}, chain.Waivers)

	run, reused := chain.Attempts[0], chain.Attempts[1]
	assert.Same(t, run, run.Origin())
	assert.Same(t, run, reused.Origin())
	assert.Same(t, chain.Attempts[3], chain.Live())
	assert.Same(t, chain.Attempts[3], chain.Latest())
	assert.Nil(t, new(history.Chain).Latest())
	assert.True(t, reused.Authentic(key))
	assert.False(t, reused.Authentic(digest.Key{2}))
}

func TestAChangeThatBreaksARuleIsRefused(t *testing.T) {
	const stale, ended, unfit = "its handle is not a new one of this chain", "its attempt is not running", "it reuses what is not a run that passed"
	for name, c := range map[string]struct {
		change history.Change
		why    string
	}{
		"no change":              {history.Change{}, "it says nothing"},
		"two changes":            {history.Change{Waive: &history.Waive{}, Cancel: cancel(4).Cancel}, "it says more than one thing"},
		"repeated handle":        {start(handle(1)), stale},
		"malformed handle":       {start(handle(9) + "/.."), stale},
		"foreign handle":         {start(history.Handle(history.Subject{Label: "lint"}, [6]byte{9})), stale},
		"reuse by an old handle": {reuse(3, 1), stale},
		"second finish":          {finish(3, history.Passed), ended},
		"finish of nothing":      {finish(9, history.Passed), ended},
		"cancel after the end":   {cancel(1), ended},
		"finish as lost":         {finish(4, history.Lost), "it ends an attempt in an unknown state"},
		"reuse of nothing":       {reuse(9, 8), unfit},
		"reuse of a reuse":       {reuse(9, 2), unfit},
		"reuse of a failure":     {reuse(9, 3), unfit},
	} {
		chain, _ := write(t, eventful...)
		untouched, _ := write(t, eventful...)
		_, err := chain.Append(key, c.change, 100, "now")
		require.EqualError(t, err, c.why, name)
		assert.Equal(t, untouched, chain, name)
	}
}

func TestOnlyARunningAttemptOfOneDeclarationIsJoinable(t *testing.T) {
	for name, c := range map[string]struct {
		running history.Attempt
		start   history.Start
		joins   bool
	}{
		"alike":             {running: history.Attempt{State: history.Running}, joins: true},
		"ended":             {running: history.Attempt{State: history.Passed}},
		"other declaration": {running: history.Attempt{State: history.Running}, start: history.Start{Declaration: "other"}},
		"independent start": {running: history.Attempt{State: history.Running}, start: history.Start{Independent: true}},
		"independent run":   {running: history.Attempt{State: history.Running, Start: history.Start{Independent: true}}},
	} {
		chain := history.Chain{Attempts: []*history.Attempt{&c.running}}
		assert.Equal(t, c.joins, chain.Joinable(c.start) != nil, name)
	}
}
