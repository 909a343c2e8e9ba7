package quint

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

// traces yields as many sampled traces as the bounds ask for, or an error and then nothing more.
// They are among those that Simulate judges, and each is read only when it is asked for.
func (m *Model) traces(ctx context.Context) iter.Seq2[*itf.Trace, error] {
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
		Samples: m.samples(), Steps: m.bounds.Steps, Seed: batch.Seed(m.seed, m.config.Name),
	})
}
