package mutants

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/mutants/internal/generate"
	"github.com/surety/surety/mutants/internal/plan"
	"github.com/surety/surety/mutants/internal/reach"
	"github.com/surety/surety/mutants/internal/source"
	"github.com/surety/surety/mutants/internal/switched"
	judging "github.com/surety/surety/mutants/internal/trial"
)

// Challenge asks whether one test or subtest, run alone, notices any mutant of some files.
type Challenge struct {
	Test config.Test
	// Files are slash paths below the root.
	Files []string
	// ReachOnly tries no mutant.
	ReachOnly bool
}

// Strength answers a Challenge.
type Strength struct {
	// Err is why the test could not be measured. With it, nothing else counts.
	Err error
	// Mutants is how many the files have, less those declared equivalent.
	Mutants int
	// Runs says that the test runs a statement of the files, beyond what runs before any test.
	// Without that, no mutant is tried.
	Runs bool
	// Unwatched describes the files in which a statement could run unseen.
	Unwatched []string
	// Kills says that a kill was confirmed. The search ends at the first.
	Kills bool
	// Survivors are the mutants that it ran without failing.
	Survivors []Generated
}

// StrengthOptions say how [Strengths] builds the tests, and whom it tells.
type StrengthOptions struct {
	Tags []string
	// Progress is as in Options.
	Progress func(stage string, done, total int)
}

// Strengths answers challenges in the module at c.Root, with one build of each package of tests. It
// writes nothing below the root. An error concerns all the challenges.
func Strengths(ctx context.Context, c *config.Config, challenges []Challenge, options StrengthOptions) ([]Strength, error) {
	runner, err := gotest.NewRunner(ctx, c.Root)
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	selection := Selection{Tags: options.Tags}
	for _, challenge := range challenges {
		selection.Files, selection.OnlyTests = append(selection.Files, challenge.Files...), append(selection.OnlyTests, challenge.Test)
	}
	p, err := plan.Make(ctx, source.Module{Root: c.Root, Runner: runner}, c, selection)
	if err != nil {
		return nil, err
	}
	found := make([]Strength, len(challenges))
	for i, challenge := range challenges {
		found[i].Unwatched = p.Unwatched(challenge.Files)
	}
	for _, group := range p.Groups {
		group.Mutants = slices.DeleteFunc(group.Mutants, func(m *generate.Mutant) bool {
			return slices.ContainsFunc(c.Mutate.Equivalent, func(e config.Equivalent) bool { return e.ID == m.ID })
		})
		a := arena{config: c, runner: runner, group: group, progress: oneAtATime(options.Progress)}
		if err := a.hold(ctx, p, challenges, found); err != nil {
			return nil, err
		}
	}
	return found, context.Cause(ctx)
}

// arena is one group of packages, rewritten.
type arena struct {
	config   *config.Config
	runner   *gotest.Runner
	group    *plan.Group
	progress func(stage string, done, total int)

	program   *switched.Program
	described []Generated
}

// entrant is a surveyed suite.
type entrant struct {
	*reach.Suite
	idle switched.Tape
	err  error
}

func (a *arena) hold(ctx context.Context, p *plan.Plan, challenges []Challenge, found []Strength) (err error) {
	if a.program, err = switched.New(a.group.Packages, a.group.Mutants, a.group.Files); err != nil {
		return err
	}
	a.described = describe(a.group)
	suites, err := p.Suites(ctx, a.group, true)
	if err != nil {
		return err
	}
	entrants := make([]entrant, len(suites))
	a.each("running clean test packages", len(suites), func(i int) {
		e := entrant{Suite: suites[i]}
		e.Faults = map[string]error{}
		if e.err = e.Survey(ctx, a.runner, a.program, nil); e.err == nil {
			e.idle, e.err = e.Idle(ctx)
		}
		entrants[i] = e
	})
	for _, suite := range suites {
		defer suite.Close()
	}
	a.each("measuring tests", len(challenges), func(i int) {
		challenge, s := challenges[i], &found[i]
		for _, m := range a.group.Mutants {
			if slices.Contains(challenge.Files, m.File.Name) {
				s.Mutants++
			}
		}
		// A test that imports none of the packages has no suite.
		for _, e := range entrants {
			if e.Build.Package == challenge.Test.Package && slices.Contains(e.Only, challenge.Test.Name) && s.Err == nil && !s.Kills {
				s.Err = a.measure(ctx, e, challenge, s)
			}
		}
	})
	return nil
}

func (a *arena) each(stage string, total int, do func(i int)) {
	var group errgroup.Group
	var done atomic.Int64
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range total {
		group.Go(func() error {
			do(i)
			a.progress(stage, int(done.Add(1)), total)
			return nil
		})
	}
	_ = group.Wait() // None fails.
}

func (a *arena) measure(ctx context.Context, e entrant, challenge Challenge, s *Strength) error {
	if err := cmp.Or(e.err, e.Faults[challenge.Test.Name]); err != nil {
		return err
	}
	i := slices.IndexFunc(e.Tests, func(t *reach.Test) bool { return t.Name == challenge.Test.Name })
	if i < 0 || len(e.JudgedBy(challenge.Test.Name)) < len(e.Judges) {
		return fmt.Errorf("the config keeps %s from mutants", challenge.Test)
	}
	test := e.Tests[i]
	if test.Tape == nil {
		return fmt.Errorf("%s passes only on source that is not rewritten", test)
	}
	for _, file := range a.group.Files {
		s.Runs = s.Runs || slices.Contains(challenge.Files, file.Name) && slices.ContainsFunc(generate.Statements(file), func(statement ast.Stmt) bool {
			return test.Tape.Beyond(e.idle, a.program.StatementSite(statement))
		})
	}
	if !s.Runs || challenge.ReachOnly {
		return nil
	}
	settings := judging.Settings{Jobs: 1, Memory: DefaultMemoryMiB << 20, Excuse: ownFailure(a.config), Progress: oneAtATime(nil)}
	for _, i := range a.cheapestFirst(test, e.idle, challenge.Files) {
		verdicts, unreliable, err := judging.Try(ctx, a.program, a.group.Mutants[i:i+1], []*reach.Test{test}, settings)
		switch {
		case err != nil:
			return err
		case unreliable[test] != "":
			return errors.New(test.String() + " does not always pass on clean source")
		case verdicts[0].Status == Killed:
			s.Kills = true
			return nil
		case verdicts[0].Status == Survived:
			s.Survivors = append(s.Survivors, a.described[i])
		}
	}
	return nil
}

// cheapestFirst returns the indexes of the mutants that a test reaches in some files. Last come those
// that run before any test, those that may loop for ever, and those that need a build of their own.
func (a *arena) cheapestFirst(test *reach.Test, idle switched.Tape, files []string) []int {
	var early, looping, built, rest []int
	for i, m := range a.group.Mutants {
		_, loop := m.Statement.(*ast.ForStmt)
		switch site := a.program.Site(m); {
		case !slices.Contains(files, m.File.Name) || !test.Tape.Reached(site):
		case !a.program.Holds(m):
			built = append(built, i)
		case loop:
			looping = append(looping, i)
		case idle.Reached(site):
			early = append(early, i)
		default:
			rest = append(rest, i)
		}
	}
	return slices.Concat(rest, early, looping, built)
}

// ownFailure adds to the usual excuses a parent that panics while its parallel subtest waits.
func ownFailure(c *config.Config) func(*reach.Test, gotest.Run) string {
	usual := excuse(c)
	return func(test *reach.Test, failure gotest.Run) string {
		parent, _, sub := strings.Cut(test.Name, "/")
		failed := func(name string) bool { return strings.Contains(failure.Output, "--- FAIL: "+name+" (") }
		if sub && failure.Reason != test.Name+" failed" && failed(parent) && !failed(test.Name) {
			return "its parent panicked"
		}
		return usual(test, failure)
	}
}
