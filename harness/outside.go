package harness

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/tree"
)

// This file is what results rest on beyond the tree's fingerprint: ignored sources and models,
// those behind a symlink, and modules in other folders.

// uncovered returns the paths whose content the fingerprint does not hold. Of a symlink it holds only the text.
func (e *executor) uncovered(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		target, err := filepath.Rel(e.config.Root, fspath.Real(e.config.Root, path))
		return err == nil && e.files.Covers(path) && e.files.Covers(target)
	})
}

// notOfModels are the kinds whose names may be a model's by chance.
var notOfModels = []result.Kind{result.KindTest, result.KindFeature, result.KindMutant, result.KindProof}

// withModelFiles adds to a model's result those of its files that are outside the fingerprint.
func (e *executor) withModelFiles(r result.Result) result.Result {
	_, name, _ := result.SplitID(r.ID)
	name, _, _ = strings.Cut(name, "/")
	if m, known := e.config.Model(name); known && !slices.Contains(notOfModels, r.Kind) {
		if model, err := e.open(m, e.run.Profile); err == nil {
			r.Outside = slices.Concat(r.Outside, e.uncovered(model.Files()))
		}
	}
	return r
}

// bindOutside records the digest of each file that a result lists as outside, and counts as edited
// one that was written since the run began. A module's folder is only listed.
func bindOutside(root string, run *result.Run) {
	for _, r := range run.Results {
		for _, path := range r.Outside {
			target := fspath.Real(root, path)
			if info, err := os.Stat(target); run.Outside[path] != "" || (err == nil && info.IsDir()) {
				continue
			}
			sum, err := digest.File(target)
			if written, known := tree.ChangeTime(target); err != nil || !known || (written.After(run.Started) && written.Before(time.Now())) {
				run.Edited = append(run.Edited, path)
			}
			if run.Outside == nil {
				run.Outside = map[string]string{}
			}
			run.Outside[path] = sum
		}
	}
	run.Edited = sets.Sorted(run.Edited)
}

// outsideChanged reports whether a file that bindOutside recorded is no longer the same.
func outsideChanged(root string, run result.Run) bool {
	for path, was := range run.Outside {
		if now, err := digest.File(fspath.Real(root, path)); err != nil || now != was {
			return true
		}
	}
	return false
}
