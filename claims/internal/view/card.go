package view

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/result"
)

const (
	missing   = "missing"
	stalePass = "stale pass"
	// maxDetail bounds the output shown for one result. The stored results hold all of it.
	maxDetail = 64 << 10
)

// card is one planned result, of any kind. A page holds each once, and links to it elsewhere.
type card struct {
	link
	Result result.Result
	Open   bool
	// Summary is the line beside the id, and Output what the diffs leave of the result's detail.
	Summary, Output string
	Diffs           []diff
	Stepper         *stepper
	Facts           []fact
	KilledBy        *link
	Claims          []link
}

type fact struct{ Name, Value string }

func (c *card) Passed() bool { return c.Result.Outcome == result.Pass }

func newCards(in Input) ([]*card, error) {
	results, links := in.Assessment.ByID(), map[string]*link{}
	var cards []*card
	for _, id := range in.Assessment.Planned {
		c := &card{link: link{id, anchor("result", id), badgeOf(missing)}, Summary: "planned, but the run gave no result"}
		if r, ok := results[id]; ok {
			if err := c.fill(r, in); err != nil {
				return nil, err
			}
		}
		cards, links[id] = append(cards, c), &c.link
	}
	for _, c := range cards {
		c.KilledBy = links[c.Result.KilledBy]
	}
	return cards, nil
}

func (c *card) fill(r result.Result, in Input) (err error) {
	c.Result, c.Summary, c.Badge = r, r.Reason, badgeOf(r.Outcome.String())
	if in.Assessment.Stale && c.Passed() {
		c.Badge = badgeOf(stalePass)
	}
	if r.Kind == result.KindReplay && c.Passed() && c.Summary == "" {
		c.Summary = replayExtent(r)
	}
	c.Diffs, c.Output = diffsOf(r)
	if len(c.Output) > maxDetail {
		c.Output = strings.ToValidUTF8(c.Output[:maxDetail/2]+"\n[cut: the stored results hold the rest]\n"+c.Output[len(c.Output)-maxDetail/2:], "")
	}
	c.Stepper = newStepper(r, in.Folder)
	c.Facts, err = factsOf(r)
	return err
}

func replayExtent(r result.Result) string {
	n := func(name string) string { return number(r.Counts[name]) }
	if r.Counts["transitions"] > 0 {
		return "replayed " + n("replayed") + " of " + n("transitions") + " transitions, in " + n("paths") + " paths and " + n("steps") + " steps"
	}
	return "too large to explore; replayed " + n("samples") + " sampled traces, with " + n("replayed") + " transitions"
}

// shownElsewhere holds the members of a stored result that have a place of their own on the page.
var shownElsewhere = []string{
	"id", "kind", "outcome", "reason", "detail", "reproduce", "trace", "fault", "actions", "mutants", "killedBy", "tree", "milliseconds",
}

// factsOf lists all the other members as they are stored, so that a new one shows without a change here.
func factsOf(r result.Result) ([]fact, error) {
	r.Detail, r.Mutants = "", nil
	var members map[string]jsontext.Value
	stored, err := json.Marshal(r, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = json.Unmarshal(stored, &members)
	}
	if err != nil {
		return nil, err
	}
	var facts []fact
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.Contains(shownElsewhere, name) {
			facts = append(facts, fact{name, prose(members[name])})
		}
	}
	return append(facts, fact{"took", (time.Duration(r.Milliseconds) * time.Millisecond).String()}), nil
}

// prose writes JSON without its punctuation: an object on a line, and a list of objects one to a line.
func prose(v jsontext.Value) string {
	var (
		text    string
		count   int
		items   []jsontext.Value
		members map[string]jsontext.Value
		parts   []string
	)
	separator := ", "
	switch {
	case json.Unmarshal(v, &text) == nil:
		return text
	case json.Unmarshal(v, &count) == nil:
		return number(count)
	case json.Unmarshal(v, &items) == nil:
		for _, item := range items {
			if parts = append(parts, prose(item)); item.Kind() == '{' {
				separator = "\n"
			}
		}
	case json.Unmarshal(v, &members) == nil:
		separator = " · "
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if part := prose(members[name]); part != "" {
				parts = append(parts, name+" "+part)
			}
		}
	default:
		return string(v)
	}
	return strings.Join(parts, separator)
}
