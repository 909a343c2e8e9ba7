// Package trial decides what becomes of each mutant.
//
// A search, on all cores, runs each mutant's tests until one fails twice. That makes only a
// suspect. It is then repeated with nothing else of its package running, between clean runs of the
// same test, and mutants that are cleared go back to the search.
package trial

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/mutants/internal/generate"
	"github.com/surety/surety/mutants/internal/reach"
	"github.com/surety/surety/mutants/internal/switched"
)

// Settings say how mutants are tried.
type Settings struct {
	Jobs int
	// Timeout, unless it is zero, replaces the deadline that is derived from a test's clean run.
	Timeout time.Duration
	Memory  int64
	// Excuse says why a failure of the test is no kill, or nothing if it can be one.
	Excuse func(test *reach.Test, failure gotest.Run) string
	// Progress is told the name of a stage, and how much of it is done. Calls may be concurrent.
	Progress func(stage string, done, total int)
}

// state is how far one test has got with one mutant.
type state uint8

const (
	untried state = iota
	// missed and passed: the test did not fail, without and with running the mutant.
	missed
	passed
	// doubted: it did not pass, but the mutant is not shown to be the cause.
	doubted
	// suspect and stalledOnce await their repeat.
	suspect
	stalledOnce
	killed
	// stalled: it never came to a verdict. stillborn: it never began.
	stalled
	stillborn
)

// witness is a test, and its record on clean source.
type witness struct {
	*reach.Test
	cleanRuns int
	cleanTime time.Duration
	// latest is how long its latest clean run took.
	latest     time.Duration
	unreliable string
}

type pair struct {
	subject *subject
	witness *witness
	state   state
	reason  string
}

type subject struct {
	*generate.Mutant
	// pairs holds the tests that reach the mutant, fastest first.
	pairs []*pair
}

type court struct {
	Settings
	program *switched.Program
}

// Try returns a verdict for each mutant, and how each test that proved unreliable failed on clean source.
func Try(ctx context.Context, program *switched.Program, mutants []*generate.Mutant, tests []*reach.Test, settings Settings) ([]Verdict, map[*reach.Test]string, error) {
	c := &court{Settings: settings, program: program}
	witnesses := fastestFirst(tests)
	var subjects []*subject
	for _, m := range mutants {
		s := &subject{Mutant: m}
		for _, w := range witnesses {
			if slices.Contains(w.Suite.JudgedBy(w.Name), m.Package.Folder) && (w.Tape == nil || w.Tape.Reached(program.Site(m))) {
				s.pairs = append(s.pairs, &pair{subject: s, witness: w})
			}
		}
		subjects = append(subjects, s)
	}
	for {
		if err := c.searchAll(ctx, subjects); err != nil {
			return nil, nil, err
		}
		var suspects []*pair
		for _, s := range subjects {
			suspects = append(suspects, s.suspects()...)
		}
		if len(suspects) == 0 {
			break
		}
		if err := c.confirmAll(ctx, suspects); err != nil {
			return nil, nil, err
		}
	}
	var verdicts []Verdict
	for _, s := range subjects {
		verdicts = append(verdicts, c.verdict(s))
	}
	unreliable := map[*reach.Test]string{}
	for _, w := range witnesses {
		unreliable[w.Test] = w.unreliable
	}
	return verdicts, unreliable, nil
}

// fastestFirst goes by powers of two, so that noise seldom changes the order.
func fastestFirst(tests []*reach.Test) []*witness {
	const quick = 50 * time.Millisecond
	var witnesses []*witness
	for _, t := range tests {
		witnesses = append(witnesses, &witness{Test: t, latest: t.Clean.Elapsed})
	}
	class := func(w *witness) int { return bits.Len64(uint64(w.Clean.Elapsed / quick)) }
	slices.SortStableFunc(witnesses, func(a, b *witness) int { return cmp.Compare(class(a), class(b)) })
	return witnesses
}

// in returns the subject's pairs in these states, less those of unreliable tests.
func (s *subject) in(states ...state) []*pair {
	var found []*pair
	for _, p := range s.pairs {
		if p.witness.unreliable == "" && slices.Contains(states, p.state) {
			found = append(found, p)
		}
	}
	return found
}

// suspects returns the runs to repeat. A stall is dear, so only one that would decide the status is.
func (s *subject) suspects() []*pair {
	if stalls := s.in(stalledOnce); len(stalls) > 0 && len(s.in(suspect, killed, stalled, stillborn)) == 0 {
		return stalls[:1]
	}
	return s.in(suspect)
}

func each[T any](ctx context.Context, jobs int, items []T, do func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for _, item := range items {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return do(ctx, item)
		})
	}
	return group.Wait()
}
