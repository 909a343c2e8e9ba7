package quint

import (
	"bytes"
	"context"
	"fmt"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/quint/internal/confirm"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

// counterexample is the explorer's path of a step to a state in which an invariant is false.
type counterexample struct {
	step, breaks string
	path         *itf.Trace
}

func (c counterexample) key() config.Defect { return config.Defect{Step: c.step, Breaks: c.breaks} }

// confirm has Quint follow the counterexamples, in one call. Each has an entry in the result, which
// is nil if Quint confirms it.
func (m *Model) confirm(ctx context.Context, found []counterexample) map[config.Defect]error {
	if len(found) == 0 {
		return nil
	}
	followed, err := m.follow(ctx, found)
	unconfirmed := map[config.Defect]error{}
	for i, c := range found {
		if err != nil {
			unconfirmed[c.key()] = fmt.Errorf("there is no confirmation from Quint: %w", err)
		} else {
			unconfirmed[c.key()] = judge.Confirm(c.path, m.config.Init, followed[i])
		}
	}
	return unconfirmed
}

func (m *Model) follow(ctx context.Context, found []counterexample) ([]confirm.Followed, error) {
	req := confirm.Request{Main: m.main, Init: m.config.Init}
	for _, c := range found {
		trace, err := encode(c.path)
		if err != nil {
			return nil, err
		}
		req.Paths = append(req.Paths, confirm.Path{Step: c.step, Invariant: c.breaks, Trace: trace})
	}
	entry, err := m.cached(ctx, "followed", []string{req.Key()}, func() ([]byte, error) {
		return m.inSandbox(func(box sandbox) ([]byte, error) { return req.Run(ctx, box.root, box.input, box.out) })
	})
	if err != nil {
		return nil, err
	}
	return req.Read(entry)
}

func encode(trace *itf.Trace) ([]byte, error) {
	var content bytes.Buffer
	err := trace.Write(&content)
	return content.Bytes(), err
}
