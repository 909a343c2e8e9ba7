package gate

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/fspath"
)

func (r *runner) declare(ctx context.Context, p Project) (err error) {
	if len(r.Supervisor) == 0 {
		return usage("no supervisor command was given")
	}
	if r.Manifest != "" {
		return r.declareManifest(ctx, p)
	}
	if r.declaration, err = p.declare(ctx); err != nil {
		return err
	} else if len(r.checks) == 0 {
		return usage("surety.yaml declares no checks; list them under `checks`")
	}
	return cmp.Or(requireLabels(r.Labels, r.labels()), r.requireOutside())
}

func (r *runner) selects(label string) bool {
	return len(r.Labels) == 0 || slices.Contains(r.Labels, label)
}

func (r *runner) declareManifest(ctx context.Context, p Project) error {
	m, err := loadManifest(r.Manifest)
	if err != nil {
		return err
	}
	r.checks, r.folders = declared.FromManifest(ctx, m.Entries, r.Worktree), map[string]string{}
	usesHistory := false
	for i, entry := range m.Entries {
		switch {
		case !r.selects(entry.Label):
		case entry.Declaration != "" && entry.Declaration != r.checks[i].Declaration():
			// The attempt could never verify, and would supersede one that does.
			return usage("the manifest holds only part of the check %s, which surety.yaml declares; run it without --manifest", entry.Label)
		case entry.ResultFile == "":
			usesHistory = true
		case r.Detach || r.Worktree || filepath.Base(entry.ResultFile) != receipt.File:
			return usage("the check %s has a resultFile, so it runs without --detach or --worktree, and that file is named %s", entry.Label, receipt.File)
		default:
			r.folders[entry.Label] = filepath.Join(m.Root, filepath.Dir(entry.ResultFile))
		}
	}
	if err := requireLabels(r.Labels, r.labels()); err != nil || !usesHistory {
		return err
	}
	if r.evidence, err = p.evidence(ctx, m.Entries[0].Cwd); err != nil {
		return err
	}
	return r.requireOutside()
}

// keepManifest returns the manifest's path. There is none unless every check has an input: one
// that left a check out would verify too easily.
func (r *runner) keepManifest() (string, error) {
	if r.Manifest != "" {
		return fspath.Real("", r.Manifest), nil
	}
	required := slices.DeleteFunc(slices.Clone(r.checks), func(c declared.Check) bool { return c.Informational })
	if len(required) == 0 || slices.ContainsFunc(required, func(c declared.Check) bool { return c.Fault != nil }) {
		return "", nil
	}
	manifest, err := declared.Manifest(required)
	if err != nil {
		return "", err
	}
	name, err := store.Open(r.evidence).Declare(manifest)
	return filepath.Join(r.evidence, name), err
}
