// Package coverage decides which rules are proved. It is pure.
package coverage

import (
	"slices"

	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
)

// Status is how far a feature is proved.
type Status string

// The statuses of a feature.
const (
	Untested Status = "UNTESTED"
	Partial  Status = "PARTIAL"
	Failing  Status = "FAILING"
	Passing  Status = "PASSING"
	Verified Status = "VERIFIED"
)

// Proved reports whether every rule that counts is proved.
func (s Status) Proved() bool { return s == Passing || s == Verified }

// Origin is why a feature lists a rule.
type Origin string

// The origins of a rule. A deferred rule is [Deferred] wherever it comes from.
const (
	Own       Origin = "own"
	Inherited Origin = "inherited"
	Global    Origin = "global"
	Deferred  Origin = "deferred"
)

// State is how far a rule is proved.
type State string

// The states of a rule.
const (
	Unproved State = "unproved"
	Pass     State = "pass"
	Fail     State = "fail"
	// Manual is proved by a fresh stamp alone. Stale has only a stamp that no longer holds.
	Manual State = "manual"
	Stale  State = "stale"
	// Excluded is the state of every deferred rule.
	Excluded State = "deferred"
)

// Ref names a rule of a spec.
type Ref struct{ Spec, Rule string }

// Stamps has every stamped rule, and whether one of its stamps is fresh.
type Stamps map[Ref]bool

// Rule is a rule as one feature sees it.
type Rule struct {
	spec.Rule
	// Key is the id, behind "SPEC/" unless the rule is the feature's own.
	Key string
	// From is the spec that states the rule.
	From    *spec.Spec
	Origin  Origin
	State   State
	Entries []prooffile.Entry
}

// Feature is the coverage of a feature or an anchor.
type Feature struct {
	Spec *spec.Spec
	// Rules holds the own rules, then the required ones, then the global ones.
	Rules []Rule
	// Entries are those that the vhash covers.
	Entries       []prooffile.Entry
	Proved, Total int
	VHash         string
	// Status is at most [Passing]: see [Feature.With].
	Status Status
}

// With is the status, given whether the feature has a receipt that holds.
func (f Feature) With(receiptHolds bool) Status {
	if f.Status == Passing && receiptHolds {
		return Verified
	}
	return f.Status
}

// Keys lists the keys of the rules that count.
func (f Feature) Keys() []string {
	var keys []string
	for _, r := range f.Rules {
		if !r.Deferred {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// Compute returns the coverage of every spec, in the tree's order.
func Compute(t *spec.Tree, entries []prooffile.Entry, stamps Stamps) []Feature {
	byFeature, byRule := map[string][]prooffile.Entry{}, map[Ref][]prooffile.Entry{}
	for _, e := range entries {
		byFeature[e.Feature] = append(byFeature[e.Feature], e)
		byRule[Ref{e.Feature, e.Rule}] = append(byRule[Ref{e.Feature, e.Rule}], e)
	}
	globals := slices.DeleteFunc(slices.Clone(t.Specs), func(s *spec.Spec) bool { return !s.Global })
	features := make([]Feature, len(t.Specs))
	for i, s := range t.Specs {
		f := Feature{Spec: s, Entries: byFeature[s.Name]}
		take := func(from *spec.Spec, origin Origin) {
			for _, stated := range from.Rules {
				ref := Ref{from.Name, stated.ID}
				r := Rule{Rule: stated, Key: stated.ID, From: from, Origin: origin, Entries: byRule[ref]}
				r.State = state(r.Entries, stamps, ref)
				if origin != Own {
					r.Key, f.Entries = from.Name+"/"+r.ID, append(f.Entries, r.Entries...)
				}
				if r.Deferred {
					r.Origin, r.State = Deferred, Excluded
				}
				f.Rules = append(f.Rules, r)
			}
		}
		take(s, Own)
		if !s.Anchor {
			for _, name := range s.Requires {
				take(t.Named(name), Inherited)
			}
			for _, global := range globals {
				if !slices.Contains(s.Requires, global.Name) {
					take(global, Global)
				}
			}
		}
		f.conclude()
		features[i] = f
	}
	return features
}

func state(entries []prooffile.Entry, stamps Stamps, ref Ref) State {
	fresh, stamped := stamps[ref]
	switch {
	case slices.ContainsFunc(entries, func(e prooffile.Entry) bool { return e.Status != prooffile.Pass }):
		return Fail
	case len(entries) > 0:
		return Pass
	case fresh:
		return Manual
	case stamped:
		return Stale
	}
	return Unproved
}

func (f *Feature) conclude() {
	keys, count := f.Keys(), map[State]int{}
	for _, r := range f.Rules {
		count[r.State]++
	}
	f.Proved, f.Total, f.VHash = count[Pass]+count[Manual], len(keys), VHash(keys, f.Entries)
	switch {
	case count[Fail] > 0:
		f.Status = Failing
	case f.Proved == 0:
		f.Status = Untested
	case f.Proved == f.Total:
		f.Status = Passing
	default:
		f.Status = Partial
	}
}
