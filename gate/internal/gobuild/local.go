package gobuild

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// addLocalModules adds the target of each local replace directive. One that gives the build no
// package still has a say in the versions of those that do.
func (a *asker) addLocalModules(ctx context.Context) error {
	for _, goMod := range slices.Sorted(maps.Keys(a.mains)) {
		if err := a.addReplaced(ctx, "mod", goMod, a.mains[goMod]); err != nil {
			return err
		}
	}
	if work := a.Look.Env["GOWORK"]; filepath.IsAbs(work) {
		return a.addReplaced(ctx, "work", work, filepath.Dir(work))
	}
	return nil
}

func (a *asker) addReplaced(ctx context.Context, kind, file, dir string) error {
	if replacement := a.overlay[file]; replacement != "" {
		file = a.abs(replacement)
	}
	if text, err := os.ReadFile(file); err == nil && !bytes.Contains(text, []byte("replace")) {
		return nil
	}
	return each(ctx, a, func(parsed struct{ Replace []struct{ Old, New module } }) {
		for _, r := range parsed.Replace {
			if r.New.Version == "" {
				a.addWhole(absFrom(dir, r.New.Path), modulePrefix+r.Old.Path, "")
			}
		}
	}, kind, "edit", "-json", file)
}

func (a *asker) addWhole(dir, field, folder string) {
	if !a.stamp(filepath.Join(dir, "go.mod")).IsZero() {
		a.Sources = append(a.Sources, Source{Path: dir, Field: field, Whole: true, folder: folder})
	}
}
