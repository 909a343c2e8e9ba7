package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/value"
)

// covering returns prefixes of the paths that between them show every key.
func covering(table *cover.Paths, names []string) ([]cover.Path, error) {
	shown, err := collectKeys(table, names)
	if err != nil {
		return nil, err
	}
	order, lengths := choosePrefixes(table.All, shown)
	prefixes := make([]cover.Path, len(order))
	for i, p := range order {
		prefixes[i] = table.All[p][:lengths[p]]
	}
	return prefixes, nil
}

// key is one thing to be shown: an action, alone or with one value of one name.
type key struct {
	action, name, value string
	// picked tells a pick from a variable of the same name.
	picked bool
}

// keyTable numbers keys as they are first met.
type keyTable map[key]int

// add returns the numbers of like with each of the values.
func (t keyTable) add(like key, values ...string) []int {
	numbers := make([]int, len(values))
	for i, text := range values {
		like.value = text
		if _, ok := t[like]; !ok {
			t[like] = len(t)
		}
		numbers[i] = t[like]
	}
	return numbers
}

// collectKeys numbers the distinct keys, and returns the numbers that each transition shows.
func collectKeys(table *cover.Paths, names []string) ([][]int, error) {
	keys, shown := keyTable{}, make([][]int, len(table.Transitions))
	for i, t := range table.Transitions {
		shown[i] = keys.add(key{action: table.Labels[t.Label].Action}, "")
	}
	for _, name := range sets.Sorted(names) {
		parts, before := strings.Split(name, "."), len(keys)
		variable, err := findVariable(table.Vars, value.GoField{Name: parts[0], Tagged: true})
		if err != nil {
			return nil, fmt.Errorf("in Covering: %w", err)
		}
		picked := make([][]int, len(table.Labels))
		for i, l := range table.Labels {
			picked[i] = keys.add(key{action: l.Action, name: name, picked: true}, shownValues(l.Picks[parts[0]], parts[1:])...)
		}
		column, texts := slices.Index(table.Vars, variable), map[int32][]string{}
		for i, t := range table.Transitions {
			if shown[i] = append(shown[i], picked[t.Label]...); column < 0 {
				continue
			}
			v := table.Row(t.To)[column]
			if texts[v] == nil {
				texts[v] = shownValues(table.Values[v], parts[1:])
			}
			shown[i] = append(shown[i], keys.add(key{action: table.Labels[t.Label].Action, name: name}, texts[v]...)...)
		}
		if len(keys) == before && len(table.All) > 0 {
			return nil, fmt.Errorf("the name %q given to Covering is no pick, variable or field of a variable in any trace", name)
		}
	}
	return shown, nil
}

// shownValues returns, as text, what lies at fields below v: nothing, a value, or each element of a set.
func shownValues(v value.Value, fields []string) []string {
	for _, field := range fields {
		v, _ = value.FieldOf(v, field)
	}
	if value.KindOf(v) == value.KindInvalid {
		return nil
	}
	if value.KindOf(v) != value.KindSet || len(value.Items(v)) == 0 {
		return []string{v.String()}
	}
	var texts []string
	for _, element := range value.Items(v) {
		// An element that is an empty set must not stand for the empty set.
		texts = append(texts, "has "+element.String())
	}
	return texts
}

// choosePrefixes returns how many states of each path to keep so that every key
// is kept. It greedily takes the most new keys for the fewest added steps. The
// paths come in the order of that choice, so that wrong code tends to fail early.
func choosePrefixes(paths []cover.Path, shown [][]int) (order, lengths []int) {
	count := 0
	for _, keys := range shown {
		count = max(count, slices.Max(keys)+1)
	}
	c := chooser{shown: shown, covered: make([]bool, count), seenIn: make([]int, count)}
	lengths = make([]int, len(paths))
	// While a path is not chosen its offer can only worsen, so its last one bounds its next.
	offers := slices.Repeat([]offer{unscanned}, len(paths))
	for {
		best, chosen := offer{cost: 1}, 0
		for p, path := range paths {
			if !offers[p].beats(best) {
				continue
			}
			if offers[p] = c.scan(path, lengths[p]); offers[p].beats(best) {
				best, chosen = offers[p], p
			}
		}
		if best.gain == 0 {
			return order, lengths
		}
		if lengths[chosen] == 0 {
			order = append(order, chosen)
		}
		lengths[chosen], offers[chosen] = best.length, unscanned
		for _, t := range paths[chosen][:best.length] {
			for _, k := range shown[t] {
				c.covered[k] = true
			}
		}
	}
}

// offer is a length for a path, the new keys that it gains, and the steps that it adds.
type offer struct{ length, gain, cost int }

// unscanned beats every real offer.
var unscanned = offer{gain: 1}

func (o offer) beats(other offer) bool { return o.gain*other.cost > other.gain*o.cost }

type chooser struct {
	shown   [][]int
	covered []bool
	// seenIn holds the last scan that met each key.
	seenIn []int
	scans  int
}

// scan returns the best way to lengthen a path of which some states are kept already.
func (c *chooser) scan(path cover.Path, kept int) offer {
	const startCost = 2 // a fresh driver, in steps
	c.scans++
	best, now := offer{cost: 1}, offer{length: kept}
	if kept == 0 {
		now.cost = startCost
	}
	for _, t := range path[kept:] {
		now.length++
		now.cost++
		for _, k := range c.shown[t] {
			if !c.covered[k] && c.seenIn[k] != c.scans {
				c.seenIn[k] = c.scans
				now.gain++
			}
		}
		if now.beats(best) {
			best = now
		}
	}
	return best
}
