package quality

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/internal/sets"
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

// MarshalText spells a grade as it is printed.
func (g Grade) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// Report is the grades of a request's proofs, in its order.
type Report struct {
	Proofs []Graded `json:"proofs"`
	// Findings describe proof ids that serve several rules, and proofs of unknown rules.
	Findings []string `json:"findings"`
}

// Graded is a proof and its grade.
type Graded struct {
	Feature string `json:"feature"`
	Proof
	Grade  Grade  `json:"grade"`
	Reason string `json:"reason,omitempty"`
	// Place is FILE:LINE of what to mend, or else of the test. It is empty if the test was not found.
	Place string `json:"place,omitempty"`
	// Survivors are a few of the mutants that a Weak proof ran and did not notice.
	Survivors []mutants.Generated `json:"survivors,omitempty"`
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

func findings(feature Feature) []string {
	rules := map[string][]string{}
	for _, p := range feature.Proofs {
		if !p.Manual { // A stamp's rules are those of one line of the spec.
			rules[p.ID] = append(rules[p.ID], p.Rule)
		}
	}
	var found []string
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		proved := sets.Sorted(rules[id])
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
