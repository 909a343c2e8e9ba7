package quint

import (
	"context"
	"errors"
	"sync"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/graph"
	"github.com/surety/surety/quint/internal/explore"
)

// Graph returns every reachable state and transition, whether or not the invariants hold. A model
// that takes no step has no graph. Callers share the result, and must not change it.
func (m *Model) Graph(ctx context.Context) (*graph.Graph, error) {
	return m.graph.get(ctx, func() (*graph.Graph, error) {
		opts := m.limits(m.config.Step)
		opts.Edges = true
		return m.explore(ctx, opts).Graph()
	})
}

// sampled reports whether the model is too large for [Model.Graph], and its bounds allow sampling instead.
func (m *Model) sampled(ctx context.Context) bool {
	if m.bounds.WhenTooLarge != config.TooLargeSample {
		return false
	}
	_, err := m.Graph(ctx)
	return m.fallsBack(err)
}

func (m *Model) fallsBack(err error) bool {
	return m.bounds.WhenTooLarge == config.TooLargeSample && errors.Is(err, explore.ErrTooLarge)
}

// memo keeps the result of some work, unless the caller's context ended meanwhile.
type memo[T any] struct {
	mu    sync.Mutex
	done  bool
	value T
	err   error
}

func (o *memo[T]) get(ctx context.Context, work func() (T, error)) (T, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.done {
		o.value, o.err = work()
		o.done = ctx.Err() == nil
	}
	return o.value, o.err
}
