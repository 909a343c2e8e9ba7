package quint

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

// Simulate samples the model, and returns a result for each invariant and then for each witness:
// first the configured ones, then the model's own `invariant` and `observation` definitions.
func (m *Model) Simulate(ctx context.Context) []result.Result {
	invariants, witnesses := m.invariants(), m.properties(m.config.Witnesses, "observation")
	sought := m.known(witnesses)
	var survey judge.Survey
	if len(sought)+len(m.known(invariants)) > 0 {
		survey = m.survey(ctx, sought)
	}

	var results []result.Result
	add := func(kind result.Kind, names []string, decide func(string) judge.Finding) {
		for _, name := range names {
			finding := decide(name)
			if err := m.scope.Predicate(name); err != nil {
				finding = judge.Unknown(err)
			}
			r := m.result(kind, m.config.Name+"/"+name, finding)
			r.Bounds = map[string]int{"samples": m.samples(), "steps": m.bounds.Steps}
			r.Counts = survey.Counts()
			results = append(results, r)
		}
	}
	add(result.KindInvariant, invariants, survey.Invariant)
	add(result.KindWitness, witnesses, survey.Witness)
	return results
}

func (m *Model) survey(ctx context.Context, witnesses []string) judge.Survey {
	requests := m.batches()
	surveys := make([]judge.Survey, len(requests))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, req := range requests {
		group.Go(func() error {
			if b, err := m.simulate(ctx, req); err != nil {
				surveys[i] = judge.Failed(err)
			} else {
				surveys[i] = judge.Examine(evaluator{m.program}, m.config.Init, req, witnesses, b)
			}
			return nil
		})
	}
	_ = group.Wait() // each survey holds its own error
	return judge.Merge(surveys)
}

// Traces yields as many sampled traces as the bounds ask for, or an error and then nothing more.
// They are among those that Simulate judges, and each is read only when it is asked for.
func (m *Model) Traces(ctx context.Context) iter.Seq2[*itf.Trace, error] {
	return func(yield func(*itf.Trace, error) bool) {
		if err := m.eachTrace(ctx, func(trace *itf.Trace) bool { return yield(trace, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (m *Model) eachTrace(ctx context.Context, visit func(*itf.Trace) bool) error {
	if m.bounds.Traces <= 0 {
		return errors.New("the bounds ask for zero traces")
	}
	left, stepped := m.bounds.Traces, false
	for _, req := range m.batches() {
		b, err := m.simulate(ctx, req)
		if err != nil {
			return err
		}
		if b.Violation {
			return fmt.Errorf("the model violates an invariant, so it has no traces to follow; see `%s`", m.reproduce(result.KindInvariant))
		}
		for _, raw := range b.Traces[:min(left, len(b.Traces))] {
			if err := ctx.Err(); err != nil {
				return err
			}
			trace, err := judge.Read(raw, m.config.Init)
			if err != nil {
				return err
			}
			if !visit(trace) {
				return nil
			}
			left--
			stepped = stepped || len(trace.States) > 1
		}
		if left == 0 {
			break
		}
	}
	if left > 0 {
		return fmt.Errorf("the simulation gave %d traces, not %d", m.bounds.Traces-left, m.bounds.Traces)
	}
	if !stepped {
		return judge.ErrNoStep
	}
	return nil
}

func (m *Model) samples() int { return max(m.bounds.Samples, m.bounds.Traces) }

func (m *Model) batches() []batch.Request {
	return batch.Split(batch.Request{
		Step: m.config.Step, Invariants: m.known(m.invariants()),
		Samples: m.samples(), Steps: m.bounds.Steps, Seed: m.seed,
	})
}

func (m *Model) invariants() []string { return m.properties(m.config.Invariants, "invariant") }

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
