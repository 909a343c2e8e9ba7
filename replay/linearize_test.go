package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/replay"
)

type leaseCall = replay.Call[leaseState]

func during(client int, began, ended int64, events ...leaseEvent) leaseCall {
	return leaseCall{Client: client, Began: began, Ended: ended, Events: events}
}

func pending(c leaseCall) leaseCall {
	c.Pending = true
	return c
}

// raceForLease has three goroutines acquire at once. Unless locked, each sees the lease free before any takes it.
func raceForLease(locked bool) []leaseCall {
	var (
		clock, token    atomic.Int64
		lock            sync.Mutex
		began, saw, all sync.WaitGroup
	)
	history := make([]leaseCall, 3)
	began.Add(len(history))
	saw.Add(len(history))
	acquire := func() bool {
		if locked {
			lock.Lock()
			defer lock.Unlock()
		}
		free := token.Load() == 0
		if saw.Done(); !locked {
			saw.Wait()
		}
		return free && token.Add(1) > 0
	}
	for client, worker := range []string{"a", "b", "c"} {
		all.Go(func() {
			at, e := clock.Add(1), by("acquire", worker)
			began.Done()
			began.Wait()
			e.Refused = !acquire()
			history[client] = during(client, at, clock.Add(1), e)
		})
	}
	all.Wait()
	return history
}

func TestGoroutinesAreJudgedByTheModel(t *testing.T) {
	out := inLeaseProject(t)
	spec := replay.Open[leaseState](t, "lease", "lease_large")

	good := probed(t, func(t testing.TB) { spec.Linearizable(t, raceForLease(true), time.Minute) })
	require.Empty(t, good.log)
	report, err := replayreport.ParseHistory(good.attrs[replayreport.KeyHistory])
	require.NoError(t, err)
	assert.Equal(t, replayreport.History{Model: "lease", Digest: report.Digest, Main: "lease_large", Step: "step", Calls: 3, Overlapping: 2}, report)
	assert.NoDirExists(t, out)

	bad := probed(t, func(t testing.TB) { spec.Linearizable(t, raceForLease(false), time.Minute) })
	bad.requireFailure(t, replayreport.Divergence, "the longest order has 1 of 3 calls, and cannot go on with client")
	assert.Contains(t, bad.log, "it allowed only other actions")
	pages, err := filepath.Glob(filepath.Join(out, "lease-*.html"))
	require.NoError(t, err)
	require.Len(t, pages, 1)
	assert.Contains(t, bad.log, pages[0])
	page, err := os.ReadFile(pages[0])
	require.NoError(t, err)
	assert.Contains(t, string(page), `acquire(w = \"b\")`)
	assert.Contains(t, string(page), `owner = \u0026#34;a`, "a state is escaped as HTML")
}

func TestEachGoodHistoryHasABadTwin(t *testing.T) {
	inLeaseProject(t)
	spec := replay.Open[leaseState](t, "lease", "")
	a, b := by("acquire", "a"), by("acquire", "b")
	owns := func(worker string) leaseEvent {
		return leaseEvent{Fits: func(_, now leaseState) bool { return now.Owner == worker }}
	}
	for name, twins := range map[string][2][]leaseCall{
		"only calls that overlap are reordered": {
			{during(0, 1, 4, refused(b)), during(1, 2, 3, a)},
			{during(0, 1, 2, refused(b)), during(1, 3, 4, a)},
		},
		"a pending call takes effect once, or never": {
			{pending(during(0, 1, 0, a)), during(1, 2, 3, owns("")), during(1, 4, 5, owns("a"))},
			{pending(during(0, 1, 0, a)), during(1, 2, 3, owns("a")), during(1, 4, 5, owns(""))},
		},
		"a pending call that is disabled does nothing": {
			{pending(during(0, 1, 0, by("write", "a"))), during(1, 2, 3, b)},
			{during(0, 1, 9, by("write", "a")), during(1, 2, 3, b)},
		},
		"a dead caller does nothing more": {
			{pending(during(0, 1, 4, a)), during(1, 2, 3, owns("")), during(1, 6, 7, owns("a"))},
			{pending(during(0, 1, 2, a)), during(1, 3, 4, owns("")), during(1, 6, 7, owns("a"))},
		},
		"a call's events take effect together": {
			{during(0, 1, 9, a, by("release", "a")), during(1, 2, 3, owns(""))},
			{during(0, 1, 9, a, by("release", "a")), during(1, 2, 3, owns("a"))},
		},
		"an open pick is settled once": {
			{during(0, 1, 2, leaseEvent{Action: "acquire"}), during(1, 3, 4, owns("b")), during(1, 5, 6, wrote("b", true))},
			{during(0, 1, 2, leaseEvent{Action: "acquire"}), during(1, 3, 4, owns("b")), during(1, 5, 6, wrote("a", true))},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Empty(t, probed(t, func(t testing.TB) { spec.Linearizable(t, twins[0], time.Minute) }).log)
			probed(t, func(t testing.TB) { spec.Linearizable(t, twins[1], time.Minute) }).requireFailure(t, replayreport.Divergence, "cannot go on with")
		})
	}
}

func TestAHistoryThatCannotBeJudgedIsNoPass(t *testing.T) {
	inLeaseProject(t)
	spec := replay.Open[leaseState](t, "lease", "")
	a := by("acquire", "a")
	// No order of these looks explains the write, and there are too many orders to try.
	endless := []leaseCall{during(0, 2, 3, by("write", "a"))}
	for client := range 60 {
		endless = append(endless, during(1+client, 1, 4, leaseEvent{State: &leaseState{}}))
	}
	for _, c := range []struct {
		kind    replayreport.Kind
		said    string
		history []leaseCall
	}{
		{replayreport.Inconclusive, "no call returned", nil},
		{replayreport.Inconclusive, "no call returned", []leaseCall{pending(during(0, 1, 0, a))}},
		{replayreport.Inconclusive, "did not advance", []leaseCall{during(0, 1, 2, refused(a)), during(0, 2, 3, a)}},
		{replayreport.Inconclusive, "did not advance", []leaseCall{during(0, 0, 0, a)}},
		{replayreport.Inconclusive, "gave no answer", endless},
		{replayreport.Setup, "needs an event", []leaseCall{during(0, 1, 2)}},
		{replayreport.Setup, "no action", []leaseCall{during(0, 1, 2, a), pending(during(1, 3, 0, by("take", "a")))}},
	} {
		probed(t, func(t testing.TB) { spec.Linearizable(t, c.history, 20*time.Millisecond) }).requireFailure(t, c.kind, c.said)
	}
	probed(t, func(t testing.TB) { spec.Linearizable(t, endless, 0) }).requireFailure(t, replayreport.Setup, "must be positive")

	mistyped := during(0, 1, 2, leaseEvent{Action: "acquire", Picks: replay.Picks{"w": 1}})
	probed(t, func(t testing.TB) { spec.Linearizable(t, []leaseCall{mistyped}, time.Minute) }).requireFailure(t, replayreport.Setup, `pick "w"`)
	for said, input := range map[string]fmt.Stringer{`pick "w"`: mistyped, "Input must be": a} {
		probed(t, func(t testing.TB) {
			assert.False(t, porcupine.CheckOperations(spec.Porcupine(t), slices.Repeat([]porcupine.Operation{{Input: input, Return: 1}}, 2)))
		}).requireFailure(t, replayreport.Setup, said)
	}
}
