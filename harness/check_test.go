package harness_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// With the mutant compiled in, the test says so in the folder $RUNNING and then waits.
const module = `
-- go.mod --
module example.com/m

go 1.26
-- m.go --
package m

const right = true
-- m_test.go --
package m

import ("os"; "testing"; "time")

func TestIt(t *testing.T) {
	if !right {
		os.Mkdir(os.Getenv("RUNNING"), 0o755)
		time.Sleep(time.Hour)
	}
}
-- surety.yaml --
mutants: [{id: waits, defect: D, file: m.go, search: "true", replace: "false", killedBy: ".:TestIt", timeout: 5m}]
claims: [{id: c, statement: S, layer: example, evidence: ["test:.:TestIt", "mutant:waits"], notVerified: [N]}]
`

func load(t *testing.T, archive string) *config.Config {
	t.Helper()
	root := t.TempDir()
	require.NoError(t, txtar.Write(txtar.Parse([]byte(archive)), root))
	c, err := config.Load(root)
	require.NoError(t, err)
	return c
}

func TestAnInterruptionKeepsFinishedResultsAndLeavesNothingBehind(t *testing.T) {
	c, running, scratch := load(t, module), filepath.Join(t.TempDir(), "running"), t.TempDir()
	t.Setenv("RUNNING", running)
	t.Setenv("TMPDIR", scratch)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var report harness.Report
	ended := make(chan error)
	go func() {
		var err error
		report, err = harness.Check(ctx, c, harness.Options{})
		ended <- err
	}()
	require.Eventually(t, func() bool { _, err := os.Stat(running); return err == nil }, 5*time.Minute, 10*time.Millisecond)

	midway, err := harness.Stored(t.Context(), c, "")
	require.NoError(t, err)
	assert.Equal(t, result.Pass, midway.ByID()["test:.:TestIt"].Outcome)
	assert.Equal(t, "the run has not ended", midway.Reason)

	interrupt()
	require.NoError(t, <-ended)
	assert.Equal(t, result.Inconclusive, report.Outcome)
	assert.Equal(t, []string{"mutant:waits"}, report.Missing)
	assert.Equal(t, claims.Incomplete, report.Claims[0].Status)
	assert.Empty(t, report.Edited)
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestWithoutGoEveryResultIsInconclusive(t *testing.T) {
	c := load(t, module)
	t.Setenv("PATH", t.TempDir())
	report, err := harness.Check(t.Context(), c, harness.Options{})
	require.NoError(t, err)
	assert.Equal(t, result.Inconclusive, report.Outcome)
	require.Len(t, report.Results, 2)
	for _, r := range report.Results {
		assert.Equal(t, result.Inconclusive, r.Outcome, r.ID)
		assert.Regexp(t, "need a working go command", r.Reason)
	}
}
