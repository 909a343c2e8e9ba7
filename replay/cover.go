package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/value"
)

// covering narrows paths to prefixes that between them show every key.
func covering(paths source, names []string) source {
	return func(yield func(path, error) bool) {
		all, keys, err := collectKeys(paths, names)
		if err != nil {
			yield(path{}, err)
			return
		}
		order, lengths := choosePrefixes(keys)
		for _, i := range order {
			if !yield(all[i].upTo(lengths[i]-1), nil) {
				return
			}
		}
	}
}

// key is one thing to be shown: an action, alone or with one value of one name.
type key struct {
	action, name, value string
	// picked tells a pick from a variable of the same name.
	picked bool
}

// collectKeys numbers the distinct keys, and returns the numbers for each state of each path.
func collectKeys(paths source, names []string) (all []path, keys [][][]int, err error) {
	numbers, used := map[key]int{}, map[string]bool{}
	for p, err := range paths {
		if err != nil {
			return nil, nil, err
		}
		row := make([][]int, len(p.States))
		err := eachKey(p, names, func(state int, k key) {
			number, ok := numbers[k]
			if !ok {
				number = len(numbers)
				numbers[k], used[k.name] = number, used[k.name] || k.value != ""
			}
			row[state] = append(row[state], number)
		})
		if err != nil {
			return nil, nil, err
		}
		all, keys = append(all, p), append(keys, row)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !used[name] }); i >= 0 && len(all) > 0 {
		return nil, nil, fmt.Errorf("the name %q given to Covering is no pick, variable or field of a variable in any trace", names[i])
	}
	return all, keys, nil
}

// eachKey gives show the keys of each state of a path.
func eachKey(p path, names []string, show func(state int, k key)) error {
	for i, s := range p.States {
		show(i, key{action: s.Action})
	}
	for _, name := range names {
		parts := strings.Split(name, ".")
		variable, err := findVariable(p.Vars, value.GoField{Name: parts[0], Tagged: true})
		if err != nil {
			return fmt.Errorf("in Covering: %w", err)
		}
		for i, s := range p.States {
			for _, text := range shownValues(s.Picks[parts[0]], parts[1:]) {
				show(i, key{action: s.Action, name: name, value: text, picked: true})
			}
			for _, text := range shownValues(s.Vars[variable], parts[1:]) {
				show(i, key{action: s.Action, name: name, value: text})
			}
		}
	}
	return nil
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
func choosePrefixes(keys [][][]int) (order, lengths []int) {
	const startCost = 2 // a fresh driver, in steps
	count := 0
	for _, row := range keys {
		count = max(count, slices.Max(slices.Concat(row...))+1)
	}
	lengths = make([]int, len(keys))
	covered := make([]bool, count)
	seenIn := make([]int, count) // the last scan that met each key
	for scan := 0; ; {
		best := struct{ path, length, gain, cost int }{cost: 1}
		for p, row := range keys {
			scan++
			gain, cost := 0, 0
			if lengths[p] == 0 {
				cost = startCost
			}
			for i := lengths[p]; i < len(row); i++ {
				cost++
				for _, k := range row[i] {
					if !covered[k] && seenIn[k] != scan {
						seenIn[k] = scan
						gain++
					}
				}
				if gain*best.cost > best.gain*cost {
					best.path, best.length, best.gain, best.cost = p, i+1, gain, cost
				}
			}
		}
		if best.gain == 0 {
			return order, lengths
		}
		if lengths[best.path] == 0 {
			order = append(order, best.path)
		}
		lengths[best.path] = best.length
		for _, k := range slices.Concat(keys[best.path][:best.length]...) {
			covered[k] = true
		}
	}
}
