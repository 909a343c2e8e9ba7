// Package reach runs tests in switched binaries, and learns which sites each of them reaches.
package reach

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/mutants/internal/switched"
)

// Suite is the tests of one package, built one way.
type Suite struct {
	Build gotest.Build
	// Only, unless it is empty, names the tests to use.
	Only []string
	// Judges holds the folders of the packages whose mutants these tests may kill.
	Judges []string
	// Excluded holds, by the name of a test, the folders whose mutants it must not meet.
	Excluded map[string][]string
	// Turn is shared by the suites of one package. Tests that use the same port or file fail when
	// they meet, so a run whose failure counts holds it alone.
	Turn *sync.RWMutex

	// Faults, unless it is nil, takes the errors of single tests, which then do not end the survey.
	Faults map[string]error

	// Tests are those that pass on clean source. Survey fills it.
	Tests []*Test

	runner  *gotest.Runner
	program *switched.Program
	env     []string
	folder  string
	tapes   atomic.Int64
	// binary holds every mutant that can be switched. It is nil if that did not build.
	binary, plain *gotest.Binary
}

// Test is a test that passed on clean source.
type Test struct {
	Suite *Suite
	Name  string
	Clean gotest.Run
	// Tape is what it reached. It is nil if the test passes only on source that is not rewritten:
	// then it may reach anything.
	Tape switched.Tape
}

func (t *Test) String() string { return t.Suite.Build.Package + ":" + t.Name }

// JudgedBy returns the folders of the packages whose mutants this test may kill.
func (s *Suite) JudgedBy(name string) []string {
	whole, _, _ := strings.Cut(name, "/")
	return slices.DeleteFunc(slices.Clone(s.Judges), func(folder string) bool { return slices.Contains(s.Excluded[whole], folder) })
}

// Limits bound a run.
type Limits struct {
	Timeout time.Duration
	Memory  int64
}

// Setting says how to run a test.
type Setting struct {
	Limits
	// Binary, if it is set, stands in for the one in which the test passed.
	Binary *gotest.Binary
	// Site is that of the mutant to switch on, or switched.None.
	Site int
	// Alone keeps the package's other tests from running meanwhile.
	Alone bool
	// Roomy is [gotest.Options.Roomy].
	Roomy bool
}

// Run runs the test once. An error says nothing about the test or the mutant.
func (t *Test) Run(ctx context.Context, setting Setting) (gotest.Run, switched.Tape, error) {
	s := t.Suite
	if setting.Binary == nil {
		if setting.Binary = s.binary; t.Tape == nil {
			setting.Binary = s.plain
		}
	}
	// There is one home tape, and only it reaches a process whose environment was cleared.
	setting.Alone = setting.Alone || t.Tape == nil || t.Tape.Strayed()
	return s.run(ctx, t.Name, setting)
}

func (s *Suite) run(ctx context.Context, name string, setting Setting) (gotest.Run, switched.Tape, error) {
	path := s.home()
	if setting.Alone {
		s.Turn.Lock()
		defer s.Turn.Unlock()
	} else {
		s.Turn.RLock()
		defer s.Turn.RUnlock()
		path = fmt.Sprint(path, s.tapes.Add(1))
	}
	if err := s.program.WriteTape(path, setting.Site); err != nil {
		return gotest.Run{}, nil, fmt.Errorf("the temporary folder is unusable: %w", err)
	}
	run := setting.Binary.Run(ctx, name, gotest.Options{
		Timeout: setting.Timeout, Memory: setting.Memory, Roomy: setting.Roomy, FailFast: true,
		Env: slices.Concat(s.env, []string{switched.EnvTape + "=" + path}),
	})
	tape, err := s.program.TakeTape(path)
	if err != nil {
		err = fmt.Errorf("the temporary folder is unusable: %w", err)
	}
	return run, tape, errors.Join(context.Cause(ctx), err)
}

func (s *Suite) home() string { return filepath.Join(s.folder, "tape") }

// Compile builds the suite with these files replaced.
func (s *Suite) Compile(ctx context.Context, overlay map[string][]byte) (*gotest.Binary, error) {
	build := s.Build
	build.Overlay, build.Define = overlay, s.program.Home(s.home())
	return s.runner.Build(ctx, build)
}

func (s *Suite) open(runner *gotest.Runner, program *switched.Program, env []string) error {
	folder, err := os.MkdirTemp("", "surety")
	if err == nil {
		s.folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return fmt.Errorf("tests need a temporary folder (check TMPDIR): %w", err)
	}
	// Traces that a mutant diverges from go with the folder. So do a replay's paths, which its clean run builds for all others.
	replays := []string{replayreport.EnvOut + "=" + s.folder, replayreport.EnvScripts + "=" + s.folder, replayreport.EnvShorten + "=no"}
	s.runner, s.program, s.env = runner, program, slices.Concat(replays, env)
	return nil
}

// Close removes what the suite built.
func (s *Suite) Close() {
	for _, binary := range []*gotest.Binary{s.binary, s.plain} {
		if binary != nil {
			binary.Remove()
		}
	}
	_ = os.RemoveAll(s.folder)
}
