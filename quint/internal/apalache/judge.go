package apalache

import (
	"errors"
	"fmt"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

var (
	errDisagree = errors.New("the evaluator and Apalache disagree")
	errNoAnswer = errors.New("there is no answer from Apalache")
)

// Question is what Apalache was asked: whether Invariant holds on every path of up to Length times Step.
type Question struct {
	Program         *eval.Program
	Step, Invariant string
	Length          int
}

// Sound judges the answer about the model's own step, which must keep the invariant.
func (q Question) Sound(a Answer) judge.Finding {
	if a.Violation != nil {
		path, err := q.confirm(a.Violation)
		if err != nil {
			return unconfirmed(a.Violation, err)
		}
		return judge.Finding{Outcome: result.Fail, Reason: fmt.Sprintf("%s is violated in state %d of Apalache's trace", q.Invariant, len(path.States)-1), Trace: path}
	}
	if !a.NoError {
		return judge.Unknown(errNoAnswer)
	}
	if q.stuck() {
		return judge.Unknown(fmt.Errorf("%s is enabled in no initial state, so no step was checked", q.Step))
	}
	return judge.Finding{Outcome: result.Pass}
}

// Defect judges the answer about a defect's step, which must break the invariant on a path that the
// sound step cannot take.
func (q Question) Defect(a Answer, sound string) judge.Finding {
	if a.Violation == nil && a.NoError {
		reason := fmt.Sprintf("%s does not break %s within %d steps: the invariant or the defect is too weak, or the length is too small", q.Step, q.Invariant, q.Length)
		return judge.Finding{Outcome: result.Fail, Reason: reason}
	}
	if a.Violation == nil {
		return judge.Unknown(errNoAnswer)
	}
	path, err := q.confirm(a.Violation)
	if err != nil {
		return unconfirmed(a.Violation, err)
	}
	last := len(path.States) - 1
	if len(path.States) != len(a.Violation.States) {
		return unconfirmed(a.Violation, fmt.Errorf("%w: %s is already false in state %d", errDisagree, q.Invariant, last))
	}
	for i := 1; i <= last; i++ {
		if leads, err := q.reaches(sound, path, i); err != nil {
			return unconfirmed(path, fmt.Errorf("cannot evaluate %s: %w", sound, err))
		} else if !leads {
			reason := fmt.Sprintf("%s breaks %s in state %d of Apalache's trace", q.Step, q.Invariant, last)
			return judge.Finding{Outcome: result.Pass, Reason: reason, Trace: path, Departs: i}
		}
	}
	reason := fmt.Sprintf("%s is violated without the defect: %s allows Apalache's trace too", q.Invariant, sound)
	return judge.Finding{Outcome: result.Fail, Reason: reason, Trace: path}
}

func unconfirmed(trace *itf.Trace, err error) judge.Finding {
	finding := judge.Unknown(err)
	finding.Trace = trace
	return finding
}

// confirm returns the trace up to its first violation, if that much is a path of the step.
func (q Question) confirm(trace *itf.Trace) (*itf.Trace, error) {
	if steps := len(trace.States) - 1; steps > q.Length {
		return nil, fmt.Errorf("the trace from Apalache has %d steps, but the length is %d", steps, q.Length)
	}
	for i, state := range trace.States {
		action := q.Step
		if i == 0 {
			action = "the init action"
		}
		if leads, err := q.reaches(q.Step, trace, i); err != nil {
			return nil, fmt.Errorf("cannot evaluate %s: %w", action, err)
		} else if !leads {
			return nil, fmt.Errorf("%w: %s does not allow state %d of its trace", errDisagree, action, i)
		}
		if holds, err := q.Program.Holds(q.Invariant, state.Vars); err != nil {
			return nil, fmt.Errorf("cannot evaluate %s: %w", q.Invariant, err)
		} else if !holds {
			return &itf.Trace{Vars: trace.Vars, States: trace.States[:i+1]}, nil
		}
	}
	return nil, fmt.Errorf("%w: %s holds in every state of its trace", errDisagree, q.Invariant)
}

// reaches reports whether state i is initial or, after state 0, follows by step from the one before.
// Apalache records no actions or picks, so any will do.
func (q Question) reaches(step string, trace *itf.Trace, i int) (bool, error) {
	m := q.Program.NewMachine()
	to, err := m.ImportStep(eval.Step{Next: trace.States[i].Vars})
	if err != nil {
		return false, err
	}
	action := q.Program.Init()
	var from []eval.Word
	if i > 0 {
		if action, err = q.Program.Action(step); err != nil {
			return false, err
		}
		if from, err = m.Import(trace.States[i-1].Vars); err != nil {
			return false, err
		}
	}
	if leads, err := m.Leads(action, from, to); leads || err != nil {
		return leads, err
	}
	// Leads passes over a pick from a set that is too large to list. Allows makes that an error.
	return m.Allows(action, from, to)
}

// stuck reports whether the model is known to take no step. What is too large to list shows nothing.
func (q Question) stuck() bool {
	initial, err := q.Program.Initial()
	if err != nil {
		return false
	}
	for _, start := range initial {
		if next, err := q.Program.Successors(q.Step, start.Next); err != nil || len(next) > 0 {
			return false
		}
	}
	return true
}
