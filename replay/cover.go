package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/value"
)

// covering narrows paths to prefixes that between them show every key: an
// action together with the values of the named picks and variables.
func covering(paths source, names []string) source {
	return func(yield func(path, error) bool) {
		all, keys, err := collectKeys(paths, names)
		if err != nil {
			yield(path{}, err)
			return
		}
		for i, length := range choosePrefixes(keys) {
			if length > 0 && !yield(all[i].upTo(length-1), nil) {
				return
			}
		}
	}
}

// collectKeys numbers the distinct keys, and returns the number for each state of each path.
func collectKeys(paths source, names []string) (all []path, keys [][]int, err error) {
	numbers := map[string]int{}
	used := make([]bool, len(names))
	for p, err := range paths {
		if err != nil {
			return nil, nil, err
		}
		texts, err := keysOf(p, names, used)
		if err != nil {
			return nil, nil, err
		}
		row := make([]int, len(texts))
		for i, text := range texts {
			if _, ok := numbers[text]; !ok {
				numbers[text] = len(numbers)
			}
			row[i] = numbers[text]
		}
		all, keys = append(all, p), append(keys, row)
	}
	if i := slices.Index(used, false); i >= 0 && len(all) > 0 {
		return nil, nil, fmt.Errorf("the name %q given to Covering is no pick, variable or field of a variable in any trace", names[i])
	}
	return all, keys, nil
}

// keysOf returns each state's key as text, and marks the names that stand for something.
func keysOf(p path, names []string, used []bool) ([]string, error) {
	keys := make([]string, len(p.States))
	for i, s := range p.States {
		keys[i] = s.Action
	}
	for n, name := range names {
		parts := strings.Split(name, ".")
		variable, err := findVariable(p.Vars, value.GoField{Name: parts[0], Tagged: true})
		if err != nil {
			return nil, fmt.Errorf("in Covering: %w", err)
		}
		for i, s := range p.States {
			for _, v := range []value.Value{s.Picks[parts[0]], s.Vars[variable]} {
				for _, field := range parts[1:] {
					v, _ = value.FieldOf(v, field)
				}
				used[n] = used[n] || value.KindOf(v) != value.KindInvalid
				keys[i] += "\n" + v.String()
			}
		}
	}
	return keys, nil
}

// choosePrefixes returns how many states of each path to keep so that every key
// is kept. It greedily takes the most new keys for the fewest added steps.
func choosePrefixes(keys [][]int) []int {
	const startCost = 2 // a fresh driver, in steps
	count := 0
	for _, row := range keys {
		count = max(count, slices.Max(row)+1)
	}
	lengths := make([]int, len(keys))
	covered := make([]bool, count)
	seenIn := make([]int, count) // the last scan that met each key
	for scan := 0; ; {
		var best struct{ path, length, gain, cost int }
		for p, row := range keys {
			scan++
			gain, cost := 0, 0
			if lengths[p] == 0 {
				cost = startCost
			}
			for i := lengths[p]; i < len(row); i++ {
				cost++
				if covered[row[i]] || seenIn[row[i]] == scan {
					continue
				}
				seenIn[row[i]] = scan
				if gain++; best.gain == 0 || gain*best.cost > best.gain*cost {
					best.path, best.length, best.gain, best.cost = p, i+1, gain, cost
				}
			}
		}
		if best.gain == 0 {
			return lengths
		}
		lengths[best.path] = best.length
		for _, key := range keys[best.path][:best.length] {
			covered[key] = true
		}
	}
}
