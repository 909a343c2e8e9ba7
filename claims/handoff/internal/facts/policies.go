package facts

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/policy"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/textfile"
)

// maxLinks bounds a chain of symlinks in a commit.
const maxLinks = 8

// standing are the places where a policy is in force though nobody names it.
var standing = []string{"handoff-policy.json", "policy/agent-safety-policy.json"}

// policies reads the one that was given, those that the receipt names, and the standing ones.
func (g *gatherer) policies(context.Context) error {
	if g.Policy != "" {
		if err := g.readPolicy("", g.Policy); err != nil {
			return InvalidError{err}
		}
	}
	g.PolicyFiles = map[string]bool{}
	var names []string
	for _, item := range g.Receipt.Of(form.PolicyFile) {
		names = append(names, item.Value)
	}
	for _, name := range append(names, standing...) {
		if filepath.IsLocal(name) {
			g.policyPaths = append(g.policyPaths, path.Clean(name)) // the change may have made its folder a link
		}
		info, err := os.Stat(fspath.Real(g.repo.Root, name))
		if g.PolicyFiles[name] = err == nil && info.Mode().IsRegular(); !g.PolicyFiles[name] {
			g.policyPaths = append(g.policyPaths, g.inside(g.repo.Root, name))
		} else if err := g.readPolicy(g.repo.Root, name); err != nil {
			return InvalidError{err}
		}
	}
	return nil
}

func (g *gatherer) readPolicy(base, name string) error {
	resolved := fspath.Real(base, name)
	within := g.inside(base, name)
	g.policyPaths = append(g.policyPaths, within, g.inside("", resolved))
	text, err := textfile.Read(resolved, textfile.Config)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("--policy: there is no file " + name)
	} else if err != nil {
		return err
	}
	fromTop, _ := filepath.Rel(g.repo.Root, resolved) // both are absolute
	p, err := policy.Parse(cmp.Or(within, fromTop), text)
	if err == nil {
		g.Policies = append(g.Policies, p)
	}
	return err
}

// policiesAt adds each policy as a base has it, so that a change cannot lift its own limits.
func (g *gatherer) policiesAt(ctx context.Context, base string) error {
	for _, name := range sets.Sorted(g.policyPaths) {
		entry, content, err := g.repo.File(ctx, base, name, textfile.Config)
		for links := 0; err == nil && entry.Mode == git.Symlink && links < maxLinks; links++ {
			entry, content, err = g.repo.File(ctx, base, path.Join(path.Dir(entry.Path), string(content)), textfile.Config)
		}
		switch {
		case textfile.IsTooLarge(err):
			g.OldPolicies = append(g.OldPolicies, name+": "+err.Error())
			continue
		case err != nil:
			return err
		case entry.Path == "":
			continue
		}
		var p policy.Policy
		if content, err = textfile.Decode(content, textfile.Config); err == nil {
			p, err = policy.Parse(name, content)
		}
		if err != nil {
			g.OldPolicies = append(g.OldPolicies, err.Error())
		} else {
			p.Old = true
			g.Policies = append(g.Policies, p)
		}
	}
	return nil
}
