package store_test

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/store"
)

// These tests are about what lies around the chains: locks, the counter, the key and the clock.

func TestAttemptWithoutItsLockNeverPasses(t *testing.T) {
	t.Parallel()
	base := readyProject(t)
	for by := range replacements {
		t.Run(by, func(t *testing.T) {
			p := base.copyFor(t)
			handle, duty := p.begin()
			lock := store.Folder(handle) + ".lock"
			p.replace(lock, by)
			if a, err := p.store().Find(handle); err != nil {
				require.ErrorIs(t, err, store.ErrDamaged)
			} else {
				require.Equal(t, history.Lost, a.State)
			}
			require.Error(t, duty.Finish(t.Context(), history.Finish{State: history.Passed}))
			assert.False(t, p.verdict().Ready)

			require.NoError(t, os.RemoveAll(p.path(lock)))
			assert.Equal(t, history.Lost, p.chain().Latest().State)
			p.requireRecovery(fault{})
		})
	}
}

func TestDamagedSharedFilesLoseNoHistory(t *testing.T) {
	t.Parallel()
	base := readyProject(t)
	before := standing(base.attempts())
	base.eachReplacement([]string{"lock", "order.json", "key.json"}, func(p project, name, by string) {
		assert.Equal(p, before, standing(p.attempts()))
		assert.True(p, p.verdict().Ready)

		// A writer carries on, or names the file, and deleting that file is the cure.
		if _, err := p.store().Waive(p.Context(), p.check.Subject(), history.Waive{}); err != nil {
			assert.NotEqual(p, "nothing", by)
			require.ErrorContains(p, err, name)
			require.NoError(p, os.Remove(p.path(name)))
		}
		p.requireRecovery(fault{})
	})
}

func TestResultsAreNotReusedUnderANewKey(t *testing.T) {
	t.Parallel()
	p := readyProject(t)
	p.replace("key.json", "nothing")
	require.ErrorContains(t, p.append("reuse", fault{}), "not written with this store's key")
	p.run(0)
	require.NoError(t, p.append("reuse", fault{}))
}

func TestOrderOutlastsTheCounterAndTheClock(t *testing.T) {
	t.Parallel()
	p := newProject(t, declare(t, twoChecks)[0])
	p.run(0)
	s, clock := p.store(), time.Now()
	s.Now = func() time.Time {
		clock = clock.Add(-time.Hour)
		return clock
	}
	for i, subject := range append(slices.Clone(subjects), p.check.Subject()) {
		p.replace("order.json", []string{"nothing", "an empty file", "a FIFO"}[i])
		_, duty, err := s.Start(t.Context(), subject, p.job().Start())
		require.NoError(t, err)
		require.NoError(t, duty.Finish(t.Context(), history.Finish{State: history.Failed}))
	}

	chains, faults := s.All()
	require.NoError(t, errors.Join(faults...))
	var all []*history.Attempt
	for _, chain := range chains {
		all = append(all, chain.Attempts...)
	}
	slices.SortFunc(all, func(a, b *history.Attempt) int { return cmp.Compare(b.StartedAt, a.StartedAt) })
	var orders []int
	for _, a := range all {
		orders = append(orders, a.Order)
	}
	assert.Equal(t, []int{1, 3, 5, 7}, orders)
	assert.Equal(t, []reason.Code{history.Failed.Reason()}, p.verdict().Checks[0].Reasons, "the pass has the latest time")
}

func TestEventTooLargeToReadIsNotWritten(t *testing.T) {
	t.Parallel()
	p := newProject(t, declare(t, twoChecks)[0])
	_, duty := p.begin()
	huge := outcome.Result{Warnings: []string{strings.Repeat("a", 4<<20)}}
	require.ErrorContains(t, duty.Finish(t.Context(), history.Finish{State: history.Passed, Result: huge}), "record limit of 4 MiB")
	assert.Equal(t, history.Lost, p.chain().Latest().State)
	p.requireRecovery(fault{})
}

func TestDeclaringAgainRestoresTheManifest(t *testing.T) {
	t.Parallel()
	p := project{T: t, evidence: t.TempDir()}
	declare := func(p project, manifest string) string {
		name, err := p.store().Declare([]byte(manifest))
		require.NoError(p, err)
		require.True(p, manifest == string(read(p.T, p.path(name))), "the manifest is not what was declared")
		return name
	}
	p.eachReplacement([]string{declare(p, "{}")}, func(p project, name, _ string) { assert.Equal(p, name, declare(p, "{}")) }, "a folder")

	overRecordLimit := strings.Repeat(" ", 5<<20)
	assert.Equal(t, declare(p, overRecordLimit), declare(p, overRecordLimit))
}
