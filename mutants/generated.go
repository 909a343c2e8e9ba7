package mutants

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/mutants/internal/plan"
	"github.com/surety/surety/mutants/internal/reach"
	"github.com/surety/surety/mutants/internal/report"
	"github.com/surety/surety/mutants/internal/source"
)

type (
	// Report is what became of the generated mutants of one run.
	Report = report.Report
	// Generated is one of them.
	Generated = report.Mutant
	// Status is what became of one. Only Killed is a kill.
	Status = report.Status
	// Selection says which mutants are generated, and which tests may kill them.
	Selection = plan.Selection
	// UsageError means that the options or the config are at fault.
	UsageError = plan.UsageError
)

// The statuses of a generated mutant.
const (
	Killed     = report.Killed
	Survived   = report.Survived
	Uncovered  = report.Uncovered
	TimedOut   = report.TimedOut
	Unviable   = report.Unviable
	Equivalent = report.Equivalent
)

// Statuses lists the statuses.
func Statuses() []Status { return report.Statuses() }

// DefaultMemoryMiB is the cap on each process that runs a generated mutant.
const DefaultMemoryMiB = 2048

// Options say how to generate and try mutants. The zero value tries those of the config.
type Options struct {
	Selection
	// Baseline is the path of an earlier report's JSON. Mutants that are alive there fail no run.
	Baseline string
	// Env (KEY=value) is added to the tests' environment.
	Env []string
	// Jobs defaults to the number of cores, and Timeout, the deadline of one run, follows from the clean run.
	Jobs      int
	Timeout   time.Duration
	MemoryMiB int
	// Progress, if it is set, is told how much of a stage is done. Calls do not overlap.
	Progress func(stage string, done, total int)
}

// List returns the mutants that Mutate would try, in a fixed order and with no status. It runs no test.
func List(ctx context.Context, c *config.Config, selection Selection) ([]Generated, error) {
	runner, err := gotest.NewRunner(ctx, c.Root)
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	p, err := plan.Make(ctx, source.Module{Root: c.Root, Runner: runner}, c, selection)
	if err != nil {
		return nil, err
	}
	var all []Generated
	for _, group := range p.Groups {
		all = append(all, describe(group)...)
	}
	return inFileOrder(all), nil
}

// Mutate generates mutants in the module at c.Root and tries them. A module without a config needs
// only c.Root. It writes nothing below the root. With an error, as when a test fails on clean
// source or the context ends, there is no report.
func Mutate(ctx context.Context, c *config.Config, options Options) (*Report, error) {
	var known map[string]bool
	if options.Baseline != "" {
		var err error
		if known, err = report.ReadBaseline(options.Baseline); err != nil {
			return nil, UsageError{Cause: err}
		}
	}
	options.Jobs, options.MemoryMiB = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)), cmp.Or(options.MemoryMiB, DefaultMemoryMiB)
	options.Progress = oneAtATime(options.Progress)
	runner, err := gotest.NewRunner(ctx, c.Root)
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	module := source.Module{Root: c.Root, Runner: runner}
	p, err := plan.Make(ctx, module, c, options.Selection)
	if err != nil {
		return nil, err
	}
	run := generatedRun{config: c, options: options, module: module, report: &Report{Skipped: p.Skipped, Sources: map[string][]byte{}}}
	for _, group := range p.Groups {
		if err := run.try(ctx, p, group); err != nil {
			return nil, err
		}
	}
	r := run.report
	r.Mutants = inFileOrder(r.Mutants)
	declare(r, c.Mutate.Equivalent)
	r.Conclude(known)
	return r, nil
}

func oneAtATime(progress func(string, int, int)) func(string, int, int) {
	var turn sync.Mutex
	return func(stage string, done, total int) {
		if progress != nil {
			turn.Lock()
			defer turn.Unlock()
			progress(stage, done, total)
		}
	}
}

// declare applies the declarations of equivalence. Their mutants were tried like any other.
func declare(r *Report, declared []config.Equivalent) {
	byID := map[string]config.Equivalent{}
	for _, e := range declared {
		byID[e.ID] = e
	}
	for i := range r.Mutants {
		m := &r.Mutants[i]
		if e, ok := byID[m.ID]; ok && m.Status == Killed {
			r.Stale = append(r.Stale, fmt.Sprintf("%s: %s is declared equivalent, but was %s; remove the stale declaration", e.Pos, e.ID, m.Reason))
		} else if ok && m.Status.Alive() {
			m.Status, m.Reason = Equivalent, e.Reason
		}
	}
}

// excuse holds generated mutants to the rule of seeded ones: a replay, or any test that reports the
// kind of its failure, kills only by a divergence or a panic in production code.
func excuse(c *config.Config) func(*reach.Test, gotest.Run) string {
	return func(test *reach.Test, failure gotest.Run) string {
		k := killerOf(c, config.Test{Package: test.Suite.Build.Package, Name: test.Name}, test.Clean)
		if v := k.judge(failure); v.killedBy == "" {
			return v.reason
		}
		return ""
	}
}
