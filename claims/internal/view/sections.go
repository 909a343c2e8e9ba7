package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// sections puts each result in one group: its model's if it has one, and else its kind's.
type sections struct{ Models, Mutants, Others []*group }

type group struct {
	Name   string
	Cards  []*card
	Passed int
	// Replay is nil unless the group is a model's and the run planned to replay it.
	Replay  *card
	Actions []action
}

// Stale reports whether the group's passes speak of other files than today's.
func (g *group) Stale() bool {
	return slices.ContainsFunc(g.Cards, func(c *card) bool { return c.Badge == badgeOf(stalePass) })
}

// action is one bar of a model's picture. Width is its percentage of the longest.
type action struct {
	Name  string
	Count int
	Width float64
}

var modelKinds = []result.Kind{
	result.KindModel, result.KindInvariant, result.KindWitness, result.KindDefect, result.KindApalache, result.KindReplay,
}

func newSections(c *config.Config, cards []*card) sections {
	var s sections
	for _, m := range c.Models {
		s.Models = append(s.Models, &group{Name: m.Name})
	}
	for _, c := range cards {
		kind, name, _ := result.SplitID(c.ID)
		section, title := &s.Others, string(kind)
		if slices.Contains(modelKinds, kind) {
			section = &s.Models
			title, _, _ = strings.Cut(name, "/")
		} else if kind == result.KindMutant || len(c.Result.Mutants) > 0 {
			section = &s.Mutants
		}
		i := slices.IndexFunc(*section, func(g *group) bool { return g.Name == title })
		if i < 0 {
			i, *section = len(*section), append(*section, &group{Name: title})
		}
		g := (*section)[i]
		if g.Cards = append(g.Cards, c); c.Passed() {
			g.Passed++
		}
		if kind == result.KindReplay {
			g.Replay, g.Actions = c, actionsOf(c.Result.Actions)
		}
	}
	return s
}

func actionsOf(counts map[string]int) []action {
	var actions []action
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, name := range names {
		a := action{Name: name, Count: counts[name]}
		if a.Count > 0 {
			// A rare action must not look like one that was never taken.
			a.Width = max(1, percent(a.Count, counts[names[0]]))
		}
		actions = append(actions, a)
	}
	return actions
}
