package quint

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/explore"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

// Simulate explores the model and has Quint sample it, and returns a result for each invariant and
// then for each witness: first the configured ones, then the model's own `invariant` and
// `observation` definitions. The explorer decides, unless the model is too large and its bounds allow
// sampling. A sample that is not a path of the explored graph fails every result.
func (m *Model) Simulate(ctx context.Context) []result.Result {
	invariants, witnesses := m.invariants(), m.witnesses()
	opts := m.limits(m.config.Step)
	opts.Invariants, opts.Witnesses = m.known(invariants), m.known(witnesses)
	space := &explore.Space{Err: errors.New("the model has no property to check")}
	var samples judge.Survey
	if len(opts.Invariants)+len(opts.Witnesses) > 0 {
		space = m.explore(ctx, opts)
		samples = m.survey(ctx, space, opts.Witnesses)
	}
	var violations []counterexample
	for _, name := range opts.Invariants {
		if path, _ := space.Path(name, false); path != nil {
			violations = append(violations, counterexample{m.config.Step, name, path})
		}
	}
	unconfirmed := m.confirm(ctx, violations)

	var results []result.Result
	add := func(kind result.Kind, name string, finding judge.Finding) {
		if err := m.scope.Predicate(name); err != nil {
			finding = judge.Unknown(err)
		}
		results = append(results, m.property(kind, name, finding, space, samples))
	}
	for _, name := range invariants {
		err := unconfirmed[config.Defect{Step: m.config.Step, Breaks: name}]
		add(result.KindInvariant, name, judge.Invariant(name, m.searched(space, name, false), err, samples))
	}
	for _, name := range witnesses {
		add(result.KindWitness, name, judge.Witness(name, m.searched(space, name, true), samples))
	}
	return results
}

// property makes a result that says how much of the model it rests on.
func (m *Model) property(kind result.Kind, name string, finding judge.Finding, space *explore.Space, samples judge.Survey) result.Result {
	r := m.result(kind, m.config.Name+"/"+name, finding)
	r.Bounds, r.Counts = m.extent(space.Counts)
	r.Counts["traces"] = samples.Counts()["traces"]
	extent := fmt.Sprintf("explored %d states and %d transitions, to depth %d", space.States, space.Transitions, space.Depth)
	if idle := space.NeverEnabled(); len(idle) > 0 {
		extent += "; never enabled: " + plain.Line(strings.Join(idle, ", "))
	}
	if m.fallsBack(space.Err) {
		r.Bounds["samples"], r.Bounds["steps"], r.Counts = m.samples(), m.bounds.Steps, samples.Counts()
		extent = fmt.Sprintf("only sampled, in %d traces of up to %d steps, as %s", m.samples(), m.bounds.Steps, plain.Line(space.Err.Error()))
	}
	if r.Outcome == result.Pass {
		r.Reason = extent
	}
	return r
}

// survey follows Quint's samples through the explored graph, or step by step if there is none.
func (m *Model) survey(ctx context.Context, space *explore.Space, witnesses []string) judge.Survey {
	requests := m.batches()
	surveys := make([]judge.Survey, len(requests))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, req := range requests {
		group.Go(func() error {
			var e judge.Evaluator = evaluator{m.program}
			if space.Err == nil {
				e = explored{e, space.NewWalker()}
			}
			if b, err := m.simulate(ctx, req); err != nil {
				surveys[i] = judge.Failed(err)
			} else {
				surveys[i] = judge.Examine(e, m.config.Init, req, witnesses, b)
			}
			return nil
		})
	}
	_ = group.Wait() // each survey holds its own error
	return judge.Merge(surveys)
}

// explored allows only the steps that the explorer took.
type explored struct {
	judge.Evaluator
	walker *explore.Walker
}

func (e explored) Starts(state itf.State) (bool, error) { return e.walker.Starts(state) }

func (e explored) Allows(_ string, from, to itf.State) (bool, error) { return e.walker.Steps(from, to) }

func (m *Model) invariants() []string { return m.properties(m.config.Invariants, "invariant") }

func (m *Model) witnesses() []string { return m.properties(m.config.Witnesses, "observation") }

// properties returns the configured names, then the model's own definitions with the qualifier.
func (m *Model) properties(configured []string, qualifier string) []string {
	var names []string
	for _, name := range slices.Concat(configured, m.scope.Declared(qualifier)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// known leaves out the names that cannot be evaluated, so that one typo spoils only its own result.
func (m *Model) known(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return m.scope.Predicate(name) != nil })
}
