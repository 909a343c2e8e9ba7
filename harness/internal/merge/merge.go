// Package merge joins the shards of one check into the run that one machine would have given. It is pure.
package merge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/harness/internal/tally"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
)

// Source is a shard's run, and the name of the folder that it came from.
type Source struct {
	Name string
	result.Run
}

// Join merges at least one shard. Where they disagree, it takes for the odd one out a shard that did
// not run on the current input, or else the later one.
func Join(c *config.Config, sources []Source, current result.Input) (result.Run, error) {
	if err := refusals(sources, current); err != nil {
		return result.Run{}, err
	}
	sources = slices.SortedFunc(slices.Values(sources), func(a, b Source) int { return a.Shard.Index - b.Shard.Index })
	first := sources[0]
	run := result.Run{
		State: result.Finished, Started: first.Started, Profile: first.Profile, Seed: first.Seed, Selection: first.Selection,
		Input: first.Input, Commit: first.Commit, Multiplier: first.Multiplier, Gap: gap(sources), Outside: map[string]string{},
	}
	found := map[string][]result.Result{}
	for _, s := range sources {
		if s.Started.Before(run.Started) {
			run.Started = s.Started
		}
		maps.Copy(run.Outside, s.Outside)
		run.Edited = append(run.Edited, s.Edited...)
		for _, r := range s.Results {
			// Nobody looked for edits after a shard that was killed, so only its findings count.
			if s.State != result.Running || r.Outcome == result.Fail {
				found[result.WholeID(r.ID)] = append(found[result.WholeID(r.ID)], r)
			}
			if r.Tree != s.Input.Tree {
				return result.Run{}, fmt.Errorf("%s: the result %s is from another tree than its shard", s.Name, r.ID)
			}
		}
	}
	run.Edited = sets.Sorted(run.Edited)
	unnamed := slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(id string) bool { return slices.Contains(first.Shard.Whole, id) })
	run.Planned = slices.Concat(first.Shard.Whole, unnamed)
	for _, id := range run.Planned {
		run.Results = append(run.Results, one(c, id, found[id], cmp.Or(run.Gap, "no shard gave it")))
	}
	return run, nil
}

// one gives a result from what the shards have of it: nothing, the whole, or parts.
func one(c *config.Config, id string, found []result.Result, gap string) result.Result {
	switch {
	case len(found) == 0:
		kind, name, _ := result.SplitID(id)
		return result.New(kind, name).With(result.Inconclusive, gap)
	case len(found) == 1 && found[0].ID == id:
		return found[0]
	}
	return tally.Join(c, id, found, gap)
}

// gap says what the shards left undone, or "" if nothing.
func gap(sources []Source) string {
	var gaps, missing []string
	of := sources[0].Shard.Of
	for index := 1; index <= of; index++ {
		if !slices.ContainsFunc(sources, func(s Source) bool { return s.Shard.Index == index }) {
			missing = append(missing, result.Shard{Index: index, Of: of}.String())
		}
	}
	if len(missing) == 1 {
		gaps = append(gaps, "shard "+missing[0]+" is missing")
	} else if len(missing) > 1 {
		gaps = append(gaps, "shards "+plain.List(missing)+" are missing")
	}
	for _, s := range sources {
		if s.State != result.Finished {
			gaps = append(gaps, fmt.Sprintf("shard %s did not finish", s.Shard))
		} else if s.Gap != "" {
			gaps = append(gaps, fmt.Sprintf("in shard %s %s", s.Shard, s.Gap))
		}
	}
	return strings.Join(gaps, "; ")
}
