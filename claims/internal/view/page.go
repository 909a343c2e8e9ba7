package view

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/result"
)

// named bounds the claims that the verdict names, and opened the failures that start unfolded.
const (
	named  = 6
	opened = 3
)

type page struct {
	Input
	Project string
	Verdict badge
	// Notes say why the run speaks for less than the whole of today's files.
	Notes []string
	register
	// Unevidenced holds the first of the claims that are not evidenced, and More counts the rest.
	Unevidenced []*claim
	More        int
	// Trouble holds every planned result that did not pass, failures first.
	Trouble []*card
	Changes *changes
	sections
}

// badge is a status in words, with the tone of its colour and sign.
type badge struct{ Text, Tone string }

// tones gives no colour of success to a word that it does not know.
var tones = map[string]string{
	"pass": "good", "evidenced": "good", "fail": "bad", "failing": "bad",
	"planned": "quiet", "not-verified": "quiet", "not-run": "quiet", "skipped": "quiet", absent: "quiet",
}

func badgeOf(text string) badge { return badge{text, cmp.Or(tones[text], "doubt")} }

// link leads to a claim or a result. It has no anchor if the page does not hold that.
type link struct {
	ID, Anchor string
	Badge      badge
}

func build(in Input) (page, error) {
	a := in.Assessment
	cards, err := newCards(in)
	if err != nil {
		return page{}, err
	}
	p := page{Input: in, Project: filepath.Base(in.Config.Root), Verdict: badgeOf(a.Outcome.String()), Notes: notes(a)}
	if a.Stale && a.Outcome != result.Fail {
		p.Verdict = badgeOf("stale")
	}
	p.register, p.sections = newRegister(in, cards), newSections(in.Config, cards)
	for _, c := range p.Claims[:len(p.Claims)-p.Evidenced] {
		if len(p.Unevidenced) < named {
			p.Unevidenced = append(p.Unevidenced, c)
		} else {
			p.More++
		}
	}
	p.Trouble = slices.DeleteFunc(slices.Clone(cards), (*card).Passed)
	urgency := map[result.Outcome]int{result.Fail: -1, result.Skipped: 1}
	slices.SortStableFunc(p.Trouble, func(a, b *card) int { return urgency[a.Result.Outcome] - urgency[b.Result.Outcome] })
	for _, c := range p.Trouble[:min(opened, len(p.Trouble))] {
		c.Open = c.Result.Outcome == result.Fail
	}
	if in.Against != nil {
		p.Changes = compare(in)
	}
	return p, nil
}

func notes(a claims.Assessment) []string {
	var all []string
	if len(a.Edited) > 0 {
		all = append(all, "These results are stale. Written during the run: "+strings.Join(a.Edited, ", ")+". Run surety check again.")
	} else if a.Stale {
		all = append(all, "These results are stale: the files have changed since the run, so nothing below is evidence for them. Run surety check again.")
	}
	if s := a.Selection; !s.Everything() {
		all = append(all, "This is a partial run, narrowed to "+strings.Join(slices.Concat(s.Only, s.Models, s.Claims), ", ")+".")
	}
	if a.Shard != nil {
		all = append(all, fmt.Sprintf("This is only shard %s of a check.", a.Shard))
	}
	if a.State != result.Finished {
		all = append(all, "The run did not finish: it is stored as "+string(a.State)+".")
	}
	if a.Gap != "" {
		all = append(all, "Work was left undone: "+a.Gap+".")
	}
	return all
}
