package view

import (
	"cmp"
	"maps"
	"slices"

	"github.com/surety/surety/claims"
)

// statusOrder puts what needs attention first. A status that it lacks comes before all.
var statusOrder = []claims.Status{
	claims.Failing, claims.Incomplete, claims.Stale, claims.NotRun, claims.NotVerified, claims.Planned, claims.Evidenced,
}

const noArea = "(no area)"

type register struct {
	// Claims ends with those that are evidenced.
	Claims    []*claim
	Evidenced int
	Statuses  []share
	Filters   []filter
}

type claim struct {
	link
	Claim   claims.Claim
	Area    string
	Source  string
	Needs   []link
	Assumes []string
}

// share is one status's part of the claims. From and Width are percentages.
type share struct {
	Badge       badge
	Count       int
	From, Width float64
}

type filter struct {
	Name    string
	Options []option
}

type option struct {
	Value string
	Count int
}

// newRegister also tells each card which claims rest on it.
func newRegister(in Input, cards []*card) register {
	byID := map[string]*card{}
	for _, c := range cards {
		byID[c.ID] = c
	}
	assumptions, sources := map[string]string{}, map[string]string{}
	for _, a := range in.Config.Assumptions {
		assumptions[a.ID] = a.Statement
	}
	for _, c := range in.Config.Claims {
		sources[c.ID] = c.Pos.String()
	}
	sorted := slices.Clone(in.Assessment.Claims)
	slices.SortStableFunc(sorted, func(a, b claims.Claim) int {
		return slices.Index(statusOrder, a.Status) - slices.Index(statusOrder, b.Status)
	})
	var r register
	statuses, layers, areas := map[string]int{}, map[string]int{}, map[string]int{}
	for _, judged := range sorted {
		c := &claim{link: link{judged.ID, anchor("claim", judged.ID), badgeOf(string(judged.Status))}, Claim: judged, Source: sources[judged.ID]}
		c.Area = cmp.Or(judged.Area, noArea)
		for _, id := range judged.Needs {
			if found, ok := byID[id]; ok {
				c.Needs, found.Claims = append(c.Needs, found.link), append(found.Claims, c.link)
			} else {
				c.Needs = append(c.Needs, link{ID: id, Badge: badgeOf("not-run")})
			}
		}
		for _, id := range judged.Assumptions {
			c.Assumes = append(c.Assumes, cmp.Or(assumptions[id], id))
		}
		if statuses[c.Badge.Text] == 0 {
			r.Statuses = append(r.Statuses, share{Badge: c.Badge, From: percent(len(r.Claims), len(sorted))})
		}
		statuses[c.Badge.Text]++
		layers[string(judged.Layer)]++
		areas[c.Area]++
		r.Claims = append(r.Claims, c)
	}
	for i := range r.Statuses {
		s := &r.Statuses[i]
		s.Count = statuses[s.Badge.Text]
		s.Width = percent(s.Count, len(sorted))
	}
	r.Evidenced = statuses[string(claims.Evidenced)]
	r.Filters = []filter{newFilter("status", statuses), newFilter("layer", layers), newFilter("area", areas)}
	return r
}

func newFilter(name string, counts map[string]int) filter {
	f := filter{Name: name}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		f.Options = append(f.Options, option{value, counts[value]})
	}
	return f
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(1, whole)) }
