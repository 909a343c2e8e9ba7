package harness

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/surety/surety/harness/internal/findings"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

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
