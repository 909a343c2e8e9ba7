// Package judge decides what a search and Quint's output show. It does no I/O: traces are judged afresh by a
// second evaluator on every run, and nothing passes unless that and Quint agree.
package judge

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"strings"

	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/itf"
)

// Evaluator gives the meaning of a model's definitions, independently of Quint's simulator.
type Evaluator interface {
	// Holds evaluates a boolean definition in a state.
	Holds(name string, state itf.State) (bool, error)
	// Starts reports whether the init action allows the state.
	Starts(state itf.State) (bool, error)
	// Allows reports whether the step action leads from one state to the other, with its action and picks.
	Allows(step string, from, to itf.State) (bool, error)
	// Leads is Allows, whatever the action and the picks.
	Leads(step string, from, to itf.State) (bool, error)
	// Takes reports whether the step action is known to take the action and picks of to, to whatever state.
	Takes(step string, from, to itf.State) bool
}

// errDisagree is in every reason that blames neither the model nor the bounds. It is a failure:
// nothing that either says of this model can then be believed.
var errDisagree = errors.New("the evaluator and Quint disagree")

// Survey is what was seen in some traces. The zero value has seen nothing and passes nothing.
type Survey struct {
	traces, steps int
	// The hashes only count distinct traces and states. No check is skipped on their word.
	distinct, states map[uint64]bool
	// violations holds, by invariant, the shortest path to a state in which it is false.
	violations map[string]*itf.Trace
	reached    map[string]bool
	// unjudged holds the witnesses that could not be evaluated in some state.
	unjudged map[string]error
	// problem is why the traces cannot be trusted, or are not all there.
	problem error
	// disputed is the path at whose last state the problem arose, if it has one.
	disputed *itf.Trace
}

var hashSeed = maphash.MakeSeed()

func newSurvey() Survey {
	return Survey{
		distinct: map[uint64]bool{}, states: map[uint64]bool{},
		violations: map[string]*itf.Trace{}, reached: map[string]bool{}, unjudged: map[string]error{},
	}
}

// Failed is the survey of a batch that could not be had.
func Failed(err error) Survey { return Survey{problem: err} }

// IsInit reports whether a recorded action, which has no prefix, is the init action.
func IsInit(action, init string) bool { return action == init || strings.HasSuffix(init, "::"+action) }

// Read parses a trace of a model whose init action is called init.
func Read(raw []byte, init string) (*itf.Trace, error) {
	trace, err := itf.Read(bytes.NewReader(raw))
	if err != nil {
		return nil, fmt.Errorf("a simulated trace is not valid: %w", err)
	}
	for i, state := range trace.States[1:] {
		if IsInit(state.Action, init) {
			return nil, fmt.Errorf("state %d of a trace comes from %s, which only state 0 may", i+1, init)
		}
	}
	return trace, nil
}

// Examine follows each trace of the batch that req gave, up to its first violation.
func Examine(e Evaluator, init string, req batch.Request, witnesses []string, b batch.Batch) Survey {
	s := newSurvey()
	seen := map[string]int{}
	for _, raw := range b.Traces {
		steps, ok := seen[string(raw)]
		if !ok {
			var trace *itf.Trace
			if trace, s.problem = Read(raw, init); s.problem == nil {
				s.problem = s.follow(e, req, witnesses, trace)
			}
			if s.problem != nil {
				break
			}
			steps = len(trace.States) - 1
			seen[string(raw)] = steps
			s.distinct[maphash.Bytes(hashSeed, raw)] = true
		}
		s.traces++
		s.steps += steps
	}

	switch violated := s.violated(); {
	case !b.Violation && len(violated) > 0:
		s.problem = fmt.Errorf("%w: only the evaluator finds %s violated", errDisagree, violated[0])
		s.disputed = s.violations[violated[0]]
		clear(s.violations)
	case s.problem != nil:
	case b.Violation && len(violated) == 0:
		s.problem = fmt.Errorf("%w: only Quint finds a violation", errDisagree)
	case !b.Violation && s.traces != req.Keep:
		s.problem = fmt.Errorf("the simulation gave %d traces, not %d", s.traces, req.Keep)
	}
	return s
}

func (s *Survey) follow(e Evaluator, req batch.Request, witnesses []string, trace *itf.Trace) error {
	for i, state := range trace.States {
		if err := allowed(e, req.Step, trace, i); err != nil {
			s.disputed = &itf.Trace{Vars: trace.Vars, States: trace.States[:i+1]}
			return err
		}
		s.states[hashState(trace.Vars, state)] = true
		for _, name := range witnesses {
			if s.reached[name] {
				continue
			}
			if holds, err := e.Holds(name, state); err != nil {
				s.unjudged[name] = err
			} else if holds {
				s.reached[name] = true
			}
		}

		// One invariant may well be undefined where another is false.
		var undefined error
		violated := false
		for _, name := range req.Invariants {
			if holds, err := e.Holds(name, state); err != nil {
				undefined = fmt.Errorf("cannot evaluate %s: %w", name, err)
			} else if !holds {
				violated = true
				s.violate(name, &itf.Trace{Vars: trace.Vars, States: trace.States[:i+1]})
			}
		}
		if violated {
			return nil
		}
		if undefined != nil {
			return undefined
		}
	}
	return nil
}

// allowed returns nil if state i of the trace comes from init, or by step from the one before.
func allowed(e Evaluator, step string, trace *itf.Trace, i int) error {
	var ok bool
	var err error
	if i == 0 {
		step = "the init action"
		ok, err = e.Starts(trace.States[0])
	} else {
		ok, err = e.Allows(step, trace.States[i-1], trace.States[i])
	}
	if err != nil {
		return fmt.Errorf("cannot evaluate %s: %w", step, err)
	}
	if !ok {
		return fmt.Errorf("%w: %s does not allow state %d of a trace (action %q)", errDisagree, step, i, trace.States[i].Action)
	}
	return nil
}

func hashState(vars []string, state itf.State) uint64 {
	// A sum, because the order of the variables is not promised.
	var sum uint64
	for _, name := range vars {
		sum += maphash.Comparable(hashSeed, [2]string{name, state.Vars[name].String()})
	}
	return sum
}

func (s *Survey) violate(name string, path *itf.Trace) {
	if old := s.violations[name]; old == nil || len(path.States) < len(old.States) {
		s.violations[name] = path
	}
}

// Merge joins the surveys of a simulation's batches.
func Merge(surveys []Survey) Survey {
	all := newSurvey()
	for _, s := range surveys {
		all.traces += s.traces
		all.steps += s.steps
		maps.Copy(all.distinct, s.distinct)
		maps.Copy(all.states, s.states)
		maps.Copy(all.reached, s.reached)
		maps.Copy(all.unjudged, s.unjudged)
		for name, path := range s.violations {
			all.violate(name, path)
		}
		// A disagreement is a finding, which no other problem may hide.
		if all.problem == nil || errors.Is(s.problem, errDisagree) && !errors.Is(all.problem, errDisagree) {
			all.problem, all.disputed = s.problem, s.disputed
		}
	}
	return all
}

// Counts says how much was seen.
func (s Survey) Counts() map[string]int {
	return map[string]int{"traces": s.traces, "distinct": len(s.distinct), "steps": s.steps, "states": len(s.states)}
}
