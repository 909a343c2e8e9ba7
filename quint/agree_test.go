package quint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

func says(t *testing.T, want string, r result.Result) {
	t.Helper()
	assert.Regexp(t, "^"+want, r.Outcome.String()+": "+r.Reason)
}

func TestQuintAgreesOnModelsInOtherStyles(t *testing.T) {
	t.Parallel()
	t.Run("nested any and match", func(t *testing.T) {
		t.Parallel()
		model := open(t, declare("styles/styles.qnt", "commit3"))
		results := model.Simulate(t.Context())
		assert.Equal(t, []string{"invariant:m/consistent pass", "witness:m/allCommitted pass"}, outcomes(results), results)
		says(t, "pass: stepEarly breaks consistent after 5 steps", model.Defect(t.Context(), config.Defect{Step: "stepEarly", Breaks: "consistent"}))
	})
	t.Run("two instances", func(t *testing.T) {
		t.Parallel()
		m := declare("styles/styles.qnt", "jugs")
		m.Invariants = []string{"unsolved"}
		says(t, "fail: unsolved is violated after 6 steps", open(t, m).Simulate(t.Context())[0])
	})
	t.Run("rare and erased picks", func(t *testing.T) {
		t.Parallel()
		model := open(t, declare("styles/styles.qnt", "bank"))
		says(t, "pass: stepNeedle breaks conserved after 1 step", model.Defect(t.Context(), config.Defect{Step: "stepNeedle", Breaks: "conserved"}))
	})
}

func TestASampleOutsideTheGraphFailsEveryResult(t *testing.T) {
	t.Parallel()
	m := declare("slips.qnt", "")
	// Each of Quint's states is reachable, but not by Quint's steps.
	m.Step, m.CI.Steps, m.Invariants, m.Witnesses = "stepBySlip", 1, []string{"small"}, []string{"one"}
	results := open(t, m).Simulate(t.Context())
	require.Len(t, results, 2)
	for _, r := range results {
		says(t, "fail: the evaluator and Quint disagree: stepBySlip does not allow state 1", r)
		assert.Contains(t, r.Detail, "x = 2")
	}
}

func TestACounterexampleThatQuintDeniesFails(t *testing.T) {
	t.Parallel()
	m := declare("slips.qnt", "")
	m.Invariants, m.CI.Steps = []string{"belowThreeBySlip"}, 1
	m.Defects = []config.Defect{{Step: "stepLeapsBySlip", Breaks: "small"}, {Step: "stepLeaps", Breaks: "smallBySlip"}, {Step: "stepLeaps", Breaks: "small"}}
	model := open(t, m)
	says(t, "fail: .*after 3 steps, but .*disagree: Quint finds the invariant true", model.Simulate(t.Context())[0])
	for i, want := range []string{"fail: .*disagree: Quint cannot follow", "fail: .*disagree: Quint finds the invariant true", "pass"} {
		says(t, want, model.Defect(t.Context(), m.Defects[i]))
		_, err := model.Counterexamples(t.Context(), m.Defects[i])
		assert.Equal(t, want == "pass", err == nil, err)
	}
}

func TestDefectsShareOneCall(t *testing.T) {
	calls := coldCache(t, `[ "$2" != confirm ] || [ -z "$DIE" ] || exit 0`)
	m := declare("traps.qnt", "")
	m.Defects = []config.Defect{{Step: "stepRare", Breaks: "never777"}, {Step: "stepNever", Breaks: "never777"}, {Step: "stepLosesPick", Breaks: "belowThree"}}
	check := func(want string) {
		model := open(t, m)
		says(t, want, model.Defect(t.Context(), m.Defects[0]))
		says(t, "fail: stepNever never broke", model.Defect(t.Context(), m.Defects[1]))
		says(t, want, model.Defect(t.Context(), m.Defects[2]))
	}
	t.Setenv("DIE", "yes")
	check("inconclusive: .*no confirmation from Quint")
	assert.Equal(t, []string{"typecheck", "confirm"}, calls())
	t.Setenv("DIE", "")
	check("pass")
	assert.Equal(t, []string{"confirm"}, calls())
	check("pass")
	_, err := open(t, m).Counterexamples(t.Context(), m.Defects[2])
	require.NoError(t, err)
	assert.Empty(t, calls())
}

func TestAModelThatIsTooLarge(t *testing.T) {
	t.Parallel()
	m := declare("traps.qnt", "")
	m.Step, m.Invariants, m.Witnesses, m.CI.MaxStates = "stepUnbounded", []string{"nonNegative"}, []string{"belowThree"}, 2
	deep := config.Defect{Step: "step", Breaks: "belowThree"}
	model := open(t, m)
	for _, r := range append(model.Simulate(t.Context()), model.Defect(t.Context(), deep)) {
		says(t, "inconclusive: .*more than 2 states", r)
	}

	m.CI.WhenTooLarge = config.TooLargeSample
	for _, r := range open(t, m).Simulate(t.Context()) {
		says(t, "pass: only sampled, in 40 traces of up to 10 steps, as .*more than 2 states", r)
		assert.Equal(t, map[string]int{"maxStates": 2, "samples": 40, "steps": 10}, r.Bounds)
		assert.NotContains(t, r.Counts, "transitions")
	}
	m.Step = "stepNever"
	r := open(t, m).Defect(t.Context(), deep)
	says(t, "pass: step breaks belowThree after 3 steps", r)
	assert.Equal(t, 800, r.Bounds["samples"])
}
