package harness

import (
	"context"
	"errors"
	"slices"

	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/harness/internal/shard"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
)

var errNoSubject = errors.New("the model has no invariant for Apalache to check")

// apalache gives the results of a model's bounded checks. It makes one at a time, as each starts a
// JVM that may take much of the memory.
func (e *executor) apalache(m config.Model) {
	declared := m.ApalacheIDs(e.run.Profile, m.Invariants...)
	wanted := slices.DeleteFunc(slices.Clone(declared), func(id string) bool { return !e.planned[id] })
	own := plan.WantsOwnApalache(m, e.run.Profile, e.run.Selection) && e.share.Owns(shard.ApalacheKey(m))
	if len(wanted) == 0 && !own {
		return
	}
	model, err := e.openForApalache(m)
	if err == nil && len(model.ApalacheSubjects()) == 0 {
		err = errNoSubject
	}
	if err != nil {
		// The model's own invariants have no ids yet, so one result must say that they were not checked.
		if len(wanted) == 0 {
			wanted = []string{result.ID(result.KindApalache, m.Name)}
		}
		for _, id := range wanted {
			e.record(unopened(id, err))
		}
		return
	}
	for _, subject := range model.ApalacheSubjects() {
		if id := m.ResultID(result.KindApalache, subject); e.planned[id] || own && !slices.Contains(declared, id) {
			e.record(e.timed(func() result.Result { return model.Apalache(e.ctx, subject, *m.Apalache) }))
		}
	}
}

func (e *executor) openForApalache(m config.Model) (*quint.Model, error) {
	bounds := m.Bounds(e.run.Profile)
	bounds.Main = m.Apalache.Main
	opened := openedModel{err: context.Canceled}
	e.onCore(func() { opened.model, opened.err = quint.Open(e.ctx, e.config.Root, m, bounds, e.run.Seed) })
	return opened.model, opened.err
}
