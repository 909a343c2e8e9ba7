package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gittest"
)

// Both checks exit with $CODE, which is no part of their input or their declaration.
const twoChecks = `checks:
  - label: plain
    run: &run [sh, -c, 'echo out; echo err >&2; exit "$CODE"']
  - label: reusable
    run: *run
    reuse: {env: [CODE]}
`

// declare commits a config to a new repository, and returns its checks.
func declare(t *testing.T, yaml string) []declared.Check {
	t.Helper()
	repo := gittest.New(t)
	repo.Write("surety.yaml", yaml)
	repo.Write("src/a.txt", "a\n")
	repo.Commit()
	c, err := config.Load(repo.Dir)
	require.NoError(t, err)
	return declared.FromConfig(t.Context(), c)
}

// project is a real check and an evidence folder.
type project struct {
	*testing.T
	check    declared.Check
	evidence string
}

func newProject(t *testing.T, check declared.Check) project {
	return project{t, check, filepath.Join(t.TempDir(), "evidence")}
}

// copyFor gives a test its own copy of the evidence.
func (p project) copyFor(t *testing.T) project {
	fresh := newProject(t, p.check)
	if _, err := os.Stat(p.evidence); err == nil {
		require.NoError(t, os.CopyFS(fresh.evidence, os.DirFS(p.evidence)))
	}
	return fresh
}

func (p project) store() store.Store { return store.Open(p.evidence) }

func (p project) path(name string) string { return filepath.Join(p.evidence, name) }

func (p project) job() attempt.Job { return attempt.Job{Evidence: p.evidence, Check: p.check} }

// attempts verifies the whole history, and returns the check's attempts.
func (p project) attempts() []*history.Attempt { return p.chain().Attempts }

func (p project) chain() *history.Chain {
	p.Helper()
	_, faults := p.store().All()
	require.NoError(p, errors.Join(faults...))
	chain, err := p.store().Read(p.check.Subject())
	require.NoError(p, err)
	return chain
}

func (p project) verdict() ready.Verdict {
	known, _ := attempt.Gather(p.store(), p.check) // the verdict holds the fault
	return ready.Decide([]ready.Check{known}, ready.Policy{})
}

// run records an attempt under a real supervisor, whose command exits with this code.
func (p project) run(code int) {
	p.Helper()
	_, err := p.supervise(fault{Code: code})
	require.NoError(p, err)
}

// begin starts an attempt that this process supervises.
func (p project) begin() (string, *store.Supervision) {
	p.Helper()
	handle, duty, err := p.store().Start(p.Context(), p.check.Subject(), p.job().Start())
	require.NoError(p, err)
	require.NotNil(p, duty, "it joined")
	return handle, duty
}

// standing is each attempt's handle and state.
func standing(attempts []*history.Attempt) []string {
	lines := []string{}
	for _, a := range attempts {
		lines = append(lines, a.Attempt+" "+string(a.State))
	}
	return lines
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}
