package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/result"
)

// absent is the state of a result in a run that did not plan it.
const absent = "absent"

type changes struct {
	Run result.Run
	// Notes say in what the runs differ besides their files.
	Notes           []string
	Claims, Results []change
}

// change has the present state in its link. Note lists the counts and bounds that moved.
type change struct {
	link
	Was  badge
	Note string
}

// compare judges the other run by today's claims, but on its own files: that they have changed since is the point.
func compare(in Input) *changes {
	now, then := in.Assessment, claims.Assess(in.Config, *in.Against, in.Against.Input)
	c := &changes{Run: then.Run}
	for _, note := range []struct {
		applies bool
		text    string
	}{
		{then.Profile != now.Profile, "That run had the profile " + then.Profile + "."},
		{then.Seed != now.Seed, "That run had the seed " + then.Seed + "."},
		{!then.Full(), "That run was not a full one."},
		{then.Stale, "Files were written during that run, so its results were stale."},
		{then.Input.Config != now.Input.Config, "The config has changed. Both runs are judged by today's claims."},
	} {
		if note.applies {
			c.Notes = append(c.Notes, note.text)
		}
	}
	for i, claim := range now.Claims {
		if was := then.Claims[i].Status; was != claim.Status {
			c.Claims = append(c.Claims, change{link{claim.ID, anchor("claim", claim.ID), badgeOf(string(claim.Status))}, badgeOf(string(was)), claim.Reason})
		}
	}
	c.Results = resultChanges(then.Run, now.Run, now.Stale)
	worstFirst(c.Claims)
	worstFirst(c.Results)
	return c
}

func resultChanges(then, now result.Run, stale bool) []change {
	before, after := then.ByID(), now.ByID()
	was, is := states(then), states(now)
	var all []change
	for _, id := range union(was, is) {
		c := change{link: link{ID: id, Badge: badgeOf(absent)}, Was: badgeOf(absent)}
		if state, ok := was[id]; ok {
			c.Was = badgeOf(state)
		}
		if state, ok := is[id]; ok {
			c.Anchor, c.Badge = anchor("result", id), badgeOf(state)
		}
		if c.Note = after[id].Reason; c.Was == c.Badge {
			c.Note = strings.Join(slices.Concat(moved(before[id].Counts, after[id].Counts), moved(steady(before[id]), steady(after[id]))), " · ")
			if c.Note == "" {
				continue
			}
		}
		if stale && after[id].Outcome == result.Pass {
			c.Badge = badgeOf(stalePass)
		}
		all = append(all, c)
	}
	return all
}

// steady leaves out a mutant's deadline, which follows from the timing of its run.
func steady(r result.Result) map[string]int {
	bounds := maps.Clone(r.Bounds)
	delete(bounds, "seconds")
	return bounds
}

func states(run result.Run) map[string]string {
	all := map[string]string{}
	for _, id := range run.Planned {
		all[id] = missing
	}
	for _, r := range run.Results {
		all[r.ID] = r.Outcome.String()
	}
	return all
}

func moved(before, after map[string]int) []string {
	var all []string
	for _, name := range union(before, after) {
		if before[name] != after[name] {
			all = append(all, fmt.Sprintf("%s %s → %s", name, number(before[name]), number(after[name])))
		}
	}
	return all
}

func union[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func worstFirst(all []change) {
	order := []string{"bad", "doubt", "quiet", "good"}
	slices.SortStableFunc(all, func(a, b change) int { return slices.Index(order, a.Badge.Tone) - slices.Index(order, b.Badge.Tone) })
}
