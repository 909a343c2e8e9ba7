package merge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/harness/internal/merge"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

var input = result.Input{Tree: "t", Config: "c"}

func source(name string, index int, id string) merge.Source {
	return merge.Source{Name: name, Run: result.Run{
		State: result.Finished, Profile: "nightly", Seed: "1", Multiplier: 2, Input: input, Outside: map[string]string{"gen.go": "x"},
		Shard:   &result.Shard{Index: index, Of: 2, Plan: "p", Whole: []string{"mutant:a", "mutant:b"}},
		Results: []result.Result{{ID: id, Kind: result.KindMutant, Outcome: result.Pass, Tree: input.Tree}},
	}}
}

func join(change func(second *merge.Source)) (result.Run, error) {
	second := source("two", 2, "mutant:b")
	change(&second)
	return merge.Join(&config.Config{}, []merge.Source{source("one", 1, "mutant:a"), second}, input)
}

func TestEachRefusalNamesTheShard(t *testing.T) {
	const plan = "two: shard 2/2 is from another plan than one: "
	for want, change := range map[string]func(*merge.Source){
		"two: is not a shard":                               func(s *merge.Source) { s.Shard = nil },
		"two: shard 1/2 is repeated: one holds it too":      func(s *merge.Source) { s.Shard.Index = 1 },
		"two: shard 2/2 is from another tree than one":      func(s *merge.Source) { s.Input.Tree = "u" },
		"another tree than one: they differ in gen.go":      func(s *merge.Source) { s.Outside["gen.go"] = "y" },
		"two: the result mutant:b is from another tree":     func(s *merge.Source) { s.Results[0].Tree = "u" },
		plan + "its config is d, not c":                     func(s *merge.Source) { s.Input.Config = "d" },
		plan + "its profile is ci, not nightly":             func(s *merge.Source) { s.Profile = "ci" },
		plan + "its seed is 2, not 1":                       func(s *merge.Source) { s.Seed = "2" },
		plan + "its multiplier is 3, not 2":                 func(s *merge.Source) { s.Multiplier = 3 },
		plan + "its selection is only [mutant]":             func(s *merge.Source) { s.Selection.Only = []string{"mutant"} },
		plan + "its division of the work is q, not p":       func(s *merge.Source) { s.Shard.Plan = "q" },
		plan + "it lists other work":                        func(s *merge.Source) { s.Shard.Whole = nil },
		"two: shard 2/3 is from another plan than one: its": func(s *merge.Source) { s.Shard.Of = 3 },
		"two: shard 2/2 repeats mutant:a, which one gave":   func(s *merge.Source) { s.Results[0].ID = "mutant:a" },
	} {
		_, err := join(change)
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatAShardLeftUndoneIsInconclusive(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*merge.Source)
		want   result.Outcome
		gap    string
	}{
		"finished":    {func(*merge.Source) {}, result.Pass, ""},
		"interrupted": {func(s *merge.Source) { s.State = result.Interrupted }, result.Pass, "shard 2/2 did not finish"},
		"killed":      {func(s *merge.Source) { s.State = result.Running }, result.Inconclusive, "shard 2/2 did not finish"},
		"killed after a finding": {
			func(s *merge.Source) { s.State, s.Results[0].Outcome = result.Running, result.Fail }, result.Fail, "shard 2/2 did not finish",
		},
		"cut off": {func(s *merge.Source) { s.Gap, s.Results = "time ran out", nil }, result.Inconclusive, "in shard 2/2 time ran out"},
		"silent":  {func(s *merge.Source) { s.Results = nil }, result.Inconclusive, ""},
	} {
		run, err := join(c.change)
		require.NoError(t, err, name)
		assert.Equal(t, result.Pass, run.Results[0].Outcome, name)
		assert.Equal(t, c.want, run.Results[1].Outcome, name)
		assert.Equal(t, c.gap, run.Gap, name)
		assert.Equal(t, c.gap == "", run.Full(), name)
	}
}

func TestAnEditDuringOneShardMakesAllStale(t *testing.T) {
	run, err := join(func(s *merge.Source) { s.Edited = []string{"a.go"} })
	require.NoError(t, err)
	assert.True(t, run.Stale(input))
}
