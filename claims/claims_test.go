package claims_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

const uncited = "test:./store:TestOther"

// world starts as a finished run that evidences its one model claim.
type world struct {
	config *config.Config
	claim  *config.Claim
	run    result.Run
	now    result.Input
}

func newWorld() *world {
	replay := config.Test{Package: "./store", Name: "TestLease"}
	c := &config.Config{
		Models: []config.Model{{
			Name: "lease", Invariants: []string{"ordered"}, Witnesses: []string{"wrote"},
			Defects: []config.Defect{{Step: "unfenced", Breaks: "ordered"}}, Replay: replay,
		}},
		Mutants: []config.Mutant{{ID: "stale", File: "store/store.go", KilledBy: replay}},
		Claims:  []config.Claim{{ID: "c", Layer: config.LayerModel, Evidence: []string{"invariant:lease/ordered", "mutant:stale"}}},
	}
	w := &world{config: c, claim: &c.Claims[0], now: result.Input{Tree: "T", Config: "C"}}
	w.run = result.Run{State: result.Finished, Profile: config.ProfileCI, Input: w.now}
	w.run.Planned = append(c.Models[0].ResultIDs(), "witness:lease/ownObservation", "mutant:stale", uncited)
	for _, id := range w.run.Planned {
		w.run.Results = append(w.run.Results, result.Result{ID: id, Outcome: result.Pass, Tree: "T"})
	}
	w.result("mutant:stale").KilledBy = "replay:lease"
	return w
}

func (w *world) result(id string) *result.Result {
	return &w.run.Results[slices.IndexFunc(w.run.Results, func(r result.Result) bool { return r.ID == id })]
}

func (w *world) lose(id string) {
	w.run.Results = slices.DeleteFunc(w.run.Results, func(r result.Result) bool { return r.ID == id })
}

func (w *world) unplan(id string) {
	w.lose(id)
	w.run.Planned = slices.DeleteFunc(w.run.Planned, func(planned string) bool { return planned == id })
}

func (w *world) require(t *testing.T, name string, status claims.Status, outcome result.Outcome) {
	t.Helper()
	a := claims.Assess(w.config, w.run, w.now)
	assert.Equal(t, status, a.Claims[0].Status, name)
	assert.Equal(t, outcome, a.Outcome, name)
}

func TestAModelClaimRestsOnEveryResultOfItsLayerCitedOrNot(t *testing.T) {
	newWorld().require(t, "all passed", claims.Evidenced, result.Pass)
	for _, id := range slices.DeleteFunc(newWorld().run.Planned, func(id string) bool { return id == uncited }) {
		w := newWorld()
		w.result(id).Outcome = result.Fail
		w.require(t, id+" failed", claims.Failing, result.Fail)
		for _, outcome := range []result.Outcome{result.Inconclusive, result.Skipped} {
			w.result(id).Outcome = outcome
			w.require(t, id+" "+outcome.String(), claims.Incomplete, result.Inconclusive)
		}
		w.lose(id)
		w.require(t, id+" missing", claims.Incomplete, result.Inconclusive)
	}
}

func TestAClaimThatLacksWhatItsLayerRequiresIsIncomplete(t *testing.T) {
	for name, change := range map[string]func(*world){
		"no evidence":            func(w *world) { w.claim.Evidence = nil },
		"no invariant":           func(w *world) { w.claim.Evidence = []string{"replay:lease", "mutant:stale"} },
		"no mutant":              func(w *world) { w.claim.Evidence = w.claim.Evidence[:1] },
		"no defect":              func(w *world) { w.config.Models[0].Defects[0].Breaks = "another" },
		"no replay":              func(w *world) { w.config.Models[0].Replay = config.Test{} },
		"killed by a test":       func(w *world) { w.result("mutant:stale").KilledBy = uncited },
		"killed by other replay": func(w *world) { w.result("mutant:stale").KilledBy = "replay:other" },
		"mutant in a test":       func(w *world) { w.config.Mutants[0].File = "store/store_test.go" },
		"mutant in test data":    func(w *world) { w.config.Mutants[0].File = "store/testdata/a.go" },
		"mutant in a helper":     func(w *world) { w.result("mutant:stale").InTestHelper = true },
		"example without a test": func(w *world) { w.claim.Layer = config.LayerExample },
		"property":               func(w *world) { w.claim.Layer, w.claim.Evidence = config.LayerProperty, []string{uncited} },
		"proof":                  func(w *world) { w.claim.Layer = config.LayerProof },
		"none":                   func(w *world) { w.claim.Layer = config.LayerNone },
	} {
		w := newWorld()
		change(w)
		w.require(t, name, claims.Incomplete, result.Inconclusive)
	}
}

func TestTheFirstStatusThatFitsAndTheOutcome(t *testing.T) {
	fail := func(w *world) { w.result("mutant:stale").Outcome = result.Fail }
	edit := func(w *world) { w.now.Tree = "other" }
	narrow := func(w *world) { w.run.Selection.Only = []string{"mutant"}; w.unplan("replay:lease") }
	for _, c := range []struct {
		name    string
		change  func(*world)
		status  claims.Status
		outcome result.Outcome
	}{
		{"example", func(w *world) { w.claim.Layer, w.claim.Evidence = config.LayerExample, []string{uncited} }, claims.Evidenced, result.Pass},
		{"planned", func(w *world) { w.claim.Status = config.StatusPlanned }, claims.Planned, result.Pass},
		{"declared before stale", func(w *world) { w.claim.Status = config.StatusNotVerified; edit(w) }, claims.NotVerified, result.Inconclusive},
		{"stale", edit, claims.Stale, result.Inconclusive},
		{"edited", func(w *world) { w.run.Edited = []string{"a.go"} }, claims.Stale, result.Inconclusive},
		{"stale before failing", func(w *world) { fail(w); edit(w) }, claims.Stale, result.Fail},
		{"failing before not-run", func(w *world) { fail(w); narrow(w) }, claims.Failing, result.Fail},
		{"not selected", narrow, claims.NotRun, result.Pass},
		{"another claim selected", func(w *world) { w.run.Selection.Claims = []string{"d"} }, claims.NotRun, result.Pass},
		{"nightly", func(w *world) { w.claim.Profile = config.ProfileNightly }, claims.NotRun, result.Pass},
		{"left out of a full run", func(w *world) { w.unplan("replay:lease") }, claims.Incomplete, result.Inconclusive},
		{"uncited failure", func(w *world) { w.result(uncited).Outcome = result.Fail }, claims.Evidenced, result.Fail},
		{"uncited doubt", func(w *world) { w.result(uncited).Outcome = result.Inconclusive }, claims.Evidenced, result.Inconclusive},
		{"uncited gap", func(w *world) { w.lose(uncited) }, claims.Evidenced, result.Inconclusive},
		{"interrupted", func(w *world) { w.run.State = result.Interrupted }, claims.Evidenced, result.Inconclusive},
		{"killed", func(w *world) { w.run.State = result.Running }, claims.Incomplete, result.Inconclusive},
		{"nothing ran", func(w *world) { narrow(w); w.run.Planned, w.run.Results = nil, nil }, claims.NotRun, result.Inconclusive},
	} {
		w := newWorld()
		c.change(w)
		w.require(t, c.name, c.status, c.outcome)
	}
}

func TestAClaimCanRequireTheFullCover(t *testing.T) {
	w := newWorld()
	w.result("replay:lease").Counts = map[string]int{"samples": 1000, "replayed": 40}
	w.require(t, "samples suffice", claims.Evidenced, result.Pass)
	w.claim.FullCover = true
	w.require(t, "samples", claims.Incomplete, result.Inconclusive)
	w.result("replay:lease").Counts = map[string]int{"transitions": 41, "replayed": 40}
	w.require(t, "one short", claims.Incomplete, result.Inconclusive)
	w.result("replay:lease").Counts["replayed"]++
	w.require(t, "all", claims.Evidenced, result.Pass)
}
