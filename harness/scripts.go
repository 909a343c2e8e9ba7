package harness

import (
	"context"
	"sync"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/quint"
)

// preparedScript is what the harness remembers of a script, to hold a replay's report to.
type preparedScript struct {
	digest                        string
	samples, initial, transitions int
	err                           error
}

// prepare writes the script that the model's replay and all of its mutants read, so that none of them
// opens the model, and no test's deadline covers that work.
func (e *executor) prepare(m config.Model, profile string) preparedScript {
	return e.scripts.get(modelAt{m.Name, profile}, func() preparedScript {
		model, err := e.open(m, profile)
		if err != nil {
			return preparedScript{err: err}
		}
		if _, err := e.goRunner(); err != nil {
			return preparedScript{err: err}
		}
		// The script asks for these in turn, and says what is wrong with them. Here they share the cores.
		var parts sync.WaitGroup
		parts.Go(func() { e.onCore(func() { _, _ = model.Graph(e.ctx) }) })
		for _, defect := range m.Defects {
			parts.Go(func() { e.onCore(func() { _, _ = model.Counterexamples(e.ctx, defect) }) })
		}
		parts.Wait()
		prepared := preparedScript{err: context.Canceled}
		e.onCore(func() {
			prepared = writeScript(e.ctx, model, cover.File(e.scriptFolder, e.config.Root, m.Name, profile, e.run.Seed))
		})
		return prepared
	})
}

func writeScript(ctx context.Context, model *quint.Model, file string) preparedScript {
	script, err := model.Script(ctx)
	if err != nil {
		return preparedScript{err: err}
	}
	prepared := preparedScript{samples: script.Samples}
	prepared.initial, prepared.transitions = script.Paths.Count(func(int32) bool { return true })
	prepared.digest, prepared.err = script.Write(file)
	return prepared
}
