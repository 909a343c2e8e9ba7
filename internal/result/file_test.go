package result_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/result"
)

func sample() result.Run {
	r := result.New(result.KindMutant, "m").With(result.Fail, "survived")
	r.Tree = "T"
	return result.Run{
		State: result.Finished, Profile: "ci", Seed: "1", Input: result.Input{Tree: "T", Config: "C"},
		Edited: []string{}, Planned: []string{"mutant:m"}, Results: []result.Result{r},
	}
}

func TestReadFileTakesOnlyWhatWriteFileWrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.json")
	require.NoError(t, result.WriteFile(path, sample()))
	got, err := result.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, sample(), got)

	written, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, c := range []struct{ old, wrong, want string }{
		{`"version": 1`, `"version": 2`, "version 2"},
		{`"outcome": "fail"`, `"outcome": "fail", "outcome": "pass"`, "duplicate"},
		{`"outcome": "fail"`, `"outcome": "fail", "OUTCOME": "pass"`, "unknown object member"},
		{`"outcome": "fail"`, `"outcome": "PASS"`, "unknown outcome"},
		{`"outcome": "fail"`, `"outcome": 1`, "unmarshal JSON number"},
		{`"reason": "survived",`, ``, "neither a pass nor has a reason"},
		{`"state": "finished",`, ``, "unknown state"},
		{`"edited": [],`, `"edited": null,`, "lacks edited"},
		{`"id": "mutant:m"`, `"id": "mutant:n"`, "unplanned"},
		{`"kind": "mutant"`, `"kind": "test"`, "wrong kind"},
		{`"config": "C"`, `"config": ""`, "lacks its profile, seed or input"},
		{"{", "\ufeff{", "invalid character"},
		{"\n}\n", "\n", "unexpected EOF"},
	} {
		require.Contains(t, string(written), c.old)
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(written), c.old, c.wrong, 1)), 0o600))
		_, err := result.ReadFile(path)
		assert.ErrorContains(t, err, c.want, c.wrong)
	}
}

func TestAnyDifferenceInInputIsStale(t *testing.T) {
	assert.False(t, sample().Stale(sample().Input))
	for name, change := range map[string]func(*result.Run){
		"tree":          func(r *result.Run) { r.Input.Tree = "other" },
		"config":        func(r *result.Run) { r.Input.Config = "other" },
		"edit":          func(r *result.Run) { r.Edited = []string{"a.go"} },
		"result's tree": func(r *result.Run) { r.Results[0].Tree = "other" },
	} {
		run := sample()
		change(&run)
		assert.True(t, run.Stale(sample().Input), name)
	}
	assert.True(t, result.Run{}.Stale(result.Input{}))
}
