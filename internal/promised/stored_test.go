package promised

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

func TestStoredResultsOpenWhole(t *testing.T) {
	for _, name := range []string{"shard-1/results.json", "shard-1/failures.json", "shard-2/results.json", "merged/results.json"} {
		stored, again := filepath.Join("testdata/v1", name), filepath.Join(t.TempDir(), "again.json")
		run, err := result.ReadFile(stored)
		require.NoError(t, err)
		require.NoError(t, result.WriteFile(again, run))
		assert.JSONEq(t, read(t, stored), read(t, again), name)
	}
}

// An unknown key is an error, so loading shows that each is still known.
func TestStoredConfigKeepsItsKeysAndDefaults(t *testing.T) {
	c, err := config.Load("testdata/v1/every-key")
	require.NoError(t, err)
	require.Equal(t, []int{4, 1, 1, 1, 1, 2, 2, 1},
		[]int{len(c.Checks), len(c.Models), len(c.Proofs), len(c.Mutants), len(c.Mutate.Packages), len(c.Claims), len(c.Rules), len(c.Corpus.Entries)})

	defaults := c.Checks[3]
	assert.Equal(t, config.Check{
		Pos: defaults.Pos, Label: "defaults", Run: []config.Word{"true"},
		Cwd: ".", Timeout: 15 * time.Minute, Producer: "exit-code", FindingCodes: []int{1},
	}, defaults)
	assert.Equal(t, config.Bounds{Main: "large", Samples: 10, Steps: 20, Traces: 12, MaxStates: 13, MaxMemoryMiB: 140, WhenTooLarge: "sample"},
		c.Models[0].Bounds(config.ProfileNightly), "the nightly bounds start from those of ci")
	entry := c.Corpus.Entries[0]
	assert.Equal(t, config.CorpusEntry{
		Pos: entry.Pos, ID: "four", Property: "./tank:TestFits", Seed: 42, Size: 1, Example: "./tank:TestFourFits", Cause: "Four overflowed.",
	}, entry)
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}
