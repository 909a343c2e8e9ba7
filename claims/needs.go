package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Needs lists the results that must pass for a claim to be evidenced: those it
// cites, then those its layer demands. For each invariant that a model claim
// cites, these are the model's own results, the invariant's defects, the replay,
// and what Apalache says in this profile.
func Needs(c *config.Config, claim config.Claim, profile string) []string {
	return withApalache(c, claim, profile, needsGiven(c, claim, nil))
}

// needsGiven adds the witnesses that a run found in the models' own files.
func needsGiven(c *config.Config, claim config.Claim, witnesses map[string][]string) []string {
	needs := withCorpus(c, claim)
	if claim.Layer != config.LayerModel {
		return needs
	}
	need := func(id string) {
		if !slices.Contains(needs, id) {
			needs = append(needs, id)
		}
	}
	for _, cited := range citedInvariants(c, claim) {
		m := cited.model
		need(result.ID(result.KindModel, m.Name))
		for _, witness := range m.Witnesses {
			need(m.ResultID(result.KindWitness, witness))
		}
		for _, id := range witnesses[m.Name] {
			need(id)
		}
		for _, defect := range m.Defects {
			if defect.Breaks == cited.name {
				need(m.ResultID(result.KindDefect, defect.Step))
			}
		}
		if !m.Replay.IsZero() {
			need(result.ID(result.KindReplay, m.Name))
		}
	}
	return needs
}

type invariant struct {
	model config.Model
	name  string
}

func citedInvariants(c *config.Config, claim config.Claim) []invariant {
	var invariants []invariant
	for _, path := range cited(claim, result.KindInvariant) {
		modelName, name, _ := strings.Cut(path, "/")
		model, _ := c.Model(modelName)
		invariants = append(invariants, invariant{model, name})
	}
	return invariants
}

// cited lists the names of the claim's evidence of one kind.
func cited(claim config.Claim, kind result.Kind) []string {
	var names []string
	for _, id := range claim.Evidence {
		if k, name, _ := result.SplitID(id); k == kind {
			names = append(names, name)
		}
	}
	return names
}

// layerRules say what a claim still lacks when all that it needs has passed, or
// "" if nothing. A layer without a rule is never evidenced.
var layerRules = map[config.Layer]func(*config.Config, config.Claim, map[string]result.Result) string{
	config.LayerExample:      exampleLacks,
	config.LayerModel:        modelLacks,
	config.LayerProperty:     propertyLacks,
	config.LayerStateful:     statefulLacks,
	config.LayerProof:        proofLacks,
	config.LayerDifferential: differentialLacks,
}

func lacks(c *config.Config, claim config.Claim, results map[string]result.Result) string {
	if rule, ok := layerRules[claim.Layer]; ok {
		return rule(c, claim, results)
	}
	return fmt.Sprintf("no result evidences the %s layer; declare the claim planned or not-verified", claim.Layer)
}

func exampleLacks(_ *config.Config, claim config.Claim, _ map[string]result.Result) string {
	if len(cited(claim, result.KindTest))+len(cited(claim, result.KindFeature)) == 0 {
		return "an example claim must cite a test or a feature"
	}
	return ""
}

func modelLacks(c *config.Config, claim config.Claim, results map[string]result.Result) string {
	invariants := citedInvariants(c, claim)
	if len(invariants) == 0 {
		return "a model claim must cite an invariant"
	}
	for _, invariant := range invariants {
		m := invariant.model
		replay := result.ID(result.KindReplay, m.Name)
		breaksIt := func(defect config.Defect) bool { return defect.Breaks == invariant.name }
		killedByReplay := func(id string) bool {
			mutant, ok := c.Mutant(id)
			r := results[mutant.ResultID()]
			return ok && !mutant.InTestSource() && !r.InTestHelper && r.KilledBy == replay
		}
		switch {
		case !slices.ContainsFunc(m.Defects, breaksIt):
			return fmt.Sprintf("the model %s declares no defect that breaks %s", m.Name, invariant.name)
		case m.Replay.IsZero():
			return fmt.Sprintf("the model %s has no replay", m.Name)
		case !slices.ContainsFunc(cited(claim, result.KindMutant), killedByReplay):
			return fmt.Sprintf("it cites no mutant in non-test source that %s killed", replay)
		}
	}
	return ""
}
