package plan_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

var (
	replay = config.Test{Package: ".", Name: "TestA"}
	sample = &config.Config{
		Models: []config.Model{
			{Name: "a", Invariants: []string{"i", "j"}, Defects: []config.Defect{{Step: "d", Breaks: "i"}}, Replay: replay},
			{Name: "b"},
		},
		Mutants: []config.Mutant{{ID: "x", KilledBy: replay}, {ID: "y", KilledBy: config.Test{Package: ".", Name: "TestY"}}},
		Claims: []config.Claim{
			{ID: "model", Layer: config.LayerModel, Evidence: []string{"invariant:a/i", "mutant:x"}},
			{ID: "example", Evidence: []string{"test:.:TestE"}},
			{ID: "again", Evidence: []string{"test:.:TestE"}},
			{ID: "night", Profile: config.ProfileNightly, Evidence: []string{"test:.:TestN"}},
			{ID: "later", Status: config.StatusPlanned, Evidence: []string{"test:.:TestUnwritten"}},
		},
	}
)

func TestASelectionPlansWhatItNeeds(t *testing.T) {
	const ofA = "model:a invariant:a/i invariant:a/j defect:a/d replay:a "
	for want, selection := range map[string]result.Selection{
		ofA + "model:b test:.:TestE mutant:x mutant:y": {},
		ofA + "mutant:x": {Models: []string{"a"}},
		"model:a invariant:a/i defect:a/d replay:a mutant:x": {Claims: []string{"model"}},
		"replay:a mutant:x mutant:y":                         {Only: []string{"mutant", "replay:a"}},
		"mutant:x":                                           {Only: []string{"mutant"}, Models: []string{"a"}},
	} {
		ids, err := plan.Make(sample, config.ProfileCI, selection)
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(want), ids)
	}
	ids, err := plan.Make(sample, config.ProfileNightly, result.Selection{Only: []string{"test"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"test:.:TestE", "test:.:TestN"}, ids)
}

func TestANameThatSelectsNothingKnownIsRefused(t *testing.T) {
	for want, selection := range map[string]result.Selection{
		`unknown model "c": surety.yaml does not declare it`: {Models: []string{"a", "c"}},
		`unknown kind "mutants"`:                             {Only: []string{"mutants"}},
		`unknown result "mutant:z"`:                          {Only: []string{"mutant:z"}},
		"needs --profile nightly":                            {Claims: []string{"night"}},
	} {
		_, err := plan.Make(sample, config.ProfileCI, selection)
		assert.ErrorContains(t, err, want)
	}
}
