// Package harness is `surety check`: it plans the work that a config asks for,
// runs it on all cores, stores each result as it comes, and has the claims judged.
package harness

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/findings"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/harness/internal/publish"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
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

// Stored judges the stored results against the config and the files as they are
// now. It runs and writes nothing. The folder is as Options.Out.
func Stored(ctx context.Context, c *config.Config, folder string) (Report, error) {
	return storedBut(ctx, c, folder, "")
}

func storedBut(ctx context.Context, c *config.Config, folder, without string) (Report, error) {
	out, err := outdir.Resolve(c.Root, folder)
	if err != nil {
		return Report{}, UsageError{err}
	}
	run, file, err := out.Load()
	if err != nil {
		return Report{}, fmt.Errorf("%w; run surety check", err)
	}
	now, err := snapshot(ctx, c, out)
	if err != nil {
		return Report{}, err
	}
	if without != "" && now.Fingerprint != run.Input.Tree {
		root, excludes := fspath.Real("", c.Root), out.Excluder()
		less, err := tree.Working(ctx, root, func(file string) bool { return excludes(file) || filepath.Join(root, file) == without })
		if err != nil {
			return Report{}, err
		} else if less.Fingerprint == run.Input.Tree {
			now = less
		}
	}
	if run.Shard != nil {
		run.Gap = fmt.Sprintf("these are the results of shard %s alone; join all shards with surety merge", run.Shard)
	}
	located := findings.Place{Root: c.Root, Out: out.Path}.Located(run)
	return Report{Assessment: assess(c, located, currentInput(c, run, now), now), File: file}, nil
}

// currentInput is what a stored run must have run on, so as not to be stale.
func currentInput(c *config.Config, run result.Run, now *tree.Snapshot) result.Input {
	if outsideChanged(c.Root, run) {
		return result.Input{}
	}
	return result.Input{Tree: now.Fingerprint, Config: c.Digest}
}

// snapshot fingerprints the root, less these output folders.
func snapshot(ctx context.Context, c *config.Config, outs ...*outdir.Dir) (*tree.Snapshot, error) {
	var excluders []func(string) bool
	for _, out := range outs {
		excluders = append(excluders, out.Excluder())
	}
	s, err := tree.Working(ctx, c.Root, func(file string) bool {
		return slices.ContainsFunc(excluders, func(excludes func(string) bool) bool { return excludes(file) })
	})
	if err != nil {
		return nil, fmt.Errorf("fingerprinting %s: %w", c.Root, err)
	}
	return s, nil
}

func edits(c *config.Config, before, after *tree.Snapshot) []string {
	edited := slices.Concat(tree.Changed(before, after), tree.Touched(before, after))
	// The config was read before the first snapshot, perhaps before a long wait for the lock.
	if now, err := config.Load(c.Root); len(edited) == 0 && (err != nil || now.Digest != c.Digest) {
		edited = []string{config.FileName}
	}
	slices.Sort(edited)
	return edited
}
