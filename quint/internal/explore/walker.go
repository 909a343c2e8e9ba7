package explore

import (
	"slices"

	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

// maxRemembered bounds the transitions that a Walker keeps.
const maxRemembered = 1 << 21

// Walker says whether steps are in the graph of a search that came to its end. The search need not
// have kept its edges: a state's are listed again, as the search listed them. A Walker is for one
// goroutine.
type Walker struct {
	space      *Space
	machine    *eval.Machine
	arcs       map[int32][]arc
	remembered int
}

// NewWalker returns a walker that remembers nothing yet.
func (s *Space) NewWalker() *Walker {
	return &Walker{space: s, machine: s.program.NewMachine(), arcs: map[int32][]arc{}}
}

// Starts reports whether the state is an initial one, with its action and picks.
func (w *Walker) Starts(state itf.State) (bool, error) { return w.has(none, state) }

// Steps reports whether the graph has a transition between two states, with the action and picks of to.
func (w *Walker) Steps(from, to itf.State) (bool, error) {
	state, err := w.machine.Import(from.Vars)
	if err != nil {
		return false, err
	}
	n := w.number(state)
	if n == none {
		return false, nil
	}
	return w.has(n, to)
}

func (w *Walker) number(state []eval.Word) int32 {
	n, _ := w.space.states.find(state, hash(state))
	return n
}

func (w *Walker) has(from int32, to itf.State) (bool, error) {
	t, err := w.machine.ImportStep(eval.Step{Action: to.Action, Picks: to.Picks, Next: to.Vars})
	if err != nil {
		return false, err
	}
	arcs, err := w.from(from)
	wanted := arc{label: label{t.Action, t.Picks}, to: w.number(t.Next)}
	return wanted.to != none && slices.Contains(arcs, wanted), err
}

func (w *Walker) from(n int32) ([]arc, error) {
	if arcs, ok := w.arcs[n]; ok {
		return arcs, nil
	}
	action, state := w.space.program.Init(), []eval.Word(nil)
	if n != none {
		action, state = w.space.step, w.space.states.state(n)
	}
	successors, err := w.machine.Successors(action, state)
	if err != nil {
		return nil, err
	}
	arcs := make([]arc, len(successors))
	for i, t := range successors {
		arcs[i] = arc{label: label{t.Action, t.Picks}, to: w.number(t.Next)}
	}
	if w.remembered < maxRemembered {
		w.arcs[n], w.remembered = arcs, w.remembered+len(arcs)
	}
	return arcs, nil
}
