package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/mutants"
)

// testTimeouts bound a test's run on clean source, by profile.
var testTimeouts = map[string]time.Duration{config.ProfileCI: 10 * time.Minute, config.ProfileNightly: 2 * time.Hour}

func (e *executor) newRunner() (runner *gotest.Runner, err error) {
	if e.scriptFolder, err = os.MkdirTemp("", "surety"); err != nil {
		return nil, fmt.Errorf("tests need a temporary folder (check TMPDIR): %w", err)
	}
	e.runner, err = gotest.NewRunner(e.ctx, e.config.Root,
		replayreport.EnvProfile+"="+e.run.Profile,
		replayreport.EnvSeed+"="+e.run.Seed,
		replayreport.EnvOut+"="+e.traces,
		replayreport.EnvScripts+"="+fspath.Real("", e.scriptFolder),
		replayreport.EnvShorten+"=",
		replayreport.EnvTrace+"=")
	return e.runner, err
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

// baseline runs a test on clean source, once for its own result, its model's replay and its mutants.
func (e *executor) baseline(test config.Test) *baseline {
	return e.baselines.get(test, func() *baseline {
		clean := &baseline{}
		clean.Build.Package = test.Package
		clean.Build.Race, clean.Build.Tags = e.config.BuildOf(test)
		// The build needs nothing from Quint, so the two overlap.
		e.work.Go(func() { e.binary(clean.Build) })
		scriptErr := e.prepareFor(test)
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
			clean.Run = clean.Binary.Run(e.ctx, test.Name, gotest.Options{Timeout: soaked(testTimeouts[e.run.Profile])})
		})
		return clean
	})
}

func (e *executor) prepareFor(test config.Test) error {
	for _, m := range e.config.Models {
		if m.Replay == test {
			if err := e.prepare(m).err; err != nil {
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
	clean := e.baseline(test)
	return e.withGo(withProperties(testResult(result.New(result.KindTest, address), clean.Run), clean.Run, e.run.Seed), clean)
}

func (e *executor) replay(m config.Model) result.Result {
	model, err := e.open(m)
	if err != nil {
		return unopened(result.ID(result.KindReplay, m.Name), err)
	}
	clean := e.baseline(m.Replay)
	script := e.prepare(m)
	r := replayResult(wantedReplay{m.Name, model.Digest(), e.run.Profile, e.run.Seed, script, len(m.Defects)}, clean.Run)
	if bounds := m.Bounds(e.run.Profile); script.samples > 0 {
		r.Bounds = map[string]int{"traces": bounds.Traces, "steps": bounds.Steps}
	}
	r.Tools, r.Concurrency = model.Tools(), result.Sequential
	if r = e.withGo(r, clean); r.Outcome != result.Pass || m.Concurrent.IsZero() {
		return r
	}
	return historiesResult(r, m, model.Digest(), e.baseline(m.Concurrent))
}

func (e *executor) mutant(m config.Mutant) result.Result {
	clean := e.baseline(m.KilledBy)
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
