package quint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/explore"
	"github.com/surety/surety/quint/internal/judge"
)

// ExploreOptions says what [Explore] searches. A zero field has the default that it has in a config.
type ExploreOptions struct {
	Main, Init, Step string
	// The main module's `invariant` and `observation` definitions are added to these.
	Invariants, Witnesses   []string
	MaxStates, MaxMemoryMiB int
	// AscendingFolds accepts a fold over a set whose result depends on the order, and folds upwards.
	AscendingFolds bool
	// Progress, if set, is called many times a second.
	Progress func(states, transitions, depth, queued int)
}

// Exploration is what [Explore] saw.
type Exploration struct {
	Outcome result.Outcome `json:"outcome"`
	// Reason is one line. Every outcome but a pass has one.
	Reason string `json:"reason,omitempty"`
	// Complete says that the counts are the whole model's.
	Complete    bool `json:"complete"`
	States      int  `json:"states"`
	Transitions int  `json:"transitions"`
	Depth       int  `json:"depth"`
	// Each invariant is in Holding, Violated or Undecided, and each witness in Reached, Unreached or Undecided.
	Holding      []string `json:"holding"`
	Violated     []string `json:"violated"`
	Reached      []string `json:"reached"`
	Unreached    []string `json:"unreached"`
	Undecided    []string `json:"undecided"`
	NeverEnabled []string `json:"neverEnabled"`
	// Problems explains each violation, and each reason for an unfinished search or an undecided property.
	Problems []Problem `json:"problems"`
}

// Problem is a violation or an error, with the shortest path to it if it has one.
type Problem struct {
	// Invariant names the invariant, if this is its violation.
	Invariant string `json:"invariant,omitempty"`
	Reason    string `json:"reason"`
	// Detail lists the steps of the path, and Trace is its ITF file.
	Detail string `json:"detail,omitempty"`
	Trace  string `json:"trace,omitempty"`
}

// Explore visits every reachable state of the model in a file. Quint only typechecks it. The errors
// are those of [Open], and one that wraps ErrUnknownName for a property.
func Explore(ctx context.Context, file string, o ExploreOptions) (Exploration, error) {
	root := "."
	if filepath.IsAbs(file) {
		root, file = filepath.Split(file)
	}
	m := &Model{
		config: config.Model{
			Name: file, File: file, Init: o.Init, Step: o.Step, Invariants: o.Invariants, Witnesses: o.Witnesses,
			AscendingFolds: o.AscendingFolds,
		},
		bounds: config.Bounds{Main: o.Main, MaxStates: o.MaxStates, MaxMemoryMiB: o.MaxMemoryMiB},
	}
	if err := m.open(ctx, root); err != nil {
		return Exploration{}, err
	}
	opts := m.limits(m.config.Step)
	opts.Invariants, opts.Witnesses = m.invariants(), m.witnesses()
	for _, name := range append(m.invariants(), opts.Witnesses...) {
		if err := m.scope.Predicate(name); err != nil {
			return Exploration{}, unknownNameError{err}
		}
	}
	if o.Progress != nil {
		opts.Progress = func(c explore.Counts) { o.Progress(c.States, c.Transitions, c.Depth, c.Queued) }
	}
	return m.summarize(explore.Run(ctx, m.program, opts), opts), nil
}

func (m *Model) summarize(space *explore.Space, opts explore.Options) Exploration {
	e := Exploration{
		Complete: space.Err == nil, States: space.States, Transitions: space.Transitions, Depth: space.Depth,
		NeverEnabled: space.NeverEnabled(),
	}
	var unknown []Problem
	explain := func(err error) {
		finding := judge.Unknown(err)
		finding.Trace = space.Before(err)
		unknown = append(unknown, problem("", finding))
	}
	sort := func(name string, want bool, found, absent *[]string) {
		switch path, err := space.Path(name, want); {
		case path != nil:
			*found = append(*found, name)
			if !want {
				e.Problems = append(e.Problems, problem(name, judge.Violation(name, path)))
			}
		case err == nil:
			*absent = append(*absent, name)
		default:
			if e.Undecided = append(e.Undecided, name); !errors.Is(err, space.Err) {
				explain(err)
			}
		}
	}
	if space.Err != nil && !errors.Is(space.Err, explore.ErrViolated) {
		explain(space.Err)
	}
	for _, name := range opts.Invariants {
		sort(name, false, &e.Violated, &e.Holding)
	}
	for _, name := range opts.Witnesses {
		sort(name, true, &e.Reached, &e.Unreached)
	}
	for _, name := range e.Unreached {
		e.Problems = append(e.Problems, Problem{Reason: name + " is true in no reachable state"})
	}
	findings := len(e.Problems)
	switch e.Problems = append(e.Problems, unknown...); {
	case findings > 0:
		e.Outcome, e.Reason = result.Fail, e.Problems[0].Reason
	case len(e.Problems) > 0:
		e.Reason = e.Problems[0].Reason
	case e.Complete:
		e.Outcome = result.Pass
	}
	return e
}

func problem(invariant string, finding judge.Finding) Problem {
	p := Problem{Invariant: invariant, Reason: finding.Reason}
	p.Detail, p.Trace = keep(finding.Trace)
	return p
}

// explore searches the model's own step. A trace has init in state 0 only, so no step may take it.
func (m *Model) explore(ctx context.Context, opts explore.Options) *explore.Space {
	space := explore.Run(ctx, m.program, opts)
	for _, action := range space.Taken() {
		if judge.IsInit(action, m.config.Init) {
			space.Err = fmt.Errorf("a step comes from %s, which only state 0 may", m.config.Init)
		}
	}
	return space
}

func (m *Model) limits(step string) explore.Options {
	return explore.Options{
		Step:         step,
		MaxStates:    cmp.Or(m.bounds.MaxStates, config.DefaultMaxStates),
		MaxMemoryMiB: cmp.Or(m.bounds.MaxMemoryMiB, config.DefaultMaxMemoryMiB),
	}
}

// extent gives the bounds and the counts of a result that rests on a search.
func (m *Model) extent(c explore.Counts) (bounds, counts map[string]int) {
	return m.Qualify(map[string]int{"maxStates": m.limits("").MaxStates}),
		map[string]int{"states": c.States, "transitions": c.Transitions, "depth": c.Depth}
}

// searched says what a search found about one value of a property.
func (m *Model) searched(space *explore.Space, name string, want bool) judge.Search {
	path, err := space.Path(name, want)
	exhausted := path == nil && err == nil
	if path != nil && !errors.Is(space.Err, explore.ErrViolated) {
		err = space.Err
	}
	return judge.Search{Path: path, Exhausted: exhausted, Err: err, Before: space.Before(err), Sample: m.fallsBack(err)}
}
