package outdir_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/result"
)

func locked(t *testing.T, root, path string) *outdir.Dir {
	t.Helper()
	d, err := outdir.Resolve(root, path)
	require.NoError(t, err)
	unlock, err := d.Lock(t.Context(), func() { t.Error("nobody else has the folder") })
	require.NoError(t, err)
	t.Cleanup(unlock)
	return d
}

func TestNoPartialRunHidesAFullRunOrAFailure(t *testing.T) {
	d := locked(t, t.TempDir(), "")
	// check stores a run of one mutant, and returns the ids of the failures that then stand.
	check := func(state result.State, only []string, tree, mutant string, outcome result.Outcome) (failed []string) {
		r := result.New(result.KindMutant, mutant).With(outcome, "why")
		r.Tree = tree
		run := result.Run{
			State: result.Running, Profile: "ci", Seed: "1", Selection: result.Selection{Only: only},
			Input: result.Input{Tree: tree, Config: "C"}, Planned: []string{r.ID},
		}
		require.NoError(t, d.Begin(run))
		run.State, run.Results = state, []result.Result{r}
		_, err := d.Finish(run)
		require.NoError(t, err)
		stands, _, err := d.Load()
		require.NoError(t, err)
		assert.True(t, stands.Full())
		for _, r := range stands.Results {
			if r.Outcome == result.Fail {
				failed = append(failed, r.ID)
			}
		}
		return failed
	}
	some := []string{"mutant"}
	assert.Empty(t, check(result.Finished, nil, "T", "a", result.Pass))
	assert.Equal(t, []string{"mutant:a"}, check(result.Finished, some, "T", "a", result.Fail))
	both := []string{"mutant:a", "mutant:b"}
	assert.Equal(t, both, check(result.Interrupted, nil, "T", "b", result.Fail))
	assert.Equal(t, both, check(result.Finished, some, "another tree", "c", result.Fail))
	assert.Equal(t, both, check(result.Finished, some, "T", "a", result.Pass))
	assert.Empty(t, check(result.Finished, nil, "T", "a", result.Pass))
}

func TestTheFingerprintLeavesOutOnlyOutput(t *testing.T) {
	root := fspath.Real("", t.TempDir())
	write := func(name string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte("*\n"), 0o600))
	}
	write(".surety/.gitignore") // as a replay under plain go test leaves it
	locked(t, root, filepath.Join(root, "nightly"))
	locked(t, root, filepath.Join(root, "reused"))
	write("reused/code.go")
	write("docs/notes.txt")

	excludes := locked(t, root, "").Excluder()
	for file, want := range map[string]bool{
		".surety/results.json": true, "nightly/traces/a.itf.json": true,
		"reused/code.go": false, "docs/notes.txt": false, "results.json": false,
	} {
		assert.Equal(t, want, excludes(file), file)
	}
	for _, taken := range []string{"reused", "docs", "."} {
		_, err := outdir.Resolve(root, filepath.Join(root, taken))
		assert.ErrorContains(t, err, "which is not Surety's", taken)
	}
}

func TestASecondCheckWaits(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	_, err := locked(t, t.TempDir(), "").Lock(ctx, giveUp)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAFailureStandsAlsoWithoutAFullRun(t *testing.T) {
	d := locked(t, t.TempDir(), "")
	failedAfter := func(tree string, outcome result.Outcome) bool {
		r := result.New(result.KindMutant, "a").With(outcome, "why")
		r.Tree = tree
		run := result.Run{
			State: result.Finished, Profile: "ci", Seed: "1", Selection: result.Selection{Only: []string{"mutant"}},
			Input: result.Input{Tree: tree, Config: "C"}, Planned: []string{r.ID},
		}
		require.NoError(t, d.Begin(run))
		run.Results = []result.Result{r}
		_, err := d.Finish(run)
		require.NoError(t, err)
		stands, _, err := d.Load()
		require.NoError(t, err)
		return stands.Failed()
	}
	assert.True(t, failedAfter("T", result.Fail))
	assert.True(t, failedAfter("T", result.Pass))
	assert.True(t, failedAfter("T", result.Pass))
	assert.False(t, failedAfter("another tree", result.Pass))
}
