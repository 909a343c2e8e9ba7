// Package tally turns what became of a package's generated mutants into results. It is pure, so
// that one run and a merge of parts judge alike.
package tally

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/mutants"
)

// countOf is the count, in a part, of the mutants of all parts.
const countOf = "of"

// Trial is what one attempt at some of a package's mutants showed.
type Trial struct {
	Mutants []result.Mutant
	// Of counts all of the package's mutants.
	Of int
	// Doubt, if it is set, says why the trial cannot pass, and Detail shows it.
	Doubt, Detail string
}

// Judge gives the result with that id, which may be a part's.
func Judge(c *config.Config, id string, t Trial) result.Result {
	kind, name, _ := result.SplitID(result.WholeID(id))
	part := id != result.WholeID(id)
	r := result.Result{ID: id, Kind: kind, Counts: map[string]int{}}
	r.Mutants = slices.SortedFunc(slices.Values(t.Mutants), func(a, b result.Mutant) int { return strings.Compare(a.ID, b.ID) })
	for _, status := range mutants.Statuses() {
		r.Counts[string(status)] = 0
	}
	for _, m := range r.Mutants {
		r.Counts[m.Status]++
	}
	count := func(status mutants.Status) int { return r.Counts[string(status)] }
	killed, alive := count(mutants.Killed), count(mutants.Survived)+count(mutants.Uncovered)
	decided := killed + alive + count(mutants.Equivalent)
	if part {
		r.Counts[countOf] = t.Of
	}
	if kind == result.KindGenerated {
		if reason, detail := finding(c, name, r.Mutants); reason != "" {
			r.Detail = detail
			return r.With(result.Fail, reason)
		}
	}
	switch tried := decided + count(mutants.TimedOut) + count(mutants.Unviable); {
	case t.Doubt != "":
		r.Detail = t.Detail
		return r.With(result.Inconclusive, t.Doubt)
	case tried != len(r.Mutants) || !part && tried != t.Of:
		return r.With(result.Inconclusive, fmt.Sprintf("%d of the %d mutants in %s were tried", tried, t.Of, name))
	case part:
		return r.With(result.Pass, fmt.Sprintf("tried %d of the %d mutants; only the merge judges the package", tried, t.Of))
	case killed+alive == 0:
		return r.With(result.Inconclusive, name+" has no viable mutant that finishes and is not equivalent")
	case kind == result.KindGenerated:
		return r.With(result.Pass, summary(r.Counts))
	}
	p, _ := c.MutatedPackage(name)
	return byReplay(r, p, killed, killed+alive)
}

func byReplay(r result.Result, p config.MutatedPackage, killed, of int) result.Result {
	r.Counts["percent"] = 100 * killed / of
	reason := fmt.Sprintf("replays alone kill %d of %d mutants in %s (%d%%)", killed, of, p.Name(), r.Counts["percent"])
	if r.Counts["percent"] < p.ReplayKills {
		r.Detail = describe(alive(r.Mutants))
		return r.With(result.Fail, fmt.Sprintf("%s, below the %d%% that %s requires", reason, p.ReplayKills, p.Pos))
	}
	return r.With(result.Pass, reason)
}

func alive(all []result.Mutant) []result.Mutant {
	return slices.DeleteFunc(slices.Clone(all), func(m result.Mutant) bool { return !mutants.Status(m.Status).Alive() })
}

// finding describes the mutants that no test noticed, and the declarations that a kill refuted.
func finding(c *config.Config, name string, all []result.Mutant) (reason, detail string) {
	for _, e := range c.Mutate.Equivalent {
		if slices.ContainsFunc(all, func(m result.Mutant) bool { return m.ID == e.ID && m.Status == string(mutants.Killed) }) {
			reason = "a mutant in " + name + " that is declared equivalent was killed"
			detail += fmt.Sprintf("%s: %s was killed; remove the stale declaration\n", e.Pos, e.ID)
		}
	}
	if left := alive(all); len(left) > 0 {
		reason = fmt.Sprintf("%d of %d mutants in %s survived or are uncovered", len(left), len(all), name)
		detail += describe(left)
	}
	return reason, detail
}

func describe(all []result.Mutant) string {
	var b strings.Builder
	for _, m := range all {
		fmt.Fprintf(&b, "%s, line %d: %s\n", m.Status, m.Line, m.ID)
		if m.Diff != "" {
			fmt.Fprintln(&b, strings.TrimSuffix(m.Diff, "\n"))
		}
	}
	return b.String()
}

func summary(counts map[string]int) string {
	var parts []string
	for _, status := range mutants.Statuses() {
		if n := counts[string(status)]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return strings.Join(parts, ", ")
}

// Join gives the result with that id from the parts that there are. Gap says why some may be absent.
func Join(c *config.Config, id string, parts []result.Result, gap string) result.Result {
	var t Trial
	var rest result.Result
	tools, byID := map[string]string{}, map[string]result.Mutant{}
	for _, part := range parts {
		for _, m := range part.Mutants {
			byID[m.ID] = m
		}
		t.Of = max(t.Of, part.Counts[countOf])
		if part.Outcome != result.Pass && part.Outcome != result.Fail && t.Doubt == "" {
			t.Doubt, t.Detail = part.Reason, part.Detail
		}
		maps.Copy(tools, part.Tools)
		rest.Outside, rest.Milliseconds = append(rest.Outside, part.Outside...), rest.Milliseconds+part.Milliseconds
	}
	if t.Mutants = slices.Collect(maps.Values(byID)); len(t.Mutants) < t.Of {
		t.Doubt = cmp.Or(t.Doubt, gap)
	}
	r := Judge(c, id, t)
	r.Tools, r.Outside, r.Milliseconds = tools, sets.Sorted(rest.Outside), rest.Milliseconds
	return r
}
