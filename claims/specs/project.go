package specs

import (
	"context"
	"errors"

	"github.com/surety/surety/claims/specs/internal/anchor"
	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/receipt"
	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/claims/specs/internal/stamp"
	"github.com/surety/surety/internal/config"
)

// Warning is something to mend that stops nothing.
type Warning = spec.Warning

// Invalid reports whether an error of this package is the fault of a file or an argument.
func Invalid(err error) bool {
	_, invalid := errors.AsType[*config.Error](err)
	return invalid
}

// project is what is known of a project before any proof is counted.
type project struct {
	tree   *spec.Tree
	files  *scope.Files
	stamps []stamp.Verdict
	// warnings are about specs, Scopes, stamps and anchors.
	warnings []Warning
}

// openProject reads the specs below root, and judges their Scopes, stamps and sources.
func openProject(ctx context.Context, root string) (*project, error) {
	t, err := spec.Load(root)
	if err != nil || len(t.Specs) == 0 {
		return &project{tree: t}, err
	}
	p := &project{tree: t}
	if p.files, err = scope.List(ctx, root); err != nil {
		return nil, err
	}
	var faults []error
	for _, s := range t.Specs {
		unmatched, err := p.files.Check(s)
		p.warnings, faults = append(append(p.warnings, s.Warnings...), unmatched...), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if p.stamps, err = stamp.Judge(ctx, p.files, t.Specs); err != nil {
		return nil, err
	}
	for _, v := range p.stamps {
		if !v.Fresh {
			p.warnings = append(p.warnings, v.Spec.Warn(v.Proof.Line, "the stamp of %s is stale: %s", v.Proof.ID, v.Reason))
		}
	}
	p.warnings = append(p.warnings, anchor.Stale(ctx, t)...)
	return p, nil
}

// named returns the spec that an argument names.
func named(t *spec.Tree, name string) (*spec.Spec, error) {
	if s := t.Named(name); s != nil {
		return s, nil
	}
	return nil, spec.Fault(spec.Folder, 0, "no spec is named %q%s", name, t.Suggest(name))
}

// standings judges the receipt of each feature that has one, by the feature's name.
func (p *project) standings(ctx context.Context, features []coverage.Feature) (map[string]receipt.Standing, error) {
	receipts := map[string]*receipt.Receipt{}
	var withDigest []coverage.Feature
	var faults []error
	for _, f := range features {
		r, err := receipt.Read(p.tree, f.Spec)
		receipts[f.Spec.Name], faults = r, append(faults, err)
		if r != nil && r.Digest != "" {
			withDigest = append(withDigest, f)
		}
	}
	if err := errors.Join(faults...); err != nil || len(features) == 0 {
		return nil, err
	}
	parts, err := receipt.Bind(ctx, p.files, withDigest)
	if err != nil {
		return nil, err
	}
	standings := map[string]receipt.Standing{}
	for _, f := range features {
		if r := receipts[f.Spec.Name]; r != nil {
			standings[f.Spec.Name] = receipt.Judge(r, f, parts[f.Spec.Name])
		}
	}
	return standings, nil
}
