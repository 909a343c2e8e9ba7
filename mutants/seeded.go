// Package mutants shows that tests can fail: it compiles a wrong variant of one
// Go file into a test, by overlay, and demands that the test notices. The
// user's files are never written.
package mutants

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

const (
	// The race detector's shadow memory counts against the cap.
	memoryCap     = 2 << 30
	raceMemoryCap = 4 << 30

	// A mutant's deadline is deadlineBase plus deadlineFactor times the clean run.
	deadlineBase   = 30 * time.Second
	deadlineFactor = 5
)

// Baseline is a test's run on clean source. All of the test's mutants share it.
type Baseline struct {
	Build gotest.Build
	// Binary is nil if the test could not be built. Run then says why.
	Binary *gotest.Binary
	Run    gotest.Run
}

// Try applies one seeded mutant and runs the test that must kill it. The result
// passes if the test passed on clean source and fails, repeatably, with the
// mutant proved to be compiled in. A survivor fails. All else is inconclusive.
func Try(ctx context.Context, runner *gotest.Runner, c *config.Config, m config.Mutant, clean *Baseline) result.Result {
	t := trial{mutant: m, clean: clean, killer: killerOf(c, m.KilledBy, clean.Run), result: result.New(result.KindMutant, m.ID)}
	v := t.run(ctx, runner, c.Root)
	t.result.KilledBy = v.killedBy
	return t.result.With(v.outcome, v.reason)
}

type trial struct {
	mutant config.Mutant
	clean  *Baseline
	killer killer
	result result.Result
}

func (t *trial) run(ctx context.Context, runner *gotest.Runner, root string) verdict {
	original, err := os.ReadFile(filepath.Join(root, t.mutant.File))
	if err != nil {
		return doubt("cannot read the file of the mutant at %s: %v", t.mutant.Pos, err)
	}
	mutated, err := apply(t.mutant, original)
	if err != nil {
		return doubt("%v", err)
	}
	if run := t.clean.Run; run.Status != gotest.Passed {
		t.result.Detail = run.Output
		return doubt("%s does not pass on clean source (%s): %s", t.mutant.KilledBy, run.Status, run.Reason)
	}
	t.result.Detail = diff(t.mutant, mutated.line)

	build := t.clean.Build
	build.Overlay = map[string][]byte{t.mutant.File: mutated.source}
	binary, err := runner.Build(ctx, build)
	if failed, ok := errors.AsType[*gotest.BuildError](err); ok {
		t.show(failed.Output)
		return doubt("the mutant at %s does not compile", t.mutant.Pos)
	} else if err != nil {
		return doubt("%v", err)
	}
	defer binary.Remove()
	if present, err := mutated.compiledInto(binary.Path); err != nil {
		return doubt("cannot read the test binary: %v", err)
	} else if !present {
		return doubt("%s is not compiled into the tests of %s: they do not import it, or a build constraint leaves it out", t.mutant.File, build.Package)
	}
	return t.kill(ctx, binary)
}

func (t *trial) kill(ctx context.Context, binary *gotest.Binary) verdict {
	options := gotest.Options{
		Timeout:  cmp.Or(t.mutant.Timeout, deadlineBase+deadlineFactor*t.clean.Run.Elapsed),
		Memory:   memoryCap,
		FailFast: true,
	}
	if t.clean.Build.Race {
		options.Memory = raceMemoryCap
	}
	t.result.Bounds = map[string]int{"seconds": int(options.Timeout.Seconds()), "memoryMiB": int(options.Memory >> 20)}
	runs := func(b *gotest.Binary) func(string) gotest.Run {
		return func(trace string) gotest.Run {
			options.Env = []string{
				// Traces that a mutant diverges from go when its binary does, and nobody reads them.
				replayreport.EnvOut + "=" + filepath.Dir(binary.Path), replayreport.EnvShorten + "=no",
				replayreport.EnvTrace + "=" + trace, replayreport.EnvDefect + "=",
			}
			run := b.Run(ctx, t.mutant.KilledBy.Name, options)
			options.Roomy = true // The first failure may be that of a child which met the cap.
			return run
		}
	}
	c := confirmation{killer: t.killer, mutant: runs(binary), clean: runs(t.clean.Binary)}
	v := c.decide()
	t.show(v.output)
	if v.outcome == result.Pass {
		t.result.Counts = map[string]int{"kills": c.kills, "cleanPasses": c.cleanPasses}
	}
	return v
}

func (t *trial) show(output string) {
	if output != "" {
		t.result.Detail += "\n" + output
	}
}
