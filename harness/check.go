// Package harness is `surety check`: it plans the work that a config asks for,
// runs it on all cores, stores each result as it comes, and has the claims judged.
package harness

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/findings"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/harness/internal/publish"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

// Report is the answer of a check, and where its results are stored.
type Report struct {
	claims.Assessment
	File string `json:"file"`
	// Scripts holds, for each result that has just failed, the path of a script that repeats it.
	Scripts map[string]string `json:"scripts,omitempty"`
}

var errOverBudget = errors.New("the time budget ran out")

// Check runs the selected work. A finding and an interruption are in the report.
// An error means that there is no report, as when the work needs Quint and it cannot be had.
func Check(ctx context.Context, c *config.Config, options Options) (Report, error) {
	run, err := options.run(c)
	if err != nil {
		return Report{}, UsageError{err}
	}
	out, err := outdir.Resolve(c.Root, options.Out)
	if err != nil {
		return Report{}, UsageError{err}
	}
	if plan.NeedsQuint(c, run.Planned, run.Selection) {
		if _, err := pins.Quint(ctx); err != nil {
			return Report{}, err
		}
	}
	unlock, err := lock(ctx, out, options.Waiting)
	if err != nil {
		return Report{}, err
	}
	defer unlock()

	before, err := snapshot(ctx, c, out)
	if err != nil {
		return Report{}, err
	}
	run.Started, run.Input, run.Commit = time.Now().UTC(), result.Input{Tree: before.Fingerprint, Config: c.Digest}, commit(ctx, c.Root)
	share, err := shareOf(ctx, c, run)
	if err != nil {
		return Report{}, err
	}
	run.Shard, run.Planned = share.Shard, share.Planned
	journal := &journal{config: c, run: run, out: out, progress: options.Progress}
	if err := journal.begin(); err != nil {
		return Report{}, err
	}
	work, budget := ctx, options.budget(c)
	if budget > 0 {
		var release context.CancelFunc
		work, release = context.WithDeadlineCause(ctx, run.Started.Add(budget), errOverBudget)
		defer release()
	}
	if cause := execute(work, c, run, share, before, out.Traces(), options.Supervisor, journal.add); errors.Is(cause, errOverBudget) {
		journal.cutOff(fmt.Sprintf("the time budget of %s ran out", budget))
	}
	run = journal.end(ctx.Err() != nil)

	// What finished before an interruption stands, so edits must still be looked for.
	after, err := snapshot(context.WithoutCancel(ctx), c, out)
	if err != nil {
		return Report{}, err
	}
	run.Edited = edits(c, before, after)
	bindOutside(c.Root, &run)
	return finish(c, out, run, run.Input, after)
}

func lock(ctx context.Context, out *outdir.Dir, waiting func(folder string)) (unlock func(), err error) {
	return out.Lock(ctx, func() {
		if waiting != nil {
			waiting(out.Path)
		}
	})
}

// commit is only a signpost for the reader: the fingerprint is what binds results.
func commit(ctx context.Context, root string) string {
	repo, err := git.Open(ctx, root)
	if err != nil {
		return ""
	}
	head, _ := repo.Head(ctx)
	return head
}

// finish stores a run that has ended, with its findings, and judges it.
func finish(c *config.Config, out *outdir.Dir, run result.Run, current result.Input, now *tree.Snapshot) (Report, error) {
	file, err := out.Finish(run)
	if err != nil {
		return Report{}, err
	}
	place := findings.Place{Root: c.Root, Out: out.Path}
	stands, _, _ := out.Load() // No finding of results that cannot be read is worth keeping.
	scripts, err := place.Write(run, stands)
	if err != nil {
		return Report{}, err
	}
	// What is published travels with the folder, so only the report gets this machine's paths.
	stored := assess(c, run, current, now)
	report := Report{stored, file, scripts}
	report.Results = place.Located(run).Results
	return report, publish.Write(out.Path, c, stored)
}
