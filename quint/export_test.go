package quint

import (
	"context"
	"iter"

	"github.com/surety/surety/quint/itf"
)

func (m *Model) Sampled(ctx context.Context) bool { return m.sampled(ctx) }

func (m *Model) Traces(ctx context.Context) iter.Seq2[*itf.Trace, error] { return m.traces(ctx) }
