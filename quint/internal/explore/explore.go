// Package explore visits every reachable state of a model, breadth first.
//
//	space := explore.Run(ctx, program, explore.Options{Step: "step", Invariants: []string{"safe"}, MaxStates: 1e6})
//	path, err := space.Path("safe", false)
//
// The search goes in waves. All cores list the successors of the next states in the queue, one
// goroutine numbers the new ones in the queue's order, and all cores evaluate the properties in
// those. The size of a wave follows from the model alone, so counts, numbering and counterexamples
// are the same on every run and on any number of cores.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/surety/surety/quint/internal/eval"
)

// The reasons, other than an *eval.Error or the context's, for which a search shows nothing about
// the states that it did not reach.
var (
	ErrTooLarge = errors.New("the model is too large to explore")
	ErrNoInit   = errors.New("no initial state: the init action is not enabled")
	ErrNoStep   = errors.New("no step was ever taken: the step action is not enabled in any initial state")
	// ErrViolated ends a search in which there is no invariant left to violate.
	ErrViolated = errors.New("the search ended early, because every invariant is violated")
)

// Options says what to search, and how far.
type Options struct {
	Step string
	// The first state in which an invariant is false is kept, as is the first in which a witness is true.
	Invariants, Witnesses []string
	// MaxStates is how many states the model may have.
	MaxStates int
	// MaxMemoryMiB bounds the whole process's heap. Zero is no bound.
	MaxMemoryMiB int
	// Edges keeps the transitions, for [Space.Graph].
	Edges bool
	// Workers is the number of goroutines, by default one for each core.
	Workers int
	// Progress, if set, is called after each wave.
	Progress func(Counts)
}

// Counts says how much a search saw.
type Counts struct {
	States int
	// Transitions counts each distinct state, action, picks and next state. Init makes none.
	Transitions int
	// Depth is the largest number of steps on a shortest path.
	Depth int
	// Queued is the number of states whose successors were not listed.
	Queued int
}

// search is the part of a run that is not needed once it ends.
type search struct {
	*Space
	opts     Options
	machines []*eval.Machine
	chunks   []chunk
	// expanded and judged are the first states not yet expanded, and not yet put to the goals.
	expanded, judged int
	// deepest is the first state at Counts.Depth.
	deepest int32
	// degree is the mean number of successors in the last wave.
	degree int
}

// Run searches until every state is visited, every invariant is violated, or [Space.Err] says why not.
func Run(ctx context.Context, p *eval.Program, opts Options) *Space {
	ctx, stop := watchMemory(ctx, opts.MaxMemoryMiB)
	defer stop()
	opts.MaxStates = min(opts.MaxStates, math.MaxInt32-1)
	s := &search{
		Space: &Space{program: p, states: newTable(len(p.Vars()))},
		opts:  opts, chunks: make([]chunk, waveChunks), degree: chunkEdges,
	}
	for range cmp.Or(opts.Workers, runtime.GOMAXPROCS(0)) {
		s.machines = append(s.machines, p.NewMachine())
	}
	if opts.Edges {
		s.edges = newEdges()
	}
	s.addGoals(opts.Invariants, false)
	s.addGoals(opts.Witnesses, true)
	s.Err = s.run(ctx)
	if excess := new(eval.Error); errors.As(s.Err, &excess) && excess.TooLarge {
		s.Err = fmt.Errorf("%w: %w", ErrTooLarge, s.Err)
	}
	s.count()
	return s.Space
}

func (s *search) run(ctx context.Context) (err error) {
	if s.step, err = s.program.Action(s.opts.Step); err != nil {
		return err
	}
	if s.actions, err = s.program.Actions(s.opts.Step); err != nil {
		return err
	}
	for err = s.start(); ; err = s.wave(ctx) {
		// The states before an error are reachable, so a violation among them stands.
		if stopped := s.judge(ctx); stopped != nil {
			return stopped
		}
		s.count()
		switch {
		case err == nil && s.Queued == 0 && s.Transitions == 0:
			return ErrNoStep
		case err == nil && s.Queued == 0:
			return nil
		case len(s.opts.Invariants) > 0 && !slices.ContainsFunc(s.goals[:len(s.opts.Invariants)], goal.open):
			return ErrViolated
		case err != nil:
			return err
		case s.opts.Progress != nil:
			s.opts.Progress(s.Counts)
		}
	}
}

func (s *search) count() { s.States, s.Queued = s.states.count, s.states.count-s.expanded }

func (s *search) start() error {
	initial, err := s.machines[0].Successors(s.program.Init(), nil)
	if err != nil {
		return err
	}
	if len(initial) == 0 {
		return ErrNoInit
	}
	for _, t := range initial {
		to, err := s.visit(t.Next, hash(t.Next), none)
		if err != nil {
			return err
		}
		if s.edges != nil {
			s.edges.initial = append(s.edges.initial, s.edges.edge(label{t.Action, t.Picks}, to))
		}
	}
	return nil
}

// visit returns the number of a state, which it adds to the queue if it is new.
func (s *search) visit(state []eval.Word, h uint32, parent int32) (int32, error) {
	n, cell := s.states.find(state, h)
	if n != none {
		return n, nil
	}
	if s.states.count >= s.opts.MaxStates {
		return none, fmt.Errorf("%w: it has more than %d states, the state limit", ErrTooLarge, s.opts.MaxStates)
	}
	n = s.states.add(state, h, cell, parent)
	if parent >= s.deepest {
		s.Depth, s.deepest = s.Depth+1, n
	}
	return n, nil
}
