// Package cover holds the paths that a replay drives: a few that take every transition of an explored
// model, or else sampled traces. They are numbers into shared tables, and become states one at a time.
package cover

import (
	"slices"

	"github.com/surety/surety/internal/graph"
	"github.com/surety/surety/internal/value"
)

// Start is where an initial transition comes from.
const Start = -1

// Transition leads from one row of States to another.
type Transition struct{ From, Label, To int32 }

// Path is a run of the model, as indexes into Transitions. Only its first comes from Start.
type Path = []int32

// Paths are runs of one model. The first four fields are as in [graph.Graph].
type Paths struct {
	Vars        []string
	Values      []value.Value
	States      []int32
	Labels      []graph.Label
	Transitions []Transition
	// All are in the order in which to drive them.
	All []Path
}

// State is a state and the step that led to it. It converts to itf.State.
type State struct {
	Action string
	Picks  map[string]value.Value
	Vars   map[string]value.Value
}

// Row returns a state as an index into Values for each of Vars.
func (p *Paths) Row(state int32) []int32 {
	return p.States[int(state)*len(p.Vars):][:len(p.Vars)]
}

// After returns the state that a transition leads to. Its Picks are shared.
func (p *Paths) After(transition int32) State {
	t := p.Transitions[transition]
	vars := make(map[string]value.Value, len(p.Vars))
	for i, v := range p.Row(t.To) {
		vars[p.Vars[i]] = p.Values[v]
	}
	return State{p.Labels[t.Label].Action, p.Labels[t.Label].Picks, vars}
}

// Count says how many of the transitions that keep accepts are initial, and how many are steps.
func (p *Paths) Count(keep func(transition int32) bool) (initial, steps int) {
	for i, t := range p.Transitions {
		switch {
		case !keep(int32(i)):
		case t.From == Start:
			initial++
		default:
			steps++
		}
	}
	return initial, steps
}

// Routes knows a shortest path to each transition.
type Routes struct {
	transitions []Transition
	// Nearest lists the transitions by the length of their shortest path.
	Nearest []int32
	// The slices below are indexed by node, which is a state plus one, so that Start is node 0.
	// The transitions that leave node n are out[first[n]:first[n+1]].
	first, out []int32
	// via is the last transition of a shortest path to a node, and depth is that path's length.
	via, depth []int32
}

// Routes searches the transitions breadth first.
func (p *Paths) Routes() *Routes {
	nodes := int32(1)
	for _, t := range p.Transitions {
		nodes = max(nodes, t.To+2)
	}
	r := &Routes{
		transitions: p.Transitions, Nearest: make([]int32, 0, len(p.Transitions)),
		first: make([]int32, nodes+1), out: make([]int32, len(p.Transitions)),
		via: make([]int32, nodes), depth: make([]int32, nodes),
	}
	for _, t := range p.Transitions {
		r.first[t.From+2]++
	}
	for n := range nodes {
		r.first[n+1] += r.first[n]
	}
	next := slices.Clone(r.first)
	for i, t := range p.Transitions {
		r.out[next[t.From+1]] = int32(i)
		next[t.From+1]++
	}
	r.Nearest = append(r.Nearest, r.leaving(0)...)
	for i := 0; i < len(r.Nearest); i++ {
		if t := r.Nearest[i]; r.depth[r.target(t)] == 0 {
			r.via[r.target(t)], r.depth[r.target(t)] = t, int32(r.Length(t))
			r.Nearest = append(r.Nearest, r.leaving(r.target(t))...)
		}
	}
	return r
}

func (r *Routes) source(t int32) int32       { return r.transitions[t].From + 1 }
func (r *Routes) target(t int32) int32       { return r.transitions[t].To + 1 }
func (r *Routes) leaving(node int32) []int32 { return r.out[r.first[node]:r.first[node+1]] }

// Length is that of Through(t).
func (r *Routes) Length(t int32) int { return int(r.depth[r.source(t)]) + 1 }

// Through returns a shortest path that ends with t.
func (r *Routes) Through(t int32) Path {
	path := make(Path, r.Length(t))
	for i := len(path) - 1; i >= 0; i-- {
		path[i], t = t, r.via[r.source(t)]
	}
	return path
}

// Join returns start, and then transitions with the labels of rest, or nil if the model has none such.
func (r *Routes) Join(start, rest Path) Path {
	path := slices.Clone(start)
	for _, t := range rest {
		if at := r.target(path[len(path)-1]); at != r.source(t) {
			i := slices.IndexFunc(r.leaving(at), func(other int32) bool { return r.transitions[other].Label == r.transitions[t].Label })
			if i < 0 {
				return nil
			}
			t = r.leaving(at)[i]
		}
		path = append(path, t)
	}
	return path
}
