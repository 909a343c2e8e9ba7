package eval

import "slices"

// label is what `quint run --mbt` would record for the branch so far. A choice restores it before
// each alternative.
type label struct {
	action Word // zero until a named action is entered
	// The picks are Machine.picks[from:to]. Earlier entries are never overwritten.
	from, to int
}

func (l *label) enter(action Word) {
	if l.action == 0 {
		l.action = action
	}
}

func (l *label) erase() { l.action, l.from = 0, l.to }

// outcomes says which action names the rest of a step can end up recording.
type outcomes struct {
	fresh []string // if no action is named yet
	named []string // if one is, not counting that one
	keeps bool     // whether that one can survive
}

var finalOutcomes = outcomes{fresh: []string{""}, keeps: true}

// entering gives the outcomes of entering an action before o, or of an `any` if action is "".
func (o outcomes) entering(action string) outcomes {
	switch {
	case action == "":
		return outcomes{fresh: o.fresh, named: o.fresh}
	case o.keeps:
		return outcomes{union(o.named, []string{action}), o.named, true}
	}
	return outcomes{fresh: o.named, named: o.named}
}

// perhaps gives the outcomes of a condition before o that may enter or erase in any order.
func (o outcomes) perhaps(labels []string) outcomes {
	// Erasing sorts first, so the second round lets it come before a name as well as after.
	for range 2 {
		for _, action := range labels {
			o = o.or(o.entering(action))
		}
	}
	return o
}

func (o outcomes) or(other outcomes) outcomes {
	return outcomes{union(o.fresh, other.fresh), union(o.named, other.named), o.keeps || other.keeps}
}

// union merges two sorted sets, and changes neither.
func union(a, b []string) []string {
	if len(b) == 0 {
		return a
	}
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}
