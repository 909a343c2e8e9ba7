package view

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/surety/surety/internal/result"
)

type diff struct {
	Title string
	Lines []diffLine
}

// diffLine is Sign, then its text in three parts, of which the middle one is what changed.
type diffLine struct{ Sign, Before, Changed, After string }

// seededDiff is how a seeded mutant's detail starts, once the mutant has been applied. A test's output may follow.
var seededDiff = regexp.MustCompile(`\A(\S[^\n]*\.go:\d+: (?s:.*?))\n((?:- .*\n)+(?:\+ .*\n?)+)`)

// diffsOf returns a result's mutants as diffs, and what they leave of its detail.
func diffsOf(r result.Result) (diffs []diff, rest string) {
	if m := seededDiff.FindStringSubmatch(r.Detail); r.Kind == result.KindMutant && m != nil {
		return []diff{newDiff(m[1], m[2], len("- "))}, r.Detail[len(m[0]):]
	}
	for _, m := range r.Mutants {
		if m.Diff != "" {
			diffs = append(diffs, newDiff(fmt.Sprintf("%s, line %d: %s", m.Status, m.Line, m.ID), m.Diff, len("-")))
		}
	}
	return diffs, r.Detail
}

func newDiff(title, text string, signWidth int) diff {
	d := diff{Title: title}
	for line := range strings.Lines(text) {
		if line = strings.TrimSuffix(line, "\n"); len(line) >= signWidth && !strings.HasPrefix(line, "@@") {
			d.Lines = append(d.Lines, diffLine{Sign: line[:1], Before: line[signWidth:]})
		}
	}
	if len(d.Lines) == 2 && d.Lines[0].Sign != d.Lines[1].Sign {
		narrow(&d.Lines[0], &d.Lines[1])
	}
	return d
}

var token = regexp.MustCompile(`[\pL\pN_]+|[<>=!&|]+|.`)

// narrow marks the tokens that lie between two lines' common start and common end.
func narrow(removed, added *diffLine) {
	a, b := token.FindAllString(removed.Before, -1), token.FindAllString(added.Before, -1)
	start, end, most := 0, 0, min(len(a), len(b))
	for start < most && a[start] == b[start] {
		start++
	}
	for start+end < most && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for line, tokens := range map[*diffLine][]string{removed: a, added: b} {
		stop := len(tokens) - end
		line.Before, line.Changed, line.After = strings.Join(tokens[:start], ""), strings.Join(tokens[start:stop], ""), strings.Join(tokens[stop:], "")
	}
}
