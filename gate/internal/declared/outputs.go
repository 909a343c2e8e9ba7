package declared

import (
	"context"
	"fmt"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/sets"
)

// outputs are the globs that a check leaves out of its input, spelled from the top of that input.
//
// One check's output must not dirty a checkout for another, so each leaves out those of all, with
// two exceptions. What another check builds may be the very input of a source-only one. And an
// informational check must not change the verdict, as it would by hiding a tracked file.
func (b binder) outputs(ctx context.Context, c *config.Config, of config.Check, in input.Input) []string {
	var globs, ifUntracked []string
	for _, check := range c.Checks {
		switch written := slices.Concat(check.Outputs, check.Reports); {
		case check.Label == of.Label:
			globs = append(globs, written...)
		case of.SourceOnly != "":
		case check.Informational:
			ifUntracked = append(ifUntracked, written...)
		default:
			globs = append(globs, written...)
		}
	}
	b.findUntracked(ctx, in, rebase(ifUntracked, c.Root, in.Root))
	for _, glob := range ifUntracked {
		if rebased := rebase([]string{glob}, c.Root, in.Root); len(rebased) > 0 && b.untracked[[2]string{in.Root, rebased[0]}] {
			globs = append(globs, glob)
		}
	}
	return rebase(sets.Sorted(globs), c.Root, in.Root)
}

// findUntracked asks git only about globs that are new. Without an answer, a glob counts as tracked.
func (b binder) findUntracked(ctx context.Context, in input.Input, globs []string) {
	globs = slices.DeleteFunc(globs, func(glob string) bool {
		_, known := b.untracked[[2]string{in.Root, glob}]
		return known
	})
	if len(globs) == 0 {
		return
	}
	tracked, err := in.Tracked(ctx, globs)
	for _, glob := range globs {
		matches := func(path string) bool { return decide.Matches([]string{glob}, path) }
		b.untracked[[2]string{in.Root, glob}] = err == nil && !slices.ContainsFunc(tracked, matches)
	}
}

// OutputsBeyond returns the globs that the check leaves out and another does not. It reports whether
// the two are declared alike but for what they leave out.
func (c Check) OutputsBeyond(other Check) (globs []string, alike bool) {
	globs = slices.DeleteFunc(slices.Clone(c.Outputs), func(glob string) bool { return slices.Contains(other.Outputs, glob) })
	other.Outputs = c.Outputs
	return globs, other.Declaration() == c.Declaration()
}

// Tracked lists the files of the check's input that match one of the globs, and are in HEAD, in the
// index or among the earlier ones.
func (c Check) Tracked(ctx context.Context, globs, earlier []string) ([]string, error) {
	paths, err := c.located.Tracked(ctx, globs)
	for _, path := range earlier {
		if decide.Matches(globs, path) {
			paths = append(paths, path)
		}
	}
	return sets.Sorted(paths), err
}

// Hidden warns of the tracked files that differ from HEAD now, and that outputs keep out of an input.
func Hidden(ctx context.Context, checks []Check) (warnings []string) {
	var firsts []Check
	labels := map[string][]string{}
	key := func(c Check) string { return list(c.InputRoot, list(c.Outputs...)) }
	for _, c := range checks {
		if c.Fault == nil && len(c.Outputs) > 0 && c.located.IsCheckout() {
			if labels[key(c)] = append(labels[key(c)], c.Label); len(labels[key(c)]) == 1 {
				firsts = append(firsts, c)
			}
		}
	}
	for _, c := range firsts {
		from := plain.List(labels[key(c)])
		if paths, err := c.located.Differing(ctx, c.Outputs); err != nil {
			warnings = append(warnings, fmt.Sprintf("cannot tell whether outputs hide a changed file from %s: %v", from, err))
		} else if len(paths) > 0 {
			warnings = append(warnings, fmt.Sprintf("outputs hide from %s what is tracked and differs from HEAD: %s; commit or restore it, or narrow `outputs`", from, plain.List(paths)))
		}
	}
	return warnings
}
