package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/guide"
)

// Change is a guideline whose text is not the one that its rule pins.
type Change struct {
	Rule      config.Rule
	Guideline guide.Guideline
}

// rules pairs the rules and the guidelines of each guide, one to one.
func (a *audit) rules(quoting map[place][]config.Claim) {
	rulesOf := map[string][]config.Rule{}
	for _, rule := range a.config.Rules {
		rulesOf[rule.Guide] = append(rulesOf[rule.Guide], rule)
	}
	for _, scan := range a.config.Guides.Scan {
		file, document := scan.Text, a.facts.Documents[scan.Text]
		if document == nil {
			a.fail("guide-unreadable", scan.Pos, "cannot scan %s: %s", file, a.unreadable(file))
			continue
		}
		for _, fault := range document.Faults {
			a.fail("guide-unreadable", config.Pos{File: file, Line: fault.Line}, "%s", fault.Message)
		}
		if len(document.Faults) > 0 {
			continue // Its guidelines would all seem removed.
		}
		if len(document.Guidelines) == 0 {
			a.fail("guide-unreadable", config.Pos{File: file}, "there are no guidelines below %q; exclude the file instead", a.config.Guides.Heading)
		}
		a.pair(file, document.Guidelines, rulesOf[file], quoting)
	}
}

func (a *audit) pair(file string, guidelines []guide.Guideline, rules []config.Rule, quoting map[place][]config.Claim) {
	index := newFinder(guidelines)
	ruleOf := make([]string, len(guidelines))
	for _, rule := range rules {
		found := index.find(rule)
		switch {
		case len(found) == 0 && rule.Block != "":
			a.fail("guideline-removed", rule.Pos, "rule %q: %s has no managed block %s; remove the rule", rule.ID, file, rule.Block)
		case len(found) == 0:
			a.fail("guideline-removed", rule.Pos, "rule %q: no guideline of %s starts with %q; remove the rule, or give it the new first words", rule.ID, file, rule.Starts)
		case len(found) > 1:
			a.fail("rule-ambiguous", rule.Pos, "rule %q fits both line %d and line %d of %s; it must fit one", rule.ID, guidelines[found[0]].Line, guidelines[found[1]].Line, file)
		case ruleOf[found[0]] != "":
			a.fail("rule-ambiguous", rule.Pos, "rule %q: %s:%d already has the rule %q", rule.ID, file, guidelines[found[0]].Line, ruleOf[found[0]])
		default:
			ruleOf[found[0]] = rule.ID
			a.pinned(rule, guidelines[found[0]])
			a.listed(rule, quoting[place{file, found[0]}])
		}
	}
	for i, g := range guidelines {
		if ruleOf[i] != "" {
			continue
		}
		finds := fmt.Sprintf("block: %q", g.Block)
		if g.Block == "" {
			finds = fmt.Sprintf("starts: %q", index.opening(i))
		}
		a.fail("guideline-new", config.Pos{File: file, Line: g.Line},
			"%s has no rule; add one with {guide: %q, %s, digest: %s}, an id, and claims or exempt", noun(g), file, finds, g.Digest())
	}
}

func noun(g guide.Guideline) string {
	if g.Block != "" {
		return "the managed block"
	}
	return "the guideline"
}

func (a *audit) pinned(rule config.Rule, g guide.Guideline) {
	if g.Digest() != rule.Digest.Text {
		a.changes = append(a.changes, Change{rule, g})
		a.fail("guideline-changed", config.Pos{File: rule.Guide, Line: g.Line},
			"%s is not the text that its rule (%s) pins; run surety claims review %s", noun(g), rule.Pos, rule.ID)
	}
}

// listed requires that a rule lists exactly the claims that quote its guideline.
func (a *audit) listed(rule config.Rule, quoting []config.Claim) {
	silent := map[string]bool{}
	for _, id := range rule.Claims {
		silent[id] = true
	}
	for _, claim := range quoting {
		if !silent[claim.ID] {
			a.fail("rule-claims", rule.Pos, "rule %q does not list the claim %q (%s), which quotes its guideline", rule.ID, claim.ID, claim.Pos)
		}
		delete(silent, claim.ID)
	}
	for _, id := range rule.Claims {
		if silent[id] {
			a.fail("rule-claims", rule.Pos, "rule %q lists the claim %q, which does not quote its guideline", rule.ID, id)
		}
	}
}

// finder looks up a rule's guideline without going through them all.
type finder struct {
	guidelines []guide.Guideline
	// sorted holds the indexes of all but the managed blocks, by text.
	sorted           []int
	digests, inBlock map[string][]int
}

func newFinder(guidelines []guide.Guideline) finder {
	f := finder{guidelines: guidelines, digests: map[string][]int{}, inBlock: map[string][]int{}}
	for i, g := range guidelines {
		if g.Block != "" {
			f.inBlock[g.Block] = append(f.inBlock[g.Block], i)
			continue
		}
		digest := g.Digest()
		f.sorted, f.digests[digest] = append(f.sorted, i), append(f.digests[digest], i)
	}
	slices.SortStableFunc(f.sorted, func(i, j int) int { return strings.Compare(guidelines[i].Text, guidelines[j].Text) })
	return f
}

// find prefers the very text that the rule pins, so that a newcomer with the same first words is the one reported.
func (f finder) find(rule config.Rule) []int {
	if rule.Block != "" {
		return f.inBlock[rule.Block]
	}
	starts := guide.Normalize(rule.Starts)
	if same := f.digests[rule.Digest.Text]; len(same) > 0 && strings.HasPrefix(f.guidelines[same[0]].Text, starts) {
		return same
	}
	return f.starting(starts)
}

// starting gives the guidelines that start so, up to two.
func (f finder) starting(words string) []int {
	from, _ := slices.BinarySearchFunc(f.sorted, words, func(i int, words string) int { return strings.Compare(f.guidelines[i].Text, words) })
	to := from
	for to < min(from+2, len(f.sorted)) && strings.HasPrefix(f.guidelines[f.sorted[to]].Text, words) {
		to++
	}
	return f.sorted[from:to]
}

// opening is enough of a guideline's first words to tell it from the others.
func (f finder) opening(i int) string {
	const fewest = 24
	text := f.guidelines[i].Text
	for end := fewest; end < len(text); end++ {
		if text[end] == ' ' && len(f.starting(text[:end])) == 1 {
			return text[:end]
		}
	}
	return text
}
