package cover

import (
	"slices"

	"github.com/surety/surety/internal/graph"
)

const (
	// A path ends freeSteps after its way in, or at growth times that way's length if that is more.
	// Short paths spread over the cores, and the factor keeps a deep model's cover linear.
	freeSteps, growth = 100, 4
	// These bound the transitions looked at for one choice and for one detour, so the work is linear.
	choiceWidth, detourWidth = 16, 256
)

// Build returns few and short paths that between them take every transition of g, the initial ones
// too. They depend on g alone, and share its tables.
func Build(g *graph.Graph) *Paths {
	p := &Paths{Vars: g.Vars, Values: g.Values, States: g.States, Labels: g.Labels}
	p.Transitions = make([]Transition, 0, len(g.Initial)+len(g.Edges))
	for _, e := range g.Initial {
		p.Transitions = append(p.Transitions, Transition{Start, e.Label, e.To})
	}
	for s := range int32(len(g.First)) - 1 {
		for _, e := range g.Edges[g.First[s]:g.First[s+1]] {
			p.Transitions = append(p.Transitions, Transition{s, e.Label, e.To})
		}
	}
	r := p.Routes()
	b := builder{Routes: r, next: slices.Clone(r.first), seen: make([]int, len(r.via))}
	// Nodes come nearest first, so all of a way in has been taken before.
	for _, t := range r.Nearest {
		for node := r.source(t); len(b.untaken(node)) > 0; {
			p.All = append(p.All, b.extend(r.Through(b.take(node))))
		}
	}
	p.putNewsFirst()
	return p
}

// builder keeps each node's part of out sorted into the taken transitions and, from next on, the others.
type builder struct {
	*Routes
	next []int32
	// seen holds the last search that met each node.
	seen     []int
	searches int
	queue    []reached
}

// reached is a node that a search met, by a transition from an earlier entry of the queue.
type reached struct{ node, by, from, distance int32 }

func (b *builder) untaken(node int32) []int32 { return b.out[b.next[node]:b.first[node+1]] }

// take marks one of a node's untaken transitions. A loop is best, since the others can still follow it,
// and after that one which leads to the most that is left to do.
func (b *builder) take(node int32) int32 {
	left := b.untaken(node)
	best := 0
	for i, t := range left[:min(len(left), choiceWidth)] {
		if b.target(t) == node {
			best = i
			break
		}
		if len(b.untaken(b.target(t))) > len(b.untaken(b.target(left[best]))) {
			best = i
		}
	}
	left[0], left[best] = left[best], left[0]
	b.next[node]++
	return left[0]
}

func (b *builder) extend(path Path) Path {
	for limit := max(len(path)+freeSteps, growth*len(path)); len(path) < limit; {
		node := b.target(path[len(path)-1])
		if len(b.untaken(node)) == 0 {
			detour := b.detour(node)
			if detour == nil {
				break
			}
			path = append(path, detour...)
			node = b.target(path[len(path)-1])
		}
		path = append(path, b.take(node))
	}
	return path
}

// detour returns the way to a nearby node with an untaken transition, if a new path would be no shorter.
func (b *builder) detour(from int32) []int32 {
	b.searches++
	b.seen[from] = b.searches
	b.queue = append(b.queue[:0], reached{node: from})
	for i, budget := 0, detourWidth; i < len(b.queue) && budget > 0; i++ {
		at := b.queue[i]
		leaving := b.leaving(at.node)
		for _, t := range leaving[:min(len(leaving), budget)] {
			to := reached{b.target(t), t, int32(i), at.distance + 1}
			if b.seen[to.node] == b.searches {
				continue
			}
			if len(b.untaken(to.node)) > 0 && to.distance <= b.depth[to.node] {
				way := make([]int32, to.distance)
				for ; to.distance > 0; to = b.queue[to.from] {
					way[to.distance-1] = to.by
				}
				return way
			}
			b.seen[to.node], b.queue = b.searches, append(b.queue, to)
		}
		budget -= len(leaving)
	}
	return nil
}
