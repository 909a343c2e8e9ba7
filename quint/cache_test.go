package quint_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
)

// coldCache gives the test a cache that holds only Quint, and a node that runs the shell code
// before it starts. Calls returns the subcommands that Quint got since it was last asked.
func coldCache(t *testing.T, before string) (calls func() []string) {
	t.Helper()
	command, err := pins.Quint(t.Context())
	require.NoError(t, err)
	tools, err := cache.Dir("tools")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.Symlink(tools, filepath.Join(dir, "tools")))
	log := filepath.Join(dir, "calls")
	script := fmt.Sprintf("#!/bin/sh\necho $2 >>%s\n%s\nexec %s \"$@\"\n", plain.Command(log), before, plain.Command(command[0]))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "node"), []byte(script), 0o700))
	t.Setenv(cache.EnvDir, dir)
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() []string {
		text, _ := os.ReadFile(log)
		require.NoError(t, os.RemoveAll(log))
		return strings.Fields(string(text))
	}
}

func TestCache(t *testing.T) {
	root := filepath.Join(t.TempDir(), "project")
	const limit = "module limit { pure val LIMIT = %d }"
	write(t, root, "../limit.qnt", fmt.Sprintf(limit, 3))
	write(t, root, "m.qnt", "\ufeffmodule m {\r\n"+`import limit.* from "../limit"
		var x: int
		action init = x' = 0
		action step = all { x < 3, x' = x + 1 }
		invariant small = x <= LIMIT }`)
	// The import is edited just as the simulation starts, to a value that breaks the invariant.
	calls := coldCache(t, fmt.Sprintf(`[ "$2" != run ] || echo '`+limit+`' >%s`, 1, plain.Command(filepath.Join(root, "../limit.qnt"))))
	m := declare("m.qnt", "")
	check := func() (digest string, r result.Result) {
		model, err := quint.Open(t.Context(), root, m, m.CI, "1")
		require.NoError(t, err)
		untested := model.Test(t.Context())
		assert.Equal(t, result.Pass, untested.Outcome)
		assert.Contains(t, untested.Reason, "zero tests ran")

		stopped, stop := context.WithCancel(t.Context())
		stop()
		assert.Equal(t, result.Inconclusive, model.Simulate(stopped)[0].Outcome)

		var group sync.WaitGroup
		for range 3 {
			group.Go(func() { _, _ = collect(t.Context(), model) })
		}
		defer group.Wait()
		return model.Digest(), model.Simulate(t.Context())[0]
	}

	digest, cold := check()
	assert.Equal(t, result.Pass, cold.Outcome, cold.Reason)
	assert.Equal(t, []string{"typecheck", "run"}, calls())

	edited, r := check()
	assert.NotEqual(t, digest, edited)
	assert.Equal(t, result.Fail, r.Outcome)
	assert.Equal(t, []string{"typecheck", "run", "confirm"}, calls())

	write(t, root, "../limit.qnt", fmt.Sprintf(limit, 3))
	_, warm := check()
	assert.Equal(t, cold, warm)
	assert.Empty(t, calls())

	folder, err := cache.Path("quint", "traces")
	require.NoError(t, err)
	entries, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)
	for _, entry := range entries {
		require.NoError(t, os.Truncate(entry, 200))
	}
	_, remade := check()
	assert.Equal(t, cold, remade)
	assert.Equal(t, []string{"run"}, calls())
}

func TestQuintThatDoesNotFinishSaysNothingAboutTheModel(t *testing.T) {
	for script, want := range map[string]string{
		"exit 0":     "no readable report",
		"kill -9 $$": "did not finish",
		"echo 'at x' >&2; echo 'RangeError: too deep' >&2; exit 1": "RangeError: too deep",
	} {
		t.Run(want, func(t *testing.T) {
			coldCache(t, script)
			m := declare("traps.qnt", "")
			_, err := quint.Open(t.Context(), "testdata", m, m.CI, "1")
			assert.ErrorContains(t, err, want)
			assert.NotErrorIs(t, err, quint.ErrInvalidModel)
		})
	}
}

func TestQuintsOwnSettingsDoNotReachIt(t *testing.T) {
	t.Setenv("QUINT_RETRY_NONDET_SMALLER_THAN", "0")
	coldCache(t, `echo "Error: retry=${QUINT_RETRY_NONDET_SMALLER_THAN-unset}" >&2; exit 1`)
	m := declare("traps.qnt", "")
	_, err := quint.Open(t.Context(), "testdata", m, m.CI, "1")
	assert.ErrorContains(t, err, "retry=unset")
}
