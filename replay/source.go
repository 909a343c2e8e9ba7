package replay

import (
	"iter"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/quint/itf"
)

// path is what one driver is taken through.
type path struct {
	*itf.Trace
	// transitions numbers the step to each state, if the path is one of the model's own.
	transitions cover.Path
	// defect is set if the trace is that defect's counterexample, which the code must not follow.
	defect string
	// departs is a counterexample's first state that the model disallows. The code must follow those before it.
	departs int
}

// wrongAt reports whether the defect, and not the model, has decided a state.
func (p path) wrongAt(state int) bool { return p.defect != "" && state >= p.departs }

// source yields paths in the same order on every run. An error ends it.
type source = iter.Seq2[path, error]

func traceOf(table *cover.Paths, transitions cover.Path) *itf.Trace {
	trace := &itf.Trace{Vars: table.Vars, States: make([]itf.State, len(transitions))}
	for i, t := range transitions {
		trace.States[i] = itf.State(table.After(t))
	}
	return trace
}

// along makes each trace only when it is asked for.
func along(table *cover.Paths, paths iter.Seq[cover.Path]) source {
	return func(yield func(path, error) bool) {
		for transitions := range paths {
			if !yield(path{Trace: traceOf(table, transitions), transitions: transitions}, nil) {
				return
			}
		}
	}
}

func counterexamples(all []cover.Counterexample) source {
	return func(yield func(path, error) bool) {
		for _, c := range all {
			if !yield(path{Trace: traceOf(c.Paths, c.Paths.All[0]), defect: c.Defect, departs: c.Departs}, nil) {
				return
			}
		}
	}
}
