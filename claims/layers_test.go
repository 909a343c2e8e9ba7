package claims_test

import (
	"fmt"
	"testing"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// evidence is one sort of thing that a claim can cite. Each is a bit.
type evidence int

const (
	plainTest evidence = 1 << iota
	noCases
	propertyCases
	statefulCases
	oracleCases
	theorem
	wholeModel
	allEvidence = wholeModel<<1 - 1
)

// citing is a world whose claim cites exactly this evidence, although all of it ran and passed.
func citing(layer config.Layer, cites evidence) *world {
	w := newWorld()
	w.claim.Layer = layer
	if cites&wholeModel == 0 {
		w.claim.Evidence = nil
	}
	for bit, r := range map[evidence]result.Result{
		plainTest: {ID: "test:.:TestPlain"},
		noCases: {ID: "test:.:TestEmpty", Properties: []result.Property{
			{Sort: result.SortProperty, Oracle: "git"}, {Sort: result.SortStateful, Oracle: "git"},
		}},
		propertyCases: {ID: "test:.:TestProperty", Properties: []result.Property{{Sort: result.SortProperty, Cases: 2}}},
		statefulCases: {ID: "test:.:TestStateful", Properties: []result.Property{{Sort: result.SortStateful, Cases: 2}}},
		oracleCases:   {ID: "test:.:TestOracle", Properties: []result.Property{{Sort: result.SortProperty, Oracle: "git", Cases: 2}}},
		theorem:       {ID: "proof:p/t"},
	} {
		r.Outcome, r.Tree = result.Pass, "T"
		w.run.Planned, w.run.Results = append(w.run.Planned, r.ID), append(w.run.Results, r)
		if cites&bit != 0 {
			w.claim.Evidence = append(w.claim.Evidence, r.ID)
		}
	}
	return w
}

func TestEachLayerIsEvidencedByItsOwnEvidenceAndNoOther(t *testing.T) {
	for cites := range allEvidence + 1 {
		has := func(some evidence) bool { return cites&some != 0 }
		for layer, enough := range map[config.Layer]bool{
			config.LayerExample:      has(plainTest | noCases | propertyCases | statefulCases | oracleCases),
			config.LayerProperty:     has(propertyCases | oracleCases),
			config.LayerStateful:     has(statefulCases),
			config.LayerModel:        has(wholeModel),
			config.LayerProof:        has(theorem) && has(oracleCases),
			config.LayerDifferential: has(oracleCases),
			config.LayerReadback:     false,
			config.LayerNone:         false,
		} {
			status, outcome := claims.Incomplete, result.Inconclusive
			if enough {
				status, outcome = claims.Evidenced, result.Pass
			}
			citing(layer, cites).require(t, fmt.Sprintf("%s citing %07b", layer, cites), status, outcome)
		}
	}
}

func TestAProofClaimRestsOnBothItsTheoremAndItsTest(t *testing.T) {
	for _, id := range []string{"proof:p/t", "test:.:TestOracle"} {
		w := citing(config.LayerProof, theorem|oracleCases)
		w.result(id).Outcome = result.Fail
		w.require(t, id, claims.Failing, result.Fail)
		for _, outcome := range []result.Outcome{result.Inconclusive, result.Skipped} {
			w.result(id).Outcome = outcome
			w.require(t, id, claims.Incomplete, result.Inconclusive)
		}
	}
}
