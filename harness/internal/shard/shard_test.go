package shard

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

func alike(name string, setup, count, weight int) *group {
	g := &group{setup: setup}
	for i := range count {
		g.pieces = append(g.pieces, piece{fmt.Sprint(name, i), weight})
	}
	return g
}

// loads gives each shard's weight, and the number of setups that are paid.
func loads(groups []*group, owners map[string]int, shards int) (all []int, setups int) {
	all = make([]int, shards)
	for _, g := range groups {
		paid := map[int]bool{}
		for _, p := range g.pieces {
			at := owners[p.key]
			if all[at] += p.weight; !paid[at] {
				all[at], paid[at] = all[at]+g.setup, true
			}
		}
		setups += len(paid)
	}
	return all, setups
}

func TestAGroupIsDividedOnlyToEvenTheShards(t *testing.T) {
	equal := []*group{alike("a", 20, 10, 5), alike("b", 20, 10, 5), alike("c", 20, 10, 5)}
	all, setups := loads(equal, split(equal, 3), 3)
	assert.Equal(t, []int{70, 70, 70}, all)
	assert.Equal(t, 3, setups)

	lopsided := []*group{alike("many", 20, 100, 5), alike("heavy", 0, 1, 100), alike("few", 20, 2, 5)}
	all, setups = loads(lopsided, split(lopsided, 3), 3)
	assert.ElementsMatch(t, []int{240, 225, 225}, all)
	assert.Equal(t, 5, setups)
}

func TestEveryPieceOfOurOwnNightlyHasOneShardAndTheShardsAreEven(t *testing.T) {
	c, err := config.Load("../../..")
	require.NoError(t, err)
	c.Mutate.Packages = []config.MutatedPackage{{Package: "./large"}, {Package: "./empty"}}
	work := Work{Config: c, Run: result.Run{Profile: config.ProfileNightly, Multiplier: 3}, Mutants: map[string][]string{}}
	for i := range 500 {
		work.Mutants["./large"] = append(work.Mutants["./large"], fmt.Sprint("mutant", i))
	}
	work.Run.Planned, err = plan.Make(c, config.ProfileNightly, result.Selection{})
	require.NoError(t, err)

	for _, shards := range []int{1, 2, 3, 7, 300} {
		var given, tried []string
		for index := 1; index <= shards; index++ {
			share := Take(work, index, shards)
			given, tried = append(given, share.Planned...), append(tried, share.Parts["./large"].IDs...)
			if slices.Contains(share.Planned, "generated:./large") {
				tried = append(tried, work.Mutants["./large"]...)
			}
			for _, m := range c.Models {
				assert.Equal(t, slices.Contains(share.Planned, "model:"+m.Name), share.Owns(ModelKey(m)))
			}
		}
		large := func(id string) bool { _, name, _ := result.SplitID(result.WholeID(id)); return name == "./large" }
		assert.ElementsMatch(t, slices.DeleteFunc(slices.Clone(work.Run.Planned), large), slices.DeleteFunc(given, large))
		assert.ElementsMatch(t, work.Mutants["./large"], tried)
		if groups := weigh(work).groups; shards < 10 {
			all, _ := loads(groups, split(groups, shards), shards)
			assert.Less(t, 100*slices.Max(all)/slices.Min(all), 120, all)
		}
	}
	assert.Equal(t, Take(work, 1, 3).Shard.Plan, Take(work, 2, 3).Shard.Plan)
	before := Take(work, 1, 3).Shard.Plan
	work.Mutants["./large"][0] = "another"
	assert.NotEqual(t, before, Take(work, 1, 3).Shard.Plan)
}
