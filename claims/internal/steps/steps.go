// Package steps lays a trace out for reading: each state, opened up just far enough to show what changed.
package steps

import (
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
)

const (
	// maxSteps and maxRows bound what one trace adds to a page. Its end is what is kept.
	maxSteps = 200
	maxRows  = 10_000
	maxValue = 2000
)

// Step is one state of a trace, and the call that led to it.
type Step struct {
	Index int
	Call  string
	Rows  []Row
}

// Row is a variable or a part of one.
type Row struct {
	Path, Value string
	// Was is the value before the step, and is empty if the step left it alone.
	Was string
}

// Of lays out the states up to the one with the index last. The first step that it returns is not
// state 0 if there are too many.
func Of(trace *itf.Trace, last int) []Step {
	var all []Step
	short := value.ShortNames(trace.Vars)
	for i, rows := last, 0; i >= 0 && len(all) < maxSteps && rows < maxRows; i-- {
		before, state := trace.States[max(0, i-1)], trace.States[i]
		step := Step{Index: i, Call: cut(value.Call(state.Action, state.Picks))}
		for v, name := range trace.Vars {
			step.add(short[v], before.Vars[name], state.Vars[name])
		}
		all, rows = append(all, step), rows+len(step.Rows)
	}
	slices.Reverse(all)
	return all
}

func (s *Step) add(path string, was, now value.Value) {
	if value.Equal(was, now) {
		s.Rows = append(s.Rows, Row{Path: path, Value: text(now)})
		return
	}
	oldNames, old := parts(was)
	names, current := parts(now)
	if len(names) == 0 || len(oldNames) == 0 {
		s.Rows = append(s.Rows, Row{Path: path, Value: text(now), Was: text(was)})
		return
	}
	for _, name := range oldNames {
		if _, kept := current[name]; !kept {
			names = append(names, name)
		}
	}
	for _, name := range names {
		s.add(path+name, old[name], current[name])
	}
}

// parts opens a record, a map or a list. A variant stays whole, as its payload means nothing without its tag.
func parts(v value.Value) (names []string, byName map[string]value.Value) {
	byName = map[string]value.Value{}
	add := func(name string, part value.Value) { names, byName[name] = append(names, name), part }
	switch _, _, variant := value.AsVariant(v); {
	case value.KindOf(v) == value.KindRecord && !variant:
		for _, field := range value.Fields(v) {
			add("."+value.QuoteName(field.Name), field.Value)
		}
	case value.KindOf(v) == value.KindMap:
		for _, entry := range value.Entries(v) {
			add("["+entry.Key.String()+"]", entry.Value)
		}
	case value.KindOf(v) == value.KindList:
		for i, item := range value.Items(v) {
			add("["+strconv.Itoa(i)+"]", item)
		}
	}
	return names, byName
}

func text(v value.Value) string {
	if value.KindOf(v) == value.KindInvalid {
		return value.Absent
	}
	return cut(v.String())
}

func cut(s string) string {
	if len(s) <= maxValue {
		return s
	}
	return strings.ToValidUTF8(s[:maxValue], "") + "…"
}
