package trial

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/mutants/internal/reach"
	"github.com/surety/surety/mutants/internal/switched"
)

// A kill takes three failures, and its test's clean runs, which all its mutants share. If a test
// fails at random, whatever the odds, three failures and 24 passes come less than once in 10,000 tries.
const (
	// A test that kills is run clean wantedCleanRuns times, as far as cleanBudget lasts.
	wantedCleanRuns = 24
	cleanBudget     = 3 * time.Second
	// A clean run follows as soon as runs with mutants have taken cleanEvery times as long as it does,
	// so that a passing fault of the machine meets one too.
	cleanEvery = 4
	// The memory cap is blamed for a failure that comes and goes with it capRounds times running.
	capRounds = 6
)

// confirmAll gives each package's suspects to one job, since their runs must not overlap.
func (c *court) confirmAll(ctx context.Context, suspects []*pair) error {
	byPackage := map[string]map[*witness][]*pair{}
	for _, p := range suspects {
		folder := p.witness.Suite.Build.Package
		if byPackage[folder] == nil {
			byPackage[folder] = map[*witness][]*pair{}
		}
		byPackage[folder][p.witness] = append(byPackage[folder][p.witness], p)
	}
	tick := c.counter("confirming", len(suspects))
	return each(ctx, c.Jobs, slices.Collect(maps.Values(byPackage)), func(ctx context.Context, byTest map[*witness][]*pair) error {
		for w, pairs := range byTest {
			if err := c.confirm(ctx, w, pairs, tick); err != nil {
				return err
			}
		}
		return nil
	})
}

// confirm repeats a test's suspects. Each repeat comes after one clean pass and before another.
func (c *court) confirm(ctx context.Context, w *witness, suspects []*pair, tick func()) error {
	err := c.control(ctx, w)
	latest, owed := time.Now(), false
	for _, p := range suspects {
		if err != nil || w.unreliable != "" {
			return err
		}
		if err, owed = c.repeat(ctx, p), true; err == nil && time.Since(latest) >= cleanEvery*w.latest {
			err, latest, owed = c.control(ctx, w), time.Now(), false
		}
		tick()
	}
	kills := slices.ContainsFunc(suspects, func(p *pair) bool { return p.state == killed })
	for err == nil && w.unreliable == "" && (owed || kills && w.cleanRuns < wantedCleanRuns && w.cleanTime < cleanBudget) {
		err, owed = c.control(ctx, w), false
	}
	return err
}

// control runs the test with no mutant on, as it is run with one.
func (c *court) control(ctx context.Context, w *witness) error {
	run, _, err := w.Run(ctx, reach.Setting{Limits: c.limits(w), Site: switched.None, Alone: true})
	if run.Status != gotest.Passed {
		w.unreliable = strings.TrimSpace(fmt.Sprintf("%s: %s\n%s", run.Status, run.Reason, run.Output))
	}
	w.cleanRuns, w.cleanTime, w.latest = w.cleanRuns+1, w.cleanTime+run.Elapsed, run.Elapsed
	return err
}

// repeat settles a suspect, with nothing else of its package running.
func (c *court) repeat(ctx context.Context, p *pair) (err error) {
	own := builds{}
	defer own.remove()
	if p.state == stalledOnce {
		p.state, p.reason, err = c.attempt(ctx, p, own, reach.Setting{Alone: true})
		if err == nil && p.state == suspect { // It may have been only slow to fail.
			err = c.failAgain(ctx, p, own, reach.Setting{Alone: true})
		}
	}
	if err == nil && p.state == suspect {
		err = c.failWithRoom(ctx, p, own)
	}
	if err != nil {
		return err
	}
	switch {
	case p.state == suspect:
		p.state = killed
	case p.state != stalledOnce:
		return nil
	case strings.HasPrefix(p.reason, notCompiled) || strings.HasPrefix(p.reason, notStarted):
		p.state = stillborn
	default:
		p.state = stalled
	}
	return c.checkTwin(ctx, p)
}

// failWithRoom clears a suspect that does not fail in a roomy run. Either a child of the test had died
// at the memory cap, which is no verdict, or the test fails by chance, which leaves the mutant alive.
func (c *court) failWithRoom(ctx context.Context, p *pair, own builds) error {
	for round := range capRounds {
		found, _, err := c.attempt(ctx, p, own, reach.Setting{Alone: true, Roomy: true})
		if err != nil || found == suspect && round == 0 {
			return err
		}
		if found == suspect {
			p.state, p.reason = doubted, p.witness.String()+notEveryTime
			return nil
		}
		if err := c.failAgain(ctx, p, own, reach.Setting{Alone: true}); err != nil || p.state != suspect {
			return err
		}
	}
	p.state, p.reason = stalledOnce, p.witness.String()+" fails only when one of its processes meets the memory cap"
	return nil
}

// checkTwin shows, for a mutant with a build of its own, that the same build passes without it.
func (c *court) checkTwin(ctx context.Context, p *pair) error {
	if !c.built(p) {
		return nil
	}
	binary, err := p.witness.Suite.Compile(ctx, c.program.Twin(p.subject.Mutant))
	if failed, ok := errors.AsType[*gotest.BuildError](err); ok {
		return fmt.Errorf("%s does not build with a probe and no mutant:\n%s", p.subject.File.Name, failed.Output)
	} else if err != nil {
		return err
	}
	defer binary.Remove()
	run, _, err := p.witness.Run(ctx, reach.Setting{Limits: c.limits(p.witness), Binary: binary, Site: switched.None, Alone: true})
	if run.Status != gotest.Passed {
		p.state, p.reason = doubted, p.witness.String()+" does not pass in the same build without the mutant: "+run.Reason
	}
	return err
}
