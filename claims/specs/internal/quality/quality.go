// Package quality measures whether the Go tests that prove a feature's rules could notice a fault in it.
package quality

import (
	"cmp"
	"context"
	"slices"

	"github.com/surety/surety/internal/fspath"
)

// Request says which proofs to measure. Its paths are slash paths below Root.
type Request struct {
	Root     string
	Features []Feature
	// StructuralOnly tries no mutant. The report then holds only the structural proofs, and no score.
	StructuralOnly bool
	// Progress, if it is set, is told how much of a stage is done. Calls do not overlap.
	Progress func(stage string, done, total int)
}

// Feature is a spec and its own proofs.
type Feature struct {
	Name string
	// Rules holds the ids of its own rules, deferred ones too.
	Rules []string
	// Scope holds the files that its Scope matches.
	Scope []string
	// Proofs are those that passed, and the fresh stamps.
	Proofs []Proof
}

// Proof is one test of one rule, or a stamp.
type Proof struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	// File is the test's file, and Package its Go import path. Either is enough.
	File    string `json:"file,omitempty"`
	Package string `json:"package,omitempty"`
	// Test is the full name of the test or subtest, as go test prints it.
	Test string `json:"test,omitempty"`
	// Manual marks a fresh stamp, which has no test.
	Manual bool `json:"-"`
}

// Measure grades each proof. One that cannot be measured is NotAssessed, so an error means that the
// context ended, or that proof files which the tests wrote could not be put back.
func Measure(ctx context.Context, request Request) (Report, error) {
	var report Report
	var subjects []*subject
	finder := newFinder(fspath.Real("", request.Root))
	for _, feature := range request.Features {
		report.Findings = append(report.Findings, findings(feature)...)
		for _, proof := range feature.Proofs {
			s := &subject{feature: feature.Name, proof: proof}
			if !proof.Manual {
				s.err = finder.find(ctx, s, feature.Scope)
			}
			subjects = append(subjects, s)
		}
	}
	if err := cmp.Or(measureAll(ctx, finder.root, subjects, request), context.Cause(ctx)); err != nil {
		return Report{}, err
	}
	for _, s := range subjects {
		report.Proofs = append(report.Proofs, s.grade(finder.root))
	}
	if request.StructuralOnly {
		report.Proofs = slices.DeleteFunc(report.Proofs, func(p Graded) bool { return p.Grade != Structural })
	}
	return report, nil
}
