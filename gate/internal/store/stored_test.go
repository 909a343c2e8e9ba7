package store_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/store"
)

// stored is never rewritten. Package gatetest names it too, but importing that would slow the start
// of each of the crash tests' processes.
const stored = "../../testdata/stored/"

// storedHistory opens a copy of an evidence folder that `surety run` wrote for the checks in
// checks.yaml, and returns its attempts, oldest first.
func storedHistory(t *testing.T) (s store.Store, all []*history.Attempt) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(stored+"evidence")))
	s = store.Open(dir)
	chains, faults := s.All()
	require.NoError(t, errors.Join(faults...))
	for _, chain := range chains {
		all = append(all, chain.Attempts...)
	}
	slices.SortFunc(all, func(a, b *history.Attempt) int { return cmp.Compare(a.Order, b.Order) })
	return s, all
}

func TestStoredHistoryKeepsOpening(t *testing.T) {
	s, all := storedHistory(t)
	require.Equal(t, []string{
		"6d5d69105b5f4c3f-c4686b2d8106 failed",
		"6d5d69105b5f4c3f-cf218526e8fd error",
		"6d5d69105b5f4c3f-a857a6f912e1 passed",
		"6d5d69105b5f4c3f-7fac156fd483 passed",
		"0988f8c0804396b5-3182647ed976 timed-out",
		"0988f8c0804396b5-291dbcaf7480 cancelled",
		"365f3c332c644c6b-6bd4d20a780e lost",
		"7e9cbe452acbfa6c-2ada79a81387 passed",
		"4123b05388263266-dee32795de63 passed",
		"8fa9a63c2730f74d-6fffc24a799a refused",
		"8fa9a63c2730f74d-d90ca1692acc passed",
	}, standing(all))
	source, reused, cancelled, suite, worktree := all[2], all[3], all[5], all[7], all[10]
	assert.Same(t, source, reused.Source)
	assert.Contains(t, source.Finish.Context, "env:CODE")
	assert.True(t, cancelled.CancelRequested)
	assert.Equal(t, &outcome.Counts{Passed: 1, Skipped: 1}, suite.Finish.Result.Tests)
	assert.Equal(t, []outcome.Skip{{Name: "b", Reason: "later"}}, suite.Finish.Result.Skipped)
	assert.True(t, worktree.Independent)

	chain, err := s.Read(cancelled.Subject)
	require.NoError(t, err)
	require.Len(t, chain.Waivers, 1)
	assert.Equal(t, history.Waive{Declaration: cancelled.Declaration, Reason: "It needs a faster machine.", Author: "Ada"}, chain.Waivers[0].Waive)

	key, err := s.Key()
	require.NoError(t, err)
	for _, a := range all {
		assert.Equal(t, a.State != history.Lost, a.Authentic(key), a.Attempt)
	}

	unit := declare(t, string(read(t, stored+"checks.yaml")))[0]
	unit.Identity = reused.Subject.Input.ID
	judgement := attempt.Evidence(s, unit, reused)
	assert.Equal(t, decide.Verified, judgement.Status, judgement.Reasons)

	waiver, err := s.Waive(t.Context(), reused.Subject, history.Waive{})
	require.NoError(t, err)
	assert.Equal(t, []int{8, 23}, []int{waiver.Sequence, waiver.Order}, "the chain and the counter go on from where they were")
}

// A new digest would turn every user's passes and waivers into pending checks.
func TestStoredChecksKeepTheirDeclarations(t *testing.T) {
	_, all := storedHistory(t)
	// This check has never run.
	want := map[string]string{"probed": "537d4b5ff4f27c7d39d1f974912362792c3e5de431f408eb2b52a92aa02e2652"}
	for _, a := range all {
		want[a.Subject.Label] = a.Declaration
	}
	got := map[string]string{}
	for _, check := range declare(t, string(read(t, stored+"checks.yaml"))) {
		got[check.Label] = check.Declaration()
	}
	assert.Equal(t, want, got)
}

func TestStoredManifestsKeepOpening(t *testing.T) {
	want := map[string]string{}
	for _, check := range declare(t, string(read(t, stored+"checks.yaml"))) {
		want[check.Label] = check.Declaration()
	}
	files, err := filepath.Glob(stored + "evidence/manifests/*.json")
	require.NoError(t, err)
	require.Len(t, files, 2)
	for _, file := range files {
		m, fault := manifest.Load(file)
		require.Nil(t, fault)
		require.NotEmpty(t, m.Entries)
		for _, entry := range m.Entries {
			require.Contains(t, want, entry.Label)
			assert.Equal(t, want[entry.Label], entry.Declaration, entry.Label)
		}
	}
}
