package gate

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/revision"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
)

// inherit rules on the project as a change to the named revision.
func (p Project) inherit(ctx context.Context, name string) (r ruling, err error) {
	dir := fspath.Real("", cmp.Or(p.Dir, "."))
	base, commit, err := revision.Base(ctx, dir, name)
	if err != nil {
		return r, cmp.Or(context.Cause(ctx), usage("--policy-from %s: %v", name, err))
	}
	r.root, r.policyFrom = base.Root, commit
	if r.own, err = p.configAt(dir, r.root); err != nil {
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

// configAt loads the config for dir, which must be the one in root. It is nil if that is gone.
func (p Project) configAt(dir, root string) (*config.Config, error) {
	switch found, err := config.Find(dir); {
	case errors.Is(err, config.ErrNotFound), err == nil && !fspath.Within(root, found):
		return nil, nil
	case err == nil && found != root:
		return nil, usage("the change adds %s, which takes the place of %s here; the owner of the branch rule has to let such a change through",
			filepath.Join(found, config.FileName), filepath.Join(root, config.FileName))
	}
	return p.config()
}

func rulesOf(c *config.Config, checks []gathered) ready.Rules {
	rules := ready.Rules{Policy: policyOf(c), GrantsWaivers: c.GrantsWaivers}
	for i, check := range checks {
		rules.Checks = append(rules.Checks, ready.Declared{Check: check.known, Label: check.Label, Keys: c.Checks[i].Keys()})
	}
	return rules
}
