package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/revision"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/plain"
)

// inherit rules on the project as a change to the named revision.
func (p Project) inherit(ctx context.Context, name string) (r ruling, err error) {
	dir := fspath.Real("", cmp.Or(p.Dir, "."))
	base, rev, err := revision.Base(ctx, dir, name)
	if err != nil {
		return r, cmp.Or(context.Cause(ctx), usage("--policy-from %s: %v", name, err))
	}
	r.root, r.policyFrom = base.Root, rev.Commit
	if r.own, err = p.configAt(ctx, dir, r.root); err != nil {
		return r, err
	}
	if r.evidence, err = p.evidence(ctx, r.root); err != nil {
		return r, err
	}
	var change ready.Rules
	var was, now []gathered
	if r.own != nil {
		base, now = base.SpelledAs(r.own), gather(ctx, r.own, r.evidence)
		change = rulesOf(r.own, now)
	}
	was = gather(ctx, base, r.evidence)
	followOutputs(ctx, rev, was, now)
	r.Inherited = ready.Inherit(rulesOf(base, was), change)
	for _, origin := range r.Origins {
		from := now
		if origin.Base {
			from = was
		}
		r.checks = append(r.checks, from[origin.Index])
	}
	return r, context.Cause(ctx)
}

// followOutputs binds each check of a revision as the change does, if the two differ only in the
// outputs that they leave out, and the new ones hide no tracked file. So a change may add a check that
// writes files. Whether a check's own keys changed is still for [ready.Inherit] to say.
func followOutputs(ctx context.Context, rev revision.Revision, was, now []gathered) {
	asked := map[string]string{}
	for i, old := range was {
		at := slices.IndexFunc(now, func(g gathered) bool { return g.Label == old.Label })
		if at < 0 || old.Informational {
			continue
		}
		check := now[at]
		added, alike := check.OutputsBeyond(old.Check)
		if !alike {
			continue
		}
		key := digest.Of(check.InputRoot, digest.Of(added...))
		if _, known := asked[key]; !known && len(added) > 0 {
			asked[key] = hiddenBy(ctx, rev, check.Check, added)
		}
		if was[i].hides = asked[key]; was[i].hides == "" {
			check.Informational, check.known.Informational = false, false
			was[i] = check
		}
	}
}

// hiddenBy says what speaks against leaving these globs out of a check's input, if anything does.
func hiddenBy(ctx context.Context, rev revision.Revision, check declared.Check, globs []string) string {
	paths, err := check.Tracked(ctx, globs, rev.Files(check.InputRoot))
	if err != nil {
		return fmt.Sprintf("cannot tell whether the new outputs %s hide a tracked file: %v", plain.List(globs), err)
	} else if len(paths) > 0 {
		return fmt.Sprintf("the new outputs %s hide what is tracked, here or in that commit: %s", plain.List(globs), plain.List(paths))
	}
	return ""
}

// configAt loads the config for dir, which must be the one in root. It is nil if that is gone.
func (p Project) configAt(ctx context.Context, dir, root string) (*config.Config, error) {
	switch found, err := config.Find(dir); {
	case errors.Is(err, config.ErrNotFound), err == nil && !fspath.Within(root, found):
		return nil, nil
	case err == nil && found != root:
		return nil, usage("the change adds %s, which takes the place of %s here; the owner of the branch rule has to let such a change through",
			filepath.Join(found, config.FileName), filepath.Join(root, config.FileName))
	}
	return p.config(ctx)
}

func rulesOf(c *config.Config, checks []gathered) ready.Rules {
	rules := ready.Rules{Policy: policyOf(c), GrantsWaivers: c.GrantsWaivers}
	for i, check := range checks {
		rules.Checks = append(rules.Checks, ready.Declared{Check: check.known, Label: check.Label, Keys: c.Checks[i].Keys()})
	}
	return rules
}
