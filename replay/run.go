package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint"
	"github.com/surety/surety/quint/itf"
)

// session is one call of Run: what the config and the environment ask for.
type session struct {
	root          string
	model         config.Model
	profile, seed string
}

func run(t *testing.T, name string, e *engine) {
	t.Helper()
	s := session{
		model:   config.Model{Name: name},
		profile: cmp.Or(os.Getenv(replayreport.EnvProfile), config.ProfileCI),
		seed:    cmp.Or(os.Getenv(replayreport.EnvSeed), config.DefaultSeed),
	}
	if err := s.load(); err != nil {
		s.fail(t, setupFailure(err))
	}
	e.init = s.model.Init
	if file := os.Getenv(replayreport.EnvTrace); file != "" {
		if f := s.replayFile(e, file); f != nil {
			s.fail(t, f)
		}
		t.Logf("%s is set: only %s was replayed", replayreport.EnvTrace, file)
		return
	}
	report, f := s.replayModel(t.Context(), e)
	if f != nil {
		s.fail(t, f)
	}
	t.Attr(replayreport.KeyReport, replayreport.Encode(report.Shortened()))
	extent := fmt.Sprintf("%d of %d transitions", report.Replayed, report.Transitions)
	if report.Samples > 0 {
		extent = fmt.Sprintf("%d transitions of %d sampled traces", report.Replayed, report.Samples)
	}
	t.Logf("replayed %s, in %d paths and %d steps, and diverged from %d counterexamples",
		extent, report.Paths, report.Steps, report.Counterexamples)
	if len(report.Uncompared) > 0 {
		t.Logf("not compared: %s", strings.Join(report.Uncompared, ", "))
	}
}

func (s *session) load() error {
	if !slices.Contains(config.Profiles(), s.profile) {
		return fmt.Errorf("%s is %q: use %s", replayreport.EnvProfile, s.profile, strings.Join(config.Profiles(), " or "))
	}
	root, err := config.Find(".")
	if err != nil {
		return err
	}
	c, err := config.Load(root)
	if err != nil {
		return err
	}
	model, ok := c.Model(s.model.Name)
	if !ok {
		var names []string
		for _, m := range c.Models {
			names = append(names, m.Name)
		}
		return fmt.Errorf("%s has no model %q, only [%s]", filepath.Join(root, config.FileName), s.model.Name, plain.List(names))
	}
	s.root, s.model = c.Root, model
	return nil
}

// resolve reads a path from the environment as the config's paths are read.
func (s *session) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.root, path)
}

func (s *session) replayFile(e *engine, file string) *failure {
	_, f := e.drivePaths(func(yield func(path, error) bool) {
		yield(readPath(s.resolve(file), os.Getenv(replayreport.EnvDefect)))
	}, nil)
	return f
}

// readPath reads a saved trace. Of a counterexample, defect says whose it is and where it departs.
func readPath(file, defect string) (path, error) {
	trace, err := itf.ReadFile(file)
	if err != nil || defect == "" {
		return path{Trace: trace}, err
	}
	name, step, _ := strings.Cut(defect, "@")
	departs, err := strconv.Atoi(step)
	if err != nil || name == "" || departs < 1 || departs >= len(trace.States) {
		return path{}, fmt.Errorf("%s is %q: use DEFECT@STEP, with the first of the trace's %d steps that the model disallows",
			replayreport.EnvDefect, defect, len(trace.States)-1)
	}
	return path{Trace: trace, defect: name, departs: departs}, nil
}

func (s *session) replayModel(ctx context.Context, e *engine) (replayreport.Report, *failure) {
	script, sum, err := s.script(ctx)
	if err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	report, f := e.conform(script)
	if showsFault(f) && os.Getenv(replayreport.EnvShorten) != "no" {
		f = e.shorten(script.Paths, f)
	}
	report.Model, report.Digest, report.Script, report.Profile, report.Seed = s.model.Name, script.Model, sum, s.profile, s.seed
	return report, f
}

// script returns the model's script and its digest. Within a check, it is made once: by the harness,
// or, as that cannot know which model an undeclared replay uses, by such a test's run on clean source.
func (s *session) script(ctx context.Context) (*cover.Script, string, error) {
	folder := os.Getenv(replayreport.EnvScripts)
	file := cover.File(folder, s.root, s.model.Name, s.profile, s.seed)
	if folder != "" {
		if script, sum, err := cover.Read(file); !errors.Is(err, fs.ErrNotExist) {
			return script, sum, err
		}
	}
	m, err := quint.Open(ctx, s.root, s.model, s.model.Bounds(s.profile), s.seed)
	if err != nil {
		return nil, "", err
	}
	script, err := m.Script(ctx)
	if err != nil {
		return nil, "", err
	}
	if folder == "" {
		return script, script.Digest(), nil
	}
	sum, err := script.Write(file)
	return script, sum, err
}
