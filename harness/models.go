package harness

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/harness/internal/shard"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
)

type openedModel struct {
	model *quint.Model
	err   error
}

// modelAt is a model at the bounds of a profile.
type modelAt struct{ name, profile string }

func (e *executor) open(m config.Model, profile string) (*quint.Model, error) {
	if m.Nightly == nil {
		profile = config.ProfileCI
	}
	opened := e.models.get(modelAt{m.Name, profile}, func() openedModel {
		o := openedModel{err: context.Canceled}
		e.onCore(func() { o.model, o.err = quint.Open(e.ctx, e.config.Root, m, m.Bounds(profile), e.run.Seed) })
		return o
	})
	return opened.model, opened.err
}

func (e *executor) startModel(m config.Model) {
	startQuint := func(id string, work func(*quint.Model) result.Result) {
		e.start(id, func() result.Result {
			model, err := e.open(m, e.run.Profile)
			if err != nil {
				return unopened(id, err)
			}
			return e.timed(func() result.Result { return work(model) })
		})
	}
	e.start(result.ID(result.KindReplay, m.Name), func() result.Result { return e.replay(m) })
	e.work.Go(func() { e.simulate(m) })
	startQuint(result.ID(result.KindModel, m.Name), func(model *quint.Model) result.Result { return model.Test(e.ctx) })
	for _, defect := range m.Defects {
		startQuint(m.ResultID(result.KindDefect, defect.Step), func(model *quint.Model) result.Result { return model.Defect(e.ctx, defect) })
	}
}

// simulate gives the results of the invariants and witnesses, which share one simulation.
func (e *executor) simulate(m config.Model) {
	declared := slices.DeleteFunc(m.ResultIDs(), func(id string) bool {
		kind, _, _ := result.SplitID(id)
		return kind != result.KindInvariant && kind != result.KindWitness
	})
	wanted := slices.DeleteFunc(slices.Clone(declared), func(id string) bool { return !e.planned[id] })
	own := plan.WantsOwnProperties(m, e.run.Selection) && e.share.Owns(shard.ModelKey(m))
	if len(wanted) == 0 && !own {
		return
	}
	model, err := e.open(m, e.run.Profile)
	if err != nil {
		// The model's own properties have no ids yet, so its own result must say that they were not checked.
		if id := result.ID(result.KindModel, m.Name); len(wanted) == 0 && !e.planned[id] {
			wanted = []string{id}
		}
		for _, id := range wanted {
			e.record(unopened(id, err))
		}
		return
	}
	var results []result.Result
	elapsed := e.onCore(func() { results = model.Simulate(e.ctx) })
	for i := range results {
		results[i].Milliseconds = elapsed
	}
	e.record(slices.DeleteFunc(results, func(r result.Result) bool { return !e.planned[r.ID] && slices.Contains(declared, r.ID) })...)
}

// unopened is the result of work on a model that could not be opened.
func unopened(id string, err error) result.Result {
	kind, name, _ := result.SplitID(id)
	r := result.New(kind, name)
	r.Reason, r.Detail, _ = strings.Cut(err.Error(), "\n")
	if errors.Is(err, quint.ErrInvalidModel) {
		r.Outcome = result.Fail
	}
	return r
}
