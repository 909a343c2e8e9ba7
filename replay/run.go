package replay

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/surety/surety/internal/config"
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
	t.Logf("replayed %d steps in %d distinct traces of %d sampled, and diverged from %d counterexamples",
		report.Steps, report.Distinct, report.Traces, report.Counterexamples)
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
	})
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
	return path{trace, name, departs}, nil
}

func (s *session) replayModel(ctx context.Context, e *engine) (replayreport.Report, *failure) {
	m, err := quint.Open(ctx, s.root, s.model, s.model.Bounds(s.profile), s.seed)
	if err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	report, f := e.conform(spec{
		actions: m.Actions(),
		traces:  m.Traces(ctx),
		counterexamples: counterexamples(s.model.Defects, func(d config.Defect) ([]quint.Counterexample, error) {
			return m.Counterexamples(ctx, d)
		}),
		defectActions: func() ([]string, error) { return s.defectActions(ctx) },
	})
	report.Model, report.Digest, report.Profile, report.Seed = s.model.Name, m.Digest(), s.profile, s.seed
	return report, f
}

func (s *session) defectActions(ctx context.Context) ([]string, error) {
	var actions []string
	for _, d := range s.model.Defects {
		defective := s.model
		defective.Step = d.Step
		m, err := quint.Open(ctx, s.root, defective, s.model.Bounds(s.profile), s.seed)
		if err != nil {
			return nil, err
		}
		actions = append(actions, m.Actions()...)
	}
	return actions, nil
}
