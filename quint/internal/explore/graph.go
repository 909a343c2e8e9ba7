package explore

import (
	"errors"

	"github.com/surety/surety/internal/graph"
	"github.com/surety/surety/quint/internal/eval"
)

type label struct{ action, picks eval.Word }

// edges holds transitions as a [graph.Graph] does, with labels numbered as they are first met.
type edges struct {
	numbers      map[label]int32
	labels       []label
	initial, all []graph.Edge
	first        []int32
}

func newEdges() *edges { return &edges{numbers: map[label]int32{}, first: []int32{0}} }

func (e *edges) edge(l label, to int32) graph.Edge {
	n, ok := e.numbers[l]
	if !ok {
		n = int32(len(e.labels))
		e.numbers[l], e.labels = n, append(e.labels, l)
	}
	return graph.Edge{Label: n, To: to}
}

// Graph returns the whole model, if the search kept its edges and came to its end.
func (s *Space) Graph() (*graph.Graph, error) {
	if s.Err != nil {
		return nil, s.Err
	}
	if s.edges == nil {
		return nil, errors.New("the search kept no edges")
	}
	g := &graph.Graph{
		Vars: s.program.Vars(), States: make([]int32, 0, s.States*s.states.width),
		Initial: s.edges.initial, First: s.edges.first, Edges: s.edges.all,
	}
	numbers := map[eval.Word]int32{}
	for n := range int32(s.States) {
		for _, w := range s.states.state(n) {
			i, ok := numbers[w]
			if !ok {
				i = int32(len(g.Values))
				numbers[w], g.Values = i, append(g.Values, s.program.Value(w))
			}
			g.States = append(g.States, i)
		}
	}
	for _, l := range s.edges.labels {
		step := s.program.ExportStep(eval.Transition{Action: l.action, Picks: l.picks})
		g.Labels = append(g.Labels, graph.Label{Action: step.Action, Picks: step.Picks})
	}
	return g, nil
}
