package gate_test

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/gittest"
)

// projectOfOne returns a project with the check unit, and that check on its commit.
func projectOfOne(t *testing.T) (gate.Project, history.Subject) {
	repo := gittest.New(t)
	repo.Write("surety.yaml", "checks: [{label: unit, run: [true]}]\n")
	return gate.Project{Dir: repo.Dir, Evidence: t.TempDir()},
		history.Subject{Label: "unit", Input: history.Input{Mode: receipt.Committed, ID: repo.Commit()}}
}

func appendEnded(t *testing.T, s store.Store, subject history.Subject, state history.State) string {
	handle, duty, err := s.Start(t.Context(), subject, history.Start{})
	require.NoError(t, err)
	require.NoError(t, duty.Finish(t.Context(), history.Finish{State: state}))
	return handle
}

func TestSupervisorWithoutASoundHandleBlocks(t *testing.T) {
	project, unit := projectOfOne(t)
	otherPass := appendEnded(t, store.Open(project.Evidence), history.Subject{Label: "other", Input: unit.Input}, history.Passed)
	answering := func(handle string) []string {
		var answer bytes.Buffer
		require.NoError(t, gob.NewEncoder(&answer).Encode(struct{ Handle string }{handle}))
		path := filepath.Join(t.TempDir(), "answer")
		require.NoError(t, os.WriteFile(path, answer.Bytes(), 0o600))
		return []string{"cat", path}
	}
	for _, c := range []struct {
		supervisor []string
		want       string
	}{
		{[]string{"true"}, "gave no handle"},
		{[]string{"echo", "running"}, "gave no handle"},
		{[]string{"sh", "-c", "exec sleep 300 >&-"}, "gave no handle"},
		{answering(""), "gave no handle"},
		{answering(otherPass), "gave no handle"},
		{answering(history.Handle(unit, [6]byte{})), "unknown handle"},
		{[]string{"/no/such/supervisor"}, "cannot start a supervisor"},
	} {
		for _, detach := range []bool{false, true} {
			run, err := project.Run(t.Context(), gate.RunOptions{Supervisor: c.supervisor, Detach: detach})
			require.NoError(t, err)
			assert.Equal(t, "incomplete", run.Outcome, c)
			require.Len(t, run.Attempts, 1)
			assert.Equal(t, "error", run.Attempts[0].State, c)
			assert.Equal(t, []string{"recorder-failed"}, run.Attempts[0].Reasons, c)
			assert.Contains(t, run.Attempts[0].Diagnostics[0], c.want)
		}
	}
	verdict, err := project.Ready(t.Context(), gate.ReadyOptions{})
	require.NoError(t, err)
	assert.Equal(t, "blocked", verdict.Outcome)
}

func TestClockThatStepsBackLeavesTheOrder(t *testing.T) {
	project, unit := projectOfOne(t)
	other := history.Subject{Label: "other", Input: unit.Input}
	s, now := store.Open(project.Evidence), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	s.Now = func() time.Time {
		now = now.Add(-time.Hour)
		return now
	}
	want := []string{appendEnded(t, s, unit, history.Passed), appendEnded(t, s, other, history.Passed), appendEnded(t, s, unit, history.Failed)}

	all, err := project.History(t.Context())
	require.NoError(t, err)
	var listed []string
	for _, a := range all.Attempts {
		listed = append(listed, a.ID)
	}
	require.Equal(t, want, listed)
	assert.Greater(t, all.Attempts[0].StartedAt, all.Attempts[2].StartedAt)

	verification, err := project.Verify(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, want[2], verification.Checks[0].Attempt)
}
