package trial

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/mutants/internal/reach"
)

const (
	// A run's deadline is deadlineBase plus deadlineFactor times the clean run.
	deadlineBase   = 2 * time.Second
	deadlineFactor = 5
	// maxStalls is how many tests may stall on a mutant before the rest are spared.
	maxStalls = 3
	// The race detector's shadow memory counts against the cap.
	raceMemoryFactor = 2
)

func (c *court) searchAll(ctx context.Context, subjects []*subject) error {
	open := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return c.next(s) == nil })
	tick := c.counter("trying", len(open))
	return each(ctx, c.Jobs, open, func(ctx context.Context, s *subject) error {
		defer tick()
		own := builds{}
		defer own.remove()
		for p := c.next(s); p != nil; p = c.next(s) {
			var err error
			if p.state, p.reason, err = c.attempt(ctx, p, own, reach.Setting{}); err == nil && p.state == suspect {
				err = c.failAgain(ctx, p, own, reach.Setting{})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *court) counter(stage string, total int) func() {
	var done atomic.Int64
	return func() { c.Progress(stage, int(done.Add(1)), total) }
}

// next returns the test to try next, if any.
func (c *court) next(s *subject) *pair {
	left := s.in(untried)
	if len(left) == 0 || len(s.in(suspect, killed)) > 0 || len(s.in(stalledOnce, stalled)) >= maxStalls {
		return nil
	}
	return left[0]
}

func (c *court) limits(w *witness) reach.Limits {
	limits := reach.Limits{Timeout: cmp.Or(c.Timeout, deadlineBase+deadlineFactor*max(w.Clean.Elapsed, w.latest)), Memory: c.Memory}
	if w.Suite.Build.Race {
		limits.Memory *= raceMemoryFactor
	}
	return limits
}

// built reports whether the mutant needs a build of its own for this test.
func (c *court) built(p *pair) bool {
	return !c.program.Holds(p.subject.Mutant) || p.witness.Tape == nil
}

// builds holds one mutant's own binaries.
type builds map[*reach.Suite]build

type build struct {
	binary *gotest.Binary
	err    error
}

func (b builds) remove() {
	for _, one := range b {
		if one.binary != nil {
			one.binary.Remove()
		}
	}
}

// attempt runs the test once with the mutant on. It fills in the setting's limits, site and binary.
func (c *court) attempt(ctx context.Context, p *pair, own builds, setting reach.Setting) (state, string, error) {
	setting.Limits, setting.Site = c.limits(p.witness), c.program.Site(p.subject.Mutant)
	if suite := p.witness.Suite; c.built(p) {
		if _, ok := own[suite]; !ok {
			binary, err := suite.Compile(ctx, c.program.Alone(p.subject.Mutant))
			own[suite] = build{binary, err}
		}
		if failed, ok := errors.AsType[*gotest.BuildError](own[suite].err); ok {
			return stalledOnce, notCompiled + lastLine(failed.Output), nil
		} else if own[suite].err != nil {
			return untried, "", own[suite].err
		}
		setting.Binary = own[suite].binary
	}
	run, tape, err := p.witness.Run(ctx, setting)
	if err != nil {
		return untried, "", err
	}
	found, reason := c.read(p.witness, run, tape.Proves(setting.Site))
	return found, reason, nil
}

const notEveryTime = " failed, but not every time"

// failAgain clears a suspect whose failure does not repeat.
func (c *court) failAgain(ctx context.Context, p *pair, own builds, setting reach.Setting) error {
	found, _, err := c.attempt(ctx, p, own, setting)
	if found != suspect {
		p.state, p.reason = doubted, p.witness.String()+notEveryTime
	}
	return err
}

// The reasons of a mutant with which no test can begin start so.
const (
	notCompiled = "it does not compile: "
	notStarted  = "it panics before any test starts: "
)

func lastLine(text string) string { return strings.TrimSpace(text[strings.LastIndex(text, "\n")+1:]) }

// read judges one run. proved says that the mutant was on and that its site ran.
func (c *court) read(w *witness, run gotest.Run, proved bool) (state, string) {
	quiet := run.Status == gotest.Passed || run.Status == gotest.Skipped
	switch {
	case quiet && proved:
		return passed, ""
	case quiet:
		return missed, ""
	case !proved:
		return doubted, w.String() + " did not pass, but never ran the mutant: " + run.Reason
	case run.PanickedAtStart:
		return stalledOnce, notStarted + strings.TrimPrefix(run.Reason, "the test binary ended before "+w.Name+" started: ")
	case run.Status != gotest.Failed:
		return stalledOnce, w.String() + ": " + run.Reason
	case hung(run):
		return stalledOnce, w.String() + ": a step of the replay did not return"
	}
	if excuse := c.Excuse(w.Test, run); excuse != "" {
		return doubted, w.String() + ": " + excuse
	}
	return suspect, run.Reason
}

func hung(run gotest.Run) bool {
	return slices.ContainsFunc(run.Attrs, func(attr gotest.Attr) bool {
		failure, err := replayreport.ParseFailure(attr.Value)
		return attr.Key == replayreport.KeyFailure && err == nil && failure.Kind == replayreport.Hang
	})
}
