// Package proof audits a Lean project. Lean gathers facts about the compiled theorems, and judge.go,
// which is pure, holds the rules.
package proof

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/lean"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/result"
)

// Audit gives a result for each of the project's theorems, in order, and the paths of the files that
// it read. A rule of the whole project that is broken shows in every result.
func Audit(ctx context.Context, root string, p config.Proof) (results []result.Result, files []string) {
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	var found []facts
	sources, shared := lean.Read(filepath.Join(root, p.Dir))
	if shared == nil {
		shared = scan(p.Dir, sources)
	}
	if shared == nil {
		found, shared = gather(ctx, sources, p)
	}
	for i, t := range p.Theorems {
		r := result.Result{ID: p.ResultID(t), Kind: result.KindProof}
		broken := shared
		if broken == nil {
			broken = judge(t, found[i])
			r.Tools = map[string]string{"lean": pins.LeanVersion}
			r.Counts = map[string]int{"axioms": len(found[i].Theorem.Axioms), "definitions": len(found[i].Definitions)}
		}
		results = append(results, conclude(r, broken))
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		files = append(files, path.Join(p.Dir, name))
	}
	return results, files
}

func conclude(r result.Result, broken error) result.Result {
	if broken == nil {
		return r.With(result.Pass, "")
	}
	if _, found := errors.AsType[finding](broken); found {
		r.Outcome = result.Fail
	}
	r.Reason, r.Detail, _ = strings.Cut(broken.Error(), "\n")
	return r
}

// gather applies the rules of the whole project that need Lean, and returns the facts of each theorem.
func gather(ctx context.Context, sources lean.Sources, p config.Proof) ([]facts, error) {
	if err := haveSources(sources, p.Modules); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "surety-lean")
	if err != nil {
		return nil, fmt.Errorf("building proofs needs a temporary folder (check TMPDIR): %w", err)
	}
	defer os.RemoveAll(dir)
	w, err := lean.Copy(ctx, sources, fspath.Real("", dir))
	if err != nil {
		return nil, err
	}
	var targets []string
	for _, module := range p.Modules {
		targets = append(targets, "+"+module)
	}
	if err := judgeBuild(w.Build(ctx, targets...)); err != nil {
		return nil, err
	}
	canaryModule, err := buildCanary(ctx, w, sources, p.Modules[0])
	if err != nil {
		return nil, err
	}
	r, err := examine(ctx, w, append([]string{canaryModule}, p.Modules...), append([]config.Theorem{canary}, p.Theorems...))
	if err != nil {
		return nil, err
	}
	if err := judgeCanary(r.Theorems[0]); err != nil {
		return nil, err
	}
	modules := slices.DeleteFunc(r.Modules, func(module string) bool { return module == canaryModule })
	if err := haveSources(sources, modules); err != nil {
		return nil, err
	}
	return r.Theorems[1:], judgeRecheck(w.Lake(ctx, append([]string{"env", "leanchecker"}, modules...)...))
}

// haveSources refuses a module that the scan has not read.
func haveSources(sources lean.Sources, modules []string) error {
	for _, module := range modules {
		if _, found := sources.FileOf(module); !found {
			return findingf("the module %s has no source in the project's folder", module)
		}
	}
	return nil
}
