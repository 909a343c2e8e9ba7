package quality

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/mutants"
)

// Grade is what a proof is worth. The zero value says nothing in its favour.
type Grade uint8

// The grades.
const (
	NotAssessed Grade = iota
	// Hollow is a test that cannot fail.
	Hollow
	// Structural is a test that runs no statement in its feature's Scope.
	Structural
	// Weak is a test that kills no mutant in the Scope, and Strong one that kills some.
	Weak
	Strong
	Manual
)

func (g Grade) String() string {
	return [...]string{NotAssessed: "not assessed", Hollow: "HOLLOW", Structural: "structural", Weak: "WEAK", Strong: "STRONG", Manual: "MANUAL"}[g]
}

// Report is the grades of a request's proofs, in its order.
type Report struct {
	Proofs []Graded
	// Findings describe proof ids that serve several rules, and proofs of unknown rules.
	Findings []string
}

// Graded is a proof and its grade.
type Graded struct {
	Feature string
	Proof
	Grade  Grade
	Reason string
	// Place is FILE:LINE of what to mend, or else of the test. It is empty if the test was not found.
	Place string
	// Survivors are a few of the mutants that a Weak proof ran and did not notice.
	Survivors []mutants.Generated
}

// Count returns how many proofs have a grade.
func (r Report) Count(grade Grade) int {
	n := 0
	for _, p := range r.Proofs {
		if p.Grade == grade {
			n++
		}
	}
	return n
}

// Integrity returns the score as a fraction. With nothing scored there is no score.
func (r Report) Integrity() (sound, scored int) {
	sound = r.Count(Strong) + r.Count(Manual)
	return sound, sound + r.Count(Weak) + r.Count(Hollow)
}

// Structural returns a feature's structural proofs.
func (r Report) Structural(feature string) []Graded {
	return slices.DeleteFunc(slices.Clone(r.Proofs), func(p Graded) bool { return p.Feature != feature || p.Grade != Structural })
}

func findings(feature Feature) []string {
	rules := map[string][]string{}
	for _, p := range feature.Proofs {
		rules[p.ID] = append(rules[p.ID], p.Rule)
	}
	var found []string
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		proved := slices.Compact(slices.Sorted(slices.Values(rules[id])))
		if len(proved) > 1 {
			found = append(found, fmt.Sprintf("%s %s is used for several rules: %s", feature.Name, id, strings.Join(proved, ", ")))
		}
		for _, rule := range proved {
			if !slices.Contains(feature.Rules, rule) {
				found = append(found, fmt.Sprintf("%s %s proves %s, which the spec does not have", feature.Name, id, rule))
			}
		}
	}
	return found
}
