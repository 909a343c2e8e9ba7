package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/surety/surety/harness/internal/findings"
	"github.com/surety/surety/harness/internal/merge"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/shard"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/mutants"
)

// shareOf returns the work that falls to a run whose plan is still that of the whole check.
func shareOf(ctx context.Context, c *config.Config, run result.Run) (shard.Share, error) {
	if run.Shard == nil {
		return shard.Share{Planned: run.Planned}, nil
	}
	work := shard.Work{Config: c, Run: run, Mutants: map[string][]string{}}
	for _, p := range c.Mutate.Packages {
		if !slices.ContainsFunc(c.GeneratedIDs(p), func(id string) bool { return slices.Contains(run.Planned, id) }) {
			continue
		}
		// A package that cannot be listed goes whole to one shard, whose result then says why.
		listed, _ := mutants.List(ctx, c, mutants.Selection{Packages: []string{p.Package}})
		for _, m := range listed {
			work.Mutants[p.Name()] = append(work.Mutants[p.Name()], m.ID)
		}
	}
	return shard.Take(work, run.Shard.Index, run.Shard.Of), context.Cause(ctx)
}

// MergeOptions say what to merge.
type MergeOptions struct {
	// Folders are the shards' output folders, or copies of them.
	Folders []string
	// Out and Waiting are as in Options.
	Out     string
	Waiting func(folder string)
	// Empty, if set, is told of each folder that holds no results. Its shard counts as missing.
	Empty func(folder string)
}

// Merge joins the shards of one check, stores the whole, and judges it against the config and the files as
// they are now. It writes nothing if it refuses a shard, and then its error names that shard's folder.
func Merge(ctx context.Context, c *config.Config, options MergeOptions) (Report, error) {
	out, err := outdir.Resolve(c.Root, options.Out)
	if err != nil {
		return Report{}, UsageError{err}
	}
	sources, dirs, err := readShards(c, out, options)
	if err != nil {
		return Report{}, err
	}
	now, err := snapshot(ctx, c, append(dirs, out)...)
	if err != nil {
		return Report{}, err
	}
	run, err := merge.Join(c, sources, result.Input{Tree: now.Fingerprint, Config: c.Digest})
	if err != nil {
		return Report{}, fmt.Errorf("refusing to merge:\n%w", err)
	}
	unlock, err := lock(ctx, out, options.Waiting)
	if err != nil {
		return Report{}, err
	}
	defer unlock()
	traces := map[string]string{}
	for i, s := range sources {
		for _, r := range s.Results {
			traces[r.ID] = dirs[i].Path
		}
	}
	for i, r := range run.Results {
		if r.Trace != "" {
			r = findings.Place{Root: c.Root, Out: out.Path}.TakeTrace(r, traces[r.ID], r.Trace)
		}
		run.Results[i] = stamped(c, run, r, slices.Contains(sources[0].Shard.Whole, r.ID))
	}
	if err := out.Begin(run); err != nil {
		return Report{}, err
	}
	return finish(c, out, run, currentInput(c, run, now), now)
}

// readShards returns each run that the folders hold, and its folder.
func readShards(c *config.Config, out *outdir.Dir, options MergeOptions) (sources []merge.Source, dirs []*outdir.Dir, err error) {
	for _, folder := range options.Folders {
		dir, err := outdir.Resolve(c.Root, folder)
		switch {
		case folder == "":
			return nil, nil, UsageError{errors.New("a shard's folder is empty")}
		case err != nil:
			return nil, nil, UsageError{fmt.Errorf("%s cannot be a shard's folder: %w", folder, err)}
		case dir.Path == out.Path:
			return nil, nil, UsageError{fmt.Errorf("the merge would overwrite the shard in %s; give --out another folder", folder)}
		}
		switch run, err := dir.Last(); {
		case errors.Is(err, fs.ErrNotExist):
			if options.Empty != nil {
				options.Empty(folder)
			}
		case err != nil:
			return nil, nil, fmt.Errorf("refusing to merge %s: %w", folder, err)
		default:
			sources, dirs = append(sources, merge.Source{Name: folder, Run: run}), append(dirs, dir)
		}
	}
	if len(sources) == 0 {
		return nil, nil, fmt.Errorf("there is nothing to merge: no results in %s", plain.List(options.Folders))
	}
	return sources, dirs, nil
}
