package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/mutants"
)

func (e *executor) newRunner() (runner *gotest.Runner, err error) {
	if e.scriptFolder, err = os.MkdirTemp("", "surety"); err != nil {
		return nil, fmt.Errorf("tests need a temporary folder (check TMPDIR): %w", err)
	}
	e.runner, err = gotest.NewRunner(e.ctx, e.config.Root, append(e.testEnv(), replayreport.EnvOut+"="+e.traces)...)
	return e.runner, err
}

// testEnv is what a test that kills mutants is given.
func (e *executor) testEnv() []string {
	return append(e.shallow.env(),
		replayreport.EnvSeed+"="+e.run.Seed,
		replayreport.EnvScripts+"="+fspath.Real("", e.scriptFolder),
		replayreport.EnvShorten+"=",
		replayreport.EnvTrace+"=")
}

type builtBinary struct {
	binary *gotest.Binary
	// outside is as in result.Result.
	outside []string
	err     error
}

// binary builds a package's clean tests once for all that run them.
func (e *executor) binary(build gotest.Build) builtBinary {
	return e.binaries.get(fmt.Sprintf("%q %t %q", build.Package, build.Race, build.Tags), func() builtBinary {
		runner, err := e.goRunner()
		if err != nil {
			return builtBinary{err: err}
		}
		b := builtBinary{err: context.Canceled}
		e.onCore(func() {
			if b.binary, b.err = runner.Build(e.ctx, build); b.err == nil {
				b.outside, b.err = runner.LocalSources(e.ctx, build)
				b.outside = e.uncovered(b.outside)
			}
		})
		return b
	})
}

type baseline struct {
	mutants.Baseline
	outside []string
}

type testAt struct {
	config.Test
	depth
}

// baseline runs a test on clean source, once at each depth for its own result, its model's replay and its mutants.
func (e *executor) baseline(test config.Test, at depth) *baseline {
	return e.baselines.get(testAt{test, at}, func() *baseline {
		clean := &baseline{}
		clean.Build.Package = test.Package
		clean.Build.Race, clean.Build.Tags = e.config.BuildOf(test)
		// The build needs nothing from Quint, so the two overlap.
		e.work.Go(func() { e.binary(clean.Build) })
		scriptErr := e.prepareFor(test, at.profile)
		built := e.binary(clean.Build)
		if err := cmp.Or(scriptErr, built.err); err != nil {
			clean.Run.Reason, clean.Run.Output, _ = strings.Cut(err.Error(), "\n")
			if failed, ok := errors.AsType[*gotest.BuildError](err); ok {
				clean.Run.Output = failed.Output
			}
			return clean
		}
		clean.Binary, clean.outside = built.binary, built.outside
		e.onCore(func() {
			clean.Run = clean.Binary.Run(e.ctx, test.Name, gotest.Options{Timeout: at.timeout(), Env: at.env()})
		})
		return clean
	})
}

func (e *executor) prepareFor(test config.Test, profile string) error {
	for _, m := range e.config.Models {
		if m.Replay == test {
			if err := e.prepare(m, profile).err; err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *executor) test(address string) result.Result {
	test, err := config.ParseTest(address)
	if err != nil {
		return result.New(result.KindTest, address).With(result.Inconclusive, err.Error())
	}
	clean := e.baseline(test, e.deep)
	return e.withGo(withProperties(testResult(result.New(result.KindTest, address), clean.Run), clean.Run, e.run.Seed), clean)
}

func (e *executor) replay(m config.Model) result.Result {
	model, err := e.open(m, e.run.Profile)
	if err != nil {
		return unopened(result.ID(result.KindReplay, m.Name), err)
	}
	clean := e.baseline(m.Replay, e.deep)
	script := e.prepare(m, e.run.Profile)
	r := replayResult(wantedReplay{m.Name, model.Digest(), e.run.Profile, e.run.Seed, script, len(m.Defects)}, clean.Run)
	if bounds := m.Bounds(e.run.Profile); script.samples > 0 {
		r.Bounds = map[string]int{"traces": bounds.Traces, "steps": bounds.Steps}
	}
	r.Bounds, r.Tools, r.Concurrency = model.Qualify(r.Bounds), model.Tools(), result.Sequential
	if r = e.withGo(r, clean); r.Outcome != result.Pass || m.Concurrent.IsZero() {
		return r
	}
	return historiesResult(r, m, model.Digest(), e.baseline(m.Concurrent, e.deep))
}

func (e *executor) mutant(m config.Mutant) result.Result {
	clean := e.baseline(m.KilledBy, e.shallow)
	runner, err := e.goRunner()
	if err != nil {
		return result.New(result.KindMutant, m.ID).With(result.Inconclusive, err.Error())
	}
	return e.withGo(e.timed(func() result.Result { return mutants.Try(e.ctx, runner, e.config, m, &clean.Baseline) }), clean)
}

// withGo records what the test was built with.
func (e *executor) withGo(r result.Result, clean *baseline) result.Result {
	if clean.Binary != nil {
		tools := map[string]string{"go": e.runner.Version}
		maps.Copy(tools, r.Tools)
		r.Tools, r.Outside = tools, clean.outside
	}
	return r
}
