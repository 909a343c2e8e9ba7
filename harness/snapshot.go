package harness

import (
	"context"
	"fmt"
	"slices"

	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/tree"
)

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
