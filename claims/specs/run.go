package specs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/proving"
	"github.com/surety/surety/claims/specs/internal/quality"
	"github.com/surety/surety/claims/specs/internal/receipt"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/claims/specs/internal/stamp"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/tree"
)

// RunOptions say how the proofs are run.
type RunOptions struct {
	// Argv, if set, runs in the project's root in place of the declared checks. JUnit holds globs of its reports.
	Argv, JUnit []string
	NoQuality   bool
	// Supervisor and Progress are as in [gate.RunOptions].
	Supervisor []string
	Progress   func(gate.Started)
	// Measuring, if set, is told how much of a stage of measuring quality is done.
	Measuring func(stage string, done, total int)
}

// Doubt is a reason not to believe that any proof of a run passed.
type Doubt = proving.Doubt

// Failure is a failed test that is no proof.
type Failure = proving.Failure

// RunReport is what stands against a run of the proofs.
type RunReport struct {
	Doubts   []Doubt        `json:"doubts"`
	Failing  []FailingProof `json:"failing"`
	Unmarked []Failure      `json:"unmarked"`
	Warnings []Warning      `json:"warnings"`
}

// FailingProof is a proof whose test failed.
type FailingProof struct {
	proving.Proof
	// Text is that of its rule, or empty if no spec has that rule.
	Text string `json:"text"`
}

// checksFor chooses the checks of the project at root, which may be a copy of the one at origin.
func (o RunOptions) checksFor(root, origin string) (proving.Checks, error) {
	c := &config.Config{Root: root}
	if _, err := os.Lstat(filepath.Join(root, config.FileName)); !errors.Is(err, fs.ErrNotExist) {
		if c, err = config.Load(root); err != nil {
			return proving.Checks{}, err
		}
	}
	return proving.Choose(c, origin, proving.Command{Argv: o.Argv, JUnit: o.JUnit})
}

// proved is a project as one run shows it, with no regard for stored proofs.
type proved struct {
	*project
	run proving.Run
	// features count no pass if the run is in doubt.
	features []coverage.Feature
	// parts is what each feature rested on, by its name.
	parts map[string]receipt.Parts
}

func (p *proved) believed() bool { return len(p.run.Doubts) == 0 }

// runProofs runs the checks. It reads the project and binds its features between two looks at the
// files, so that what is bound is what was tested.
func (o RunOptions) runProofs(ctx context.Context, t *spec.Tree, checks proving.Checks, evidence string) (*proved, error) {
	before, err := tree.Working(ctx, t.Root, checks.Writes)
	if err != nil {
		return nil, err
	}
	p := &proved{}
	if p.run, err = checks.Run(ctx, t, before.Paths(), proving.Gate{Evidence: evidence, Supervisor: o.Supervisor, Progress: o.Progress}); err != nil {
		return nil, err
	}
	// After an interruption, what failed until then is still reported.
	ctx = context.WithoutCancel(ctx)
	if p.project, err = openProject(ctx, t.Root); err != nil {
		return nil, err
	} else if len(p.tree.Specs) == 0 {
		return nil, errors.New("the specs were removed during the run")
	}
	p.features = coverage.Compute(p.tree, proving.Entries(p.run.Proofs), stamp.Rules(p.stamps))
	if p.parts, err = receipt.Bind(ctx, p.files, p.features); err != nil {
		return nil, err
	}
	after, err := tree.Working(ctx, t.Root, checks.Writes)
	if err != nil {
		return nil, err
	}
	if edited := p.edits(before, after); len(edited) > 0 && p.believed() {
		p.run.Doubts = []Doubt{{Reasons: []string{"files changed during the run: " + plain.List(edited) + "; if a check writes them, ignore them in git or list them in its `outputs`"}}}
	}
	if !p.believed() {
		p.features = coverage.Compute(p.tree, proving.Entries(p.run.Failed()), stamp.Rules(p.stamps))
	}
	return p, nil
}

// edits leaves out a new file that no receipt would be bound to, as the gate does on a commit.
func (p *proved) edits(before, after *tree.Snapshot) []string {
	return slices.DeleteFunc(tree.Changed(before, after), func(file string) bool {
		return !before.Covers(file) && !slices.ContainsFunc(p.tree.Specs, func(s *spec.Spec) bool {
			inScope, _ := p.files.Match(s) // openProject has checked each Scope.
			return s.Path == file || slices.Contains(inScope, file)
		})
	})
}

func (p *proved) report() RunReport {
	r := RunReport{Doubts: p.run.Doubts, Failing: p.failing(), Unmarked: p.run.Unmarked, Warnings: slices.Clone(p.warnings)}
	for _, text := range p.run.Warnings {
		r.Warnings = append(r.Warnings, Warning{File: spec.Folder, Message: text})
	}
	if p.believed() && len(p.run.Proofs)+len(p.run.Unrun) == 0 {
		r.Warnings = append(r.Warnings, Warning{File: spec.Folder, Message: "the run gave no proof; " +
			"Surety reads the markers in `go test -json`, those in the JUnit reports that --junit or a check's `reports` names, and the proof files that tests write"})
	}
	exists := func(file string) bool {
		_, err := os.Stat(p.tree.Abs(file))
		return err == nil
	}
	for _, proof := range p.run.Proofs {
		if s := p.tree.Named(proof.Feature); s != nil && !slices.ContainsFunc(p.files.Named(proof.TestFile), exists) {
			r.Warnings = append(r.Warnings, s.Warn(0, "the file of %s is not known, so a change to that test goes unseen; spell its marker out in that file alone, or mend its test_file", proof.TestName))
		}
	}
	return r
}

func (p *proved) failing() (all []FailingProof) {
	for _, proof := range p.run.Failed() {
		failing := FailingProof{Proof: proof}
		if s := p.tree.Named(proof.Feature); s != nil {
			rule, _ := s.Rule(proof.Rule)
			failing.Text = rule.Text
		}
		all = append(all, failing)
	}
	return all
}

// unmarked names the failed tests that are no proofs, or is empty if there are none.
func (p *proved) unmarked() string {
	var names []string
	for _, failure := range p.run.Unmarked {
		names = append(names, failure.Name())
	}
	if len(names) == 0 {
		return ""
	}
	return "tests failed that have no marker: " + plain.List(names)
}

// measure grades the proofs of the features that have no failing rule. It is nil if there is nothing to measure.
func (p *proved) measure(ctx context.Context, o RunOptions, structuralOnly bool) (*Quality, error) {
	if o.NoQuality || !p.believed() {
		return nil, nil
	}
	proofs := map[string][]quality.Proof{}
	for _, proof := range p.run.Proofs {
		if proof.Passed() {
			proofs[proof.Feature] = append(proofs[proof.Feature], quality.Proof{ID: proof.ID, Rule: proof.Rule, File: proof.TestFile, Package: proof.Package, Test: proof.TestName})
		}
	}
	for _, v := range p.stamps {
		for _, rule := range v.Proof.Rules {
			if v.Fresh {
				proofs[v.Spec.Name] = append(proofs[v.Spec.Name], quality.Proof{ID: v.Proof.ID, Rule: rule, Manual: true})
			}
		}
	}
	request := quality.Request{Root: p.tree.Root, StructuralOnly: structuralOnly, Progress: o.Measuring}
	for _, f := range p.features {
		if f.Status == coverage.Failing || len(proofs[f.Spec.Name]) == 0 {
			continue
		}
		feature := quality.Feature{Name: f.Spec.Name, Proofs: proofs[f.Spec.Name]}
		feature.Scope, _ = p.files.Match(f.Spec) // openProject has checked each Scope.
		for _, rule := range f.Spec.Rules {
			feature.Rules = append(feature.Rules, rule.ID)
		}
		request.Features = append(request.Features, feature)
	}
	measured, err := quality.Measure(ctx, request)
	if err != nil {
		return nil, fmt.Errorf("quality was not measured: %w", err)
	}
	return &measured, nil
}

// shortfall says why a feature is not fully proved.
func shortfall(f coverage.Feature) string {
	if f.Total == 0 {
		return "it has no rule that counts"
	}
	var parts []string
	for _, lack := range []struct {
		state coverage.State
		words string
	}{{coverage.Fail, "failing"}, {coverage.Unproved, "not proved"}, {coverage.Stale, "stale stamp"}} {
		if keys := keysIn(f, lack.state); len(keys) > 0 {
			parts = append(parts, lack.words+": "+plain.List(keys))
		}
	}
	return strings.Join(parts, "; ")
}

func keysIn(f coverage.Feature, states ...coverage.State) (keys []string) {
	for _, rule := range f.Rules {
		if slices.Contains(states, rule.State) {
			keys = append(keys, rule.Key)
		}
	}
	return keys
}
