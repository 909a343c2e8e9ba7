package cover

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/surety/surety/internal/graph"
)

// Recorder turns traces into Paths, in which each distinct trace stands once. The zero value is ready.
type Recorder struct {
	Paths
	values                valueTable
	states, labels, paths numbering[string]
	transitions           numbering[Transition]
}

// Add records a trace.
func (r *Recorder) Add(trace []State) error {
	if len(trace) == 0 {
		return errors.New("the trace has no states")
	}
	if len(r.All) == 0 {
		r.Vars = slices.Sorted(maps.Keys(trace[0].Vars))
	}
	path, from := make(Path, len(trace)), int32(Start)
	for i, s := range trace {
		to, err := r.state(s)
		if err != nil {
			return fmt.Errorf("state %d: %w", i, err)
		}
		t := Transition{from, r.label(s), to}
		var fresh bool
		if path[i], fresh = r.transitions.of(t); fresh {
			r.Transitions = append(r.Transitions, t)
		}
		from = to
	}
	if _, fresh := r.paths.of(string(appendInts(nil, path))); fresh {
		r.All = append(r.All, path)
	}
	r.Values = r.values.values
	return nil
}

func (r *Recorder) state(s State) (int32, error) {
	row := make([]int32, len(r.Vars))
	for i, name := range r.Vars {
		v, ok := s.Vars[name]
		if !ok || len(s.Vars) != len(r.Vars) {
			return 0, fmt.Errorf("its variables are not %q", r.Vars)
		}
		row[i] = r.values.add(v)
	}
	n, fresh := r.states.of(string(appendInts(nil, row)))
	if fresh {
		r.States = append(r.States, row...)
	}
	return n, nil
}

func (r *Recorder) label(s State) int32 {
	l := graph.Label{Action: s.Action, Picks: s.Picks}
	n, fresh := r.labels.of(string(r.values.appendLabel(nil, l)))
	if fresh {
		r.Labels = append(r.Labels, l)
	}
	return n
}

// numbering numbers keys from 0, as they are first met.
type numbering[K comparable] struct{ numbers map[K]int32 }

func (n *numbering[K]) of(key K) (number int32, fresh bool) {
	if number, ok := n.numbers[key]; ok {
		return number, false
	}
	if n.numbers == nil {
		n.numbers = map[K]int32{}
	}
	number = int32(len(n.numbers))
	n.numbers[key] = number
	return number, true
}
