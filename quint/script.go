package quint

import (
	"context"
	"fmt"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/quint/itf"
)

// Script returns what a replay of the model drives: paths that take every transition or, if the model
// is sampled, its traces. A defect without a counterexample is noted in it and is no error,
// since the replay can still show a divergence.
func (m *Model) Script(ctx context.Context) (*cover.Script, error) {
	s := &cover.Script{Model: m.Digest(), Actions: m.Actions()}
	if m.sampled(ctx) {
		var r cover.Recorder
		for trace, err := range m.traces(ctx) {
			if err == nil {
				err = record(&r, trace)
			}
			if err != nil {
				return nil, err
			}
			s.Samples++
		}
		s.Paths = &r.Paths
	} else {
		g, err := m.Graph(ctx)
		if err != nil {
			return nil, err
		}
		s.Paths = cover.Build(g)
	}
	for _, d := range m.config.Defects {
		if err := m.addDefect(ctx, s, d); err != nil {
			s.Lacking = fmt.Sprintf("defect %s: %v", d.Step, err)
			break
		}
	}
	return s, ctx.Err()
}

func (m *Model) addDefect(ctx context.Context, s *cover.Script, d config.Defect) error {
	found, err := m.Counterexamples(ctx, d)
	if err != nil {
		return err
	}
	for _, c := range found {
		var r cover.Recorder
		if err := record(&r, c.Trace); err != nil {
			return err
		}
		s.Counterexamples = append(s.Counterexamples, cover.Counterexample{Defect: d.Step, Departs: c.Departs, Paths: &r.Paths})
	}
	actions, err := m.program.Actions(d.Step)
	s.DefectActions = append(s.DefectActions, actions...)
	return err
}

func record(r *cover.Recorder, trace *itf.Trace) error {
	states := make([]cover.State, len(trace.States))
	for i, s := range trace.States {
		states[i] = cover.State(s)
	}
	return r.Add(states)
}
