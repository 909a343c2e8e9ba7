package quint

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/explore"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

// defectFactor lets a random search try this many times the samples of a simulation. It stops at its
// first counterexample, so only a defect that is hard to find pays for them.
const defectFactor = 20

// Defect passes if the explorer finds a path of d's step that ends in a violation of d's invariant,
// Quint confirms it, and the model's own step does not allow that path. It fails if there is none.
// If the search is too large and the bounds allow sampling, Quint searches and the evaluator confirms.
func (m *Model) Defect(ctx context.Context, d config.Defect) result.Result {
	search := m.exploreDefect(ctx, d)
	r := m.result(result.KindDefect, m.config.Name+"/"+d.Step, m.judgeDefect(ctx, d, search.Search))
	r.Bounds, r.Counts = m.extent(search.counts)
	if search.sampled() {
		r.Bounds["samples"], r.Bounds["steps"], r.Counts = m.samples()*defectFactor, m.bounds.Steps, nil
	}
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
// It explores only if the cache lacks the path.
func (m *Model) Counterexamples(ctx context.Context, d config.Defect) ([]Counterexample, error) {
	search := judge.Search{Path: m.defectPath(ctx, d)}
	if search.Path == nil {
		search = m.exploreDefect(ctx, d).Search
	}
	finding := m.judgeDefect(ctx, d, search)
	if finding.Outcome != result.Pass {
		return nil, errors.New(finding.Reason)
	}
	return []Counterexample{{finding.Trace, finding.Departs}}, nil
}

type defectSearch struct {
	judge.Search
	counts explore.Counts
}

func (s defectSearch) sampled() bool { return s.Path == nil && s.Sample }

func (m *Model) exploreDefect(ctx context.Context, d config.Defect) defectSearch {
	if err := cmp.Or(m.scope.Action(d.Step), m.scope.Predicate(d.Breaks), m.checkable(d.Step)); err != nil {
		return defectSearch{Search: judge.Search{Err: err}}
	}
	once, _ := m.defects.LoadOrStore(d, new(memo[defectSearch]))
	search, _ := once.(*memo[defectSearch]).get(ctx, func() (defectSearch, error) {
		opts := m.limits(d.Step)
		opts.Invariants = []string{d.Breaks}
		space := explore.Run(ctx, m.program, opts)
		if errors.Is(space.Err, explore.ErrNoStep) {
			space.Err = nil // a defect that is never enabled breaks nothing
		}
		return defectSearch{m.searched(space, d.Breaks, false), space.Counts}, nil
	})
	return search
}

// defectPath returns the explorer's counterexample, or nil. It is kept in the cache, because every
// run of a replay asks for it.
func (m *Model) defectPath(ctx context.Context, d config.Defect) *itf.Trace {
	args := []string{m.main, m.config.Init, d.Step, d.Breaks, strconv.Itoa(m.limits(d.Step).MaxStates)}
	entry, err := m.cached(ctx, "shortest", args, func() ([]byte, error) {
		if path := m.exploreDefect(ctx, d).Path; path != nil {
			return encode(path)
		}
		return nil, errors.New("no counterexample")
	})
	if err != nil {
		return nil
	}
	path, _ := itf.Read(bytes.NewReader(entry)) // without it, the caller explores
	return path
}

func (m *Model) judgeDefect(ctx context.Context, d config.Defect, search judge.Search) judge.Finding {
	if search.Path != nil {
		if err := m.confirmDefect(ctx, counterexample{d.Step, d.Breaks, search.Path}); err != nil {
			return judge.Unconfirmed(d.Breaks, search.Path, err)
		}
	}
	if search.Path != nil || !search.Sample {
		return judge.ExploredDefect(evaluator{m.program}, m.config.Step, d, search)
	}
	req := batch.Request{
		Step: d.Step, Invariants: []string{d.Breaks},
		Samples: m.samples() * defectFactor, Steps: m.bounds.Steps, Keep: 1,
		Seed: batch.Seed(m.seed, m.config.Name, "defect", d.Step),
	}
	b, err := m.simulate(ctx, req)
	if err != nil {
		return judge.Unknown(fmt.Errorf("%w, and the random search stopped: %w", search.Err, err))
	}
	return judge.Defect(evaluator{m.program}, m.config.Init, m.config.Step, req, b)
}

// confirmDefect asks Quint about all the configured defects along with c, so that they share one call.
func (m *Model) confirmDefect(ctx context.Context, c counterexample) error {
	all := []counterexample{c}
	if slices.Contains(m.config.Defects, c.key()) {
		all = nil
		for _, d := range m.config.Defects {
			if d == c.key() {
				all = append(all, c)
			} else if path := m.defectPath(ctx, d); path != nil {
				all = append(all, counterexample{d.Step, d.Breaks, path})
			}
		}
	}
	return m.confirm(ctx, all)[c.key()]
}
