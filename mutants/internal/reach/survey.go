package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/mutants/internal/switched"
)

// cleanTimeout is go test's own default.
const cleanTimeout = 10 * time.Minute

// ErrNoTest means that an excluded test does not exist.
var ErrNoTest = errors.New("there is no such test; correct or remove the stale exclusion")

// Survey builds the suite and runs each test alone, with no mutant on. It is an error if one fails
// on clean source. Tests get env (KEY=value). The caller must Close the suite.
func (s *Suite) Survey(ctx context.Context, runner *gotest.Runner, program *switched.Program, env []string) error {
	err := s.open(runner, program, env)
	if err != nil {
		return err
	}
	s.binary, err = s.Compile(ctx, program.Overlay)
	if _, refused := errors.AsType[*gotest.BuildError](err); refused {
		err = s.buildPlain(ctx)
	}
	if err != nil {
		return err
	}
	names := s.Only
	if len(names) == 0 {
		if names, err = s.list(ctx); err != nil {
			return err
		}
		// A test that was renamed must not meet the mutants that it was kept from.
		for _, name := range slices.Sorted(maps.Keys(s.Excluded)) {
			if !slices.Contains(names, name) {
				return fmt.Errorf("excludeTests: %s:%s: %w", s.Build.Package, name, ErrNoTest)
			}
		}
	}
	for _, name := range names {
		if len(s.JudgedBy(name)) == 0 {
			continue
		}
		test, err := s.survey(ctx, name)
		if err == nil && test.Clean.Status == gotest.Passed {
			s.Tests = append(s.Tests, test)
		} else if err == nil && len(s.Only) > 0 {
			err = fmt.Errorf("%s does not run on clean source (%s): %s", test, test.Clean.Status, test.Clean.Reason)
		}
		if err != nil && s.Faults != nil && ctx.Err() == nil {
			s.Faults[name] = err
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Idle returns what a surveyed suite reaches with no test run: its initialisers and TestMain.
// It is nil if the rewritten source did not build.
func (s *Suite) Idle(ctx context.Context) (switched.Tape, error) {
	if s.binary == nil {
		return nil, nil
	}
	_, tape, err := s.run(ctx, "", Setting{Limits: Limits{Timeout: cleanTimeout}, Binary: s.binary, Site: switched.None, Alone: true})
	return tape, err
}

func (s *Suite) list(ctx context.Context) ([]string, error) {
	s.Turn.Lock()
	defer s.Turn.Unlock()
	options := gotest.Options{Timeout: cleanTimeout, Env: s.env}
	names, err := cmp.Or(s.binary, s.plain).Tests(ctx, options)
	if err != nil && s.plain == nil {
		if err := s.buildPlain(ctx); err != nil {
			return nil, err
		}
		names, err = s.plain.Tests(ctx, options)
	}
	if err != nil {
		return nil, fmt.Errorf("the tests of %s fail on clean source: %w", s.Build.Package, err)
	}
	return names, nil
}

func (s *Suite) buildPlain(ctx context.Context) (err error) {
	if s.plain == nil {
		s.plain, err = s.runner.Build(ctx, s.Build)
	}
	if failed, ok := errors.AsType[*gotest.BuildError](err); ok {
		return fmt.Errorf("%w on clean source:\n%s", err, failed.Output)
	}
	return err
}

func (s *Suite) survey(ctx context.Context, name string) (*Test, error) {
	test := &Test{Suite: s, Name: name}
	in := func(binary *gotest.Binary) (bool, error) {
		var err error
		setting := Setting{Limits: Limits{Timeout: cleanTimeout}, Binary: binary, Site: switched.None, Alone: true}
		test.Clean, test.Tape, err = s.run(ctx, name, setting)
		return test.Clean.Status == gotest.Passed || test.Clean.Status == gotest.Skipped || test.Clean.Missing, err
	}
	var rewritten gotest.Run
	if s.binary != nil {
		if well, err := in(s.binary); well || err != nil {
			return test, err
		}
		rewritten = test.Clean
	}
	if err := s.buildPlain(ctx); err != nil {
		return nil, err
	}
	if well, err := in(s.plain); !well || err != nil {
		return nil, cmp.Or(err, fmt.Errorf("%s fails on clean source, when run alone: %s\n%s", test, test.Clean.Reason, test.Clean.Output))
	}
	clean := test.Clean
	if s.binary != nil {
		// Either the rewriting fails the test, every time, or chance does.
		if well, err := in(s.binary); well || err != nil {
			return nil, cmp.Or(err, fmt.Errorf("%s fails on clean source, now and then: %s\n%s", test, rewritten.Reason, rewritten.Output))
		}
	}
	return &Test{Suite: s, Name: name, Clean: clean}, nil
}
