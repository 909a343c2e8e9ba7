package quint

import (
	"cmp"
	"context"
	"errors"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

// defectFactor lets a search try this many times the samples of a simulation. It stops at its first
// counterexample, so only a defect that is hard to find pays for them.
const defectFactor = 20

// Defect passes if Quint finds a path of d's step that ends in a violation of d's invariant, the
// evaluator confirms it, and the model's own step does not allow that path. It fails if there is
// none within the bounds.
func (m *Model) Defect(ctx context.Context, d config.Defect) result.Result {
	r := m.result(result.KindDefect, m.config.Name+"/"+d.Step, m.search(ctx, d))
	r.Bounds = map[string]int{"samples": m.samples() * defectFactor, "steps": m.bounds.Steps}
	return r
}

// Counterexample is a path of a defect's step that ends at its first violation of the invariant.
type Counterexample struct {
	*itf.Trace
	// Departs is the index of the first state that the model's own step disallows, at least 1.
	// The states before it are sound.
	Departs int
}

// Counterexamples returns the confirmed traces by which Defect passes: at least one, or an error.
func (m *Model) Counterexamples(ctx context.Context, d config.Defect) ([]Counterexample, error) {
	finding := m.search(ctx, d)
	if finding.Outcome != result.Pass {
		return nil, errors.New(finding.Reason)
	}
	return []Counterexample{{finding.Trace, finding.Departs}}, nil
}

func (m *Model) search(ctx context.Context, d config.Defect) judge.Finding {
	if err := cmp.Or(m.scope.Action(d.Step), m.scope.Predicate(d.Breaks)); err != nil {
		return judge.Unknown(err)
	}
	req := batch.Request{
		Step: d.Step, Invariants: []string{d.Breaks},
		Samples: m.samples() * defectFactor, Steps: m.bounds.Steps, Keep: 1,
		Seed: batch.Seed(m.seed, "defect", d.Step),
	}
	b, err := m.simulate(ctx, req)
	if err != nil {
		return judge.Unknown(err)
	}
	return judge.Defect(evaluator{m.program}, m.config.Init, m.config.Step, req, b)
}
