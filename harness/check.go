// Package harness is `surety check`: it plans the work that a config asks for,
// runs it on all cores, stores each result as it comes, and has the claims judged.
package harness

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

// Options say what to check. The zero value runs all of the ci profile.
type Options struct {
	Profile   string
	Seed      string
	Selection result.Selection
	// Out is the output folder; "" is .surety in the root.
	Out string
	// Progress, if set, is called after each result, and at the start with none, one call at a time.
	Progress func(done, planned int, last result.Result)
	// Waiting, if set, is called before waiting for another check to leave the output folder.
	Waiting func(folder string)
}

// Report is the answer of a check, and where its results are stored.
type Report struct {
	claims.Assessment
	File string `json:"file"`
}

// UsageError means that the options make no sense for the config. Nothing has run.
type UsageError struct{ error }

var seedForm = regexp.MustCompile(`^[\w.-]{1,128}$`)

// Check runs the selected work. A finding and an interruption are in the report.
// An error means that there is no report, as when the work needs Quint and it cannot be had.
func Check(ctx context.Context, c *config.Config, options Options) (Report, error) {
	run := result.Run{
		State:     result.Running,
		Profile:   cmp.Or(options.Profile, config.ProfileCI),
		Seed:      cmp.Or(options.Seed, config.DefaultSeed),
		Selection: options.Selection,
	}
	if !seedForm.MatchString(run.Seed) {
		return Report{}, UsageError{fmt.Errorf("the seed %q must be up to 128 letters, digits, '.', '_' and '-'", run.Seed)}
	}
	_, err := propreport.Multiplier()
	if err != nil {
		return Report{}, UsageError{err}
	}
	if run.Planned, err = plan.Make(c, run.Profile, run.Selection); err != nil {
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
	unlock, err := out.Lock(ctx, func() {
		if options.Waiting != nil {
			options.Waiting(out.Path)
		}
	})
	if err != nil {
		return Report{}, err
	}
	defer unlock()

	before, err := snapshot(ctx, c, out)
	if err != nil {
		return Report{}, err
	}
	run.Started, run.Input = time.Now().UTC(), result.Input{Tree: before.Fingerprint, Config: c.Digest}
	journal := &journal{run: run, out: out, progress: options.Progress}
	if err := journal.begin(); err != nil {
		return Report{}, err
	}
	execute(ctx, c, run, before, out.Traces(), journal.add)
	run = journal.end(ctx.Err() != nil)

	// What finished before an interruption stands, so edits must still be looked for.
	after, err := snapshot(context.WithoutCancel(ctx), c, out)
	if err != nil {
		return Report{}, err
	}
	run.Edited = edits(c, before, after)
	bindOutside(c.Root, &run)
	file, err := out.Finish(run)
	if err != nil {
		return Report{}, err
	}
	return Report{claims.Assess(c, run, run.Input), file}, nil
}

// Stored judges the stored results against the config and the files as they are
// now. It runs and writes nothing. The folder is as Options.Out.
func Stored(ctx context.Context, c *config.Config, folder string) (Report, error) {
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
	current := result.Input{Tree: now.Fingerprint, Config: c.Digest}
	if outsideChanged(c.Root, run) {
		current = result.Input{}
	}
	return Report{claims.Assess(c, run, current), file}, nil
}

func snapshot(ctx context.Context, c *config.Config, out *outdir.Dir) (*tree.Snapshot, error) {
	s, err := tree.Working(ctx, c.Root, out.Excluder())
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
