package quint

import (
	"maps"
	"slices"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

// evaluator lets the judge put its questions to a program.
type evaluator struct{ program *eval.Program }

func (e evaluator) Holds(name string, state itf.State) (bool, error) {
	return e.program.Holds(name, state.Vars)
}

func (e evaluator) Starts(state itf.State) (bool, error) {
	return e.program.AllowsInitial(eval.Step{Action: state.Action, Picks: state.Picks, Next: state.Vars})
}

func (e evaluator) Allows(step string, from, to itf.State) (bool, error) {
	return e.program.Allows(step, from.Vars, eval.Step{Action: to.Action, Picks: to.Picks, Next: to.Vars})
}

func (e evaluator) Leads(step string, from, to itf.State) (bool, error) {
	return e.program.Leads(step, from.Vars, eval.Step{Picks: to.Picks, Next: to.Vars})
}

func (e evaluator) Takes(step string, from, to itf.State) bool {
	// Successors that are too many to list show nothing.
	successors, _ := e.program.Successors(step, from.Vars)
	return slices.ContainsFunc(successors, func(s eval.Step) bool {
		return s.Action == to.Action && maps.EqualFunc(s.Picks, to.Picks, value.Equal)
	})
}
