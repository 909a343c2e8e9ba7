package specs

import (
	"context"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/aside"
	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/claims/specs/internal/stamp"
	"github.com/surety/surety/internal/result"
)

// StatusReport is the coverage of a project by its stored proofs.
type StatusReport struct {
	// Outcome is a fail if a feature is FAILING, and a pass if there are features and each is
	// PASSING or VERIFIED.
	Outcome result.Outcome `json:"outcome"`
	// Root is the folder that holds specs/. Every other path leads from it.
	Root     string          `json:"root"`
	Features []FeatureStatus `json:"features"`
	Warnings []Warning       `json:"warnings"`
}

// FeatureStatus is the coverage of a feature or an anchor.
type FeatureStatus struct {
	Name   string `json:"name"`
	File   string `json:"file"`
	Anchor bool   `json:"anchor"`
	// Status is UNTESTED, PARTIAL, FAILING, PASSING or VERIFIED.
	Status string `json:"status"`
	VHash  string `json:"vhash"`
	// Proved and Total leave out deferred rules.
	Proved int          `json:"proved"`
	Total  int          `json:"total"`
	Rules  []RuleStatus `json:"rules"`
	// Receipt is nil if there is none.
	Receipt *ReceiptStatus `json:"receipt,omitzero"`
}

// RuleStatus is a rule as one feature sees it.
type RuleStatus struct {
	// Key is the rule's id, behind "SPEC/" if another spec states it.
	Key  string `json:"key"`
	Spec string `json:"spec"`
	Text string `json:"text"`
	// Origin is own, inherited, global or deferred.
	Origin string `json:"origin"`
	// State is pass, manual, fail, stale, unproved or deferred.
	State   string `json:"state"`
	Assumed bool   `json:"assumed,omitzero"`
	// Proofs are the ids of the tests' proofs that gave the rule its state.
	Proofs []string `json:"proofs,omitempty"`
	// ByHand are the ids of the manual proofs that its spec plans for it.
	ByHand []string `json:"byHand,omitempty"`
}

// ReceiptStatus is what a feature's receipt is worth now.
type ReceiptStatus struct {
	Holds bool `json:"holds"`
	// WeaklyBound says that it has no digest, so only its vhash was compared.
	WeaklyBound bool `json:"weaklyBound"`
	// Reasons say why it does not hold.
	Reasons []string `json:"reasons,omitempty"`
}

// Status reports on the named features, or on all. It runs no test and writes nothing.
func Status(ctx context.Context, dir string, names ...string) (StatusReport, error) {
	p, err := openProject(ctx, spec.FindRoot(dir))
	if err != nil {
		return StatusReport{}, err
	}
	if err := aside.None(p.tree.Root); err != nil {
		return StatusReport{}, err
	}
	stored, warnings, err := prooffile.Read(p.tree)
	if err != nil {
		return StatusReport{}, err
	}
	features := coverage.Compute(p.tree, prooffile.Pool(stored), stamp.Rules(p.stamps))
	warnings = append(p.warnings, warnings...)
	if len(names) > 0 {
		for _, name := range names {
			if _, err := named(p.tree, name); err != nil {
				return StatusReport{}, err
			}
		}
		features = slices.DeleteFunc(features, func(f coverage.Feature) bool { return !slices.Contains(names, f.Spec.Name) })
		warnings = concerning(features, warnings)
	}
	standings, err := p.standings(ctx, features)
	if err != nil {
		return StatusReport{}, err
	}
	report := StatusReport{Outcome: statusOutcome(features), Root: p.tree.Root, Warnings: warnings}
	for _, f := range features {
		status := featureStatus(f)
		if standing, exists := standings[f.Spec.Name]; exists {
			verified := f.With(standing.Holds)
			if standing.Holds && verified != coverage.Verified {
				standing.Reasons = []string{"not every rule is proved now"}
			}
			status.Status = string(verified)
			status.Receipt = &ReceiptStatus{Holds: verified == coverage.Verified, WeaklyBound: standing.Weak, Reasons: standing.Reasons}
		}
		report.Features = append(report.Features, status)
	}
	return report, nil
}

// concerning keeps the warnings about the specs that these features rest on, and their proof files.
func concerning(features []coverage.Feature, warnings []Warning) []Warning {
	names := map[string]bool{}
	for _, f := range features {
		names[f.Spec.Name] = true
		for _, r := range f.Rules {
			names[r.From.Name] = true
		}
	}
	return slices.DeleteFunc(warnings, func(w Warning) bool {
		name, _, _ := strings.Cut(spec.Stem(w.File), ".proofs-")
		return !names[name]
	})
}

func statusOutcome(features []coverage.Feature) result.Outcome {
	switch {
	case slices.ContainsFunc(features, func(f coverage.Feature) bool { return f.Status == coverage.Failing }):
		return result.Fail
	case len(features) == 0 || slices.ContainsFunc(features, func(f coverage.Feature) bool { return !f.Status.Proved() }):
		return result.Inconclusive
	}
	return result.Pass
}

func featureStatus(f coverage.Feature) FeatureStatus {
	status := FeatureStatus{
		Name: f.Spec.Name, File: f.Spec.Path, Anchor: f.Spec.Anchor,
		Status: string(f.Status), VHash: f.VHash, Proved: f.Proved, Total: f.Total,
	}
	byHand := map[*spec.Spec]map[string][]string{}
	for _, r := range f.Rules {
		if byHand[r.From] == nil {
			byHand[r.From] = manualProofs(r.From)
		}
		rule := RuleStatus{Key: r.Key, Spec: r.From.Name, Text: r.Text, Origin: string(r.Origin), State: string(r.State), Assumed: r.Assumed, ByHand: byHand[r.From][r.ID]}
		for _, e := range r.Entries {
			if e.Status == string(r.State) && !slices.Contains(rule.Proofs, e.ID) {
				rule.Proofs = append(rule.Proofs, e.ID)
			}
		}
		status.Rules = append(status.Rules, rule)
	}
	return status
}

// manualProofs has the ids of a spec's manual proofs, by rule.
func manualProofs(s *spec.Spec) map[string][]string {
	ids := map[string][]string{}
	for _, plan := range s.Proofs {
		if plan.Tier == spec.Manual {
			for _, rule := range plan.Rules {
				ids[rule] = append(ids[rule], plan.ID)
			}
		}
	}
	return ids
}
