package specs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/receipt"
	"github.com/surety/surety/claims/specs/internal/scratch"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/result"
)

// What an audit says of a feature's receipt.
const (
	match    = "MATCH"
	mismatch = "MISMATCH"
	missing  = "MISSING"
)

// AuditReport holds the receipts of a commit against a fresh run of it.
type AuditReport struct {
	// Outcome is a pass if there are features and each matches. It is inconclusive if the run is in
	// doubt and no proof failed, and otherwise a fail.
	Outcome result.Outcome `json:"outcome"`
	Commit  string         `json:"commit"`
	// Features is empty if the run is in doubt.
	Features []Audited `json:"features"`
	RunReport
	// Quality holds the structural proofs.
	Quality *Quality `json:"quality,omitzero"`
}

// Audited is the audit of one feature.
type Audited struct {
	Name string `json:"name"`
	// Status is MATCH, MISMATCH or MISSING.
	Status string `json:"status"`
	// VHash is that of the fresh run.
	VHash string `json:"vhash"`
	// WeaklyBound says that the receipt has no digest, so only its vhash was compared.
	WeaklyBound bool `json:"weaklyBound"`
	// Reasons say why it is a MISMATCH.
	Reasons []string `json:"reasons,omitempty"`
	// Manual holds the keys that only a stamp proves.
	Manual []string `json:"manual,omitempty"`
}

// Audit runs the proofs in a temporary checkout of HEAD, and judges the receipts that were committed.
// It writes nothing in the project, its repository or its history of attempts.
func Audit(ctx context.Context, dir string, o RunOptions) (AuditReport, error) {
	origin := spec.FindRoot(dir)
	clean, err := scratch.OfHead(ctx, origin)
	if err != nil {
		return AuditReport{}, fmt.Errorf("cannot check out HEAD: %w", err)
	}
	defer clean.Remove()
	checks, err := o.checksFor(clean.Root, origin)
	if err != nil {
		return AuditReport{}, err
	}
	t, err := spec.Load(clean.Root)
	if err != nil || len(t.Specs) == 0 {
		return AuditReport{Outcome: result.Fail, Commit: clean.Commit}, err
	}
	// The receipts are read first, since a check may write them.
	receipts := map[string]*receipt.Receipt{}
	for _, s := range t.Specs {
		committed, fault := receipt.Read(t, s)
		receipts[s.Name], err = committed, errors.Join(err, fault)
	}
	if err != nil {
		return AuditReport{}, err
	}
	p, err := o.runProofs(ctx, t, checks, clean.Evidence)
	if err != nil {
		return AuditReport{}, err
	}
	report := AuditReport{Commit: clean.Commit, RunReport: p.report()}
	if text := p.unmarked(); text != "" {
		report.Warnings = append(report.Warnings, Warning{File: spec.Folder, Message: text})
	}
	for _, f := range p.features {
		if p.believed() {
			report.Features = append(report.Features, audited(f, receipts[f.Spec.Name], p.parts[f.Spec.Name]))
		}
	}
	if len(report.Failing) > 0 || slices.ContainsFunc(report.Features, func(a Audited) bool { return a.Status != match }) {
		report.Outcome = result.Fail
	} else if len(report.Features) > 0 {
		report.Outcome = result.Pass
	}
	report.Quality, err = p.measure(ctx, o, true)
	return report, err
}

func audited(f coverage.Feature, committed *receipt.Receipt, now receipt.Parts) Audited {
	a := Audited{Name: f.Spec.Name, Status: missing, VHash: f.VHash, Manual: keysIn(f, coverage.Manual)}
	if committed == nil {
		return a
	}
	standing := receipt.Judge(committed, f, now)
	a.Status, a.WeaklyBound, a.Reasons = mismatch, standing.Weak, standing.Reasons
	if !f.Status.Proved() {
		a.Reasons = append([]string{shortfall(f)}, a.Reasons...)
	} else if standing.Holds {
		a.Status = match
	}
	return a
}
