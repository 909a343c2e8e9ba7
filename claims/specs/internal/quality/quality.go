// Package quality measures whether the Go tests that prove a feature's rules could notice a fault in it.
package quality

import "context"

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
	ID, Rule string
	// File is the test's file, and Package its Go import path. Either is enough.
	File, Package string
	// Test is the full name of the test or subtest, as go test prints it.
	Test string
	// Manual marks a fresh stamp, which has no test.
	Manual bool
}

// Measure grades each proof. It writes nothing below the root. A proof that cannot be measured is
// NotAssessed, so the only error is the end of the context.
func Measure(ctx context.Context, request Request) (Report, error) {
	var report Report
	for _, feature := range request.Features {
		report.Findings = append(report.Findings, findings(feature)...)
		for _, proof := range feature.Proofs {
			graded := Graded{Feature: feature.Name, Proof: proof, Reason: "its test was not measured"}
			if proof.Manual {
				graded.Grade, graded.Reason = Manual, ""
			}
			if !request.StructuralOnly {
				report.Proofs = append(report.Proofs, graded)
			}
		}
	}
	return report, context.Cause(ctx)
}
