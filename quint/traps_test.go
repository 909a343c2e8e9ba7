package quint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
	"github.com/surety/surety/quint/itf"
)

func openTrap(t *testing.T, init, step string, invariants ...string) *quint.Model {
	t.Helper()
	m := declare("traps.qnt", "")
	m.Init, m.Step, m.Invariants = init, step, invariants
	return open(t, m)
}

func TestTrapsThatMustNotPass(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ init, step, reason string }{
		{"initNever", "step", "^no initial state"},
		{"init", "stepNever", "^no step was ever taken"},
		{"init", "stepForgetsY", `assign.*\by\b|\by\b.*assign`},
		{"init", "stepDividesByZero", `traps\.qnt:13:\d+: .*[Dd]ivision by zero`},
	} {
		t.Run(test.init+"/"+test.step, func(t *testing.T) {
			t.Parallel()
			model := openTrap(t, test.init, test.step, "nonNegative")
			r := model.Simulate(t.Context())[0]
			assert.Equal(t, result.Inconclusive, r.Outcome)
			assert.Regexp(t, test.reason, r.Reason)
			assert.NotEmpty(t, r.Reproduce)
			_, err := collect(t.Context(), model)
			require.Error(t, err)
			assert.Regexp(t, test.reason, err.Error())
		})
	}
}

func TestTrapThatHolds(t *testing.T) {
	t.Parallel()
	r := openTrap(t, "init", "step", "nonNegative").Simulate(t.Context())[0]
	assert.Equal(t, result.Pass, r.Outcome, r.Reason)
	assert.Equal(t, map[string]int{"states": 6, "transitions": 5, "depth": 5, "traces": 40}, r.Counts)
}

func TestTrapThatIsViolated(t *testing.T) {
	t.Parallel()
	results := openTrap(t, "init", "step", "nonNegative", "belowThree").Simulate(t.Context())
	require.Equal(t, []string{"invariant:m/nonNegative pass", "invariant:m/belowThree fail"}, outcomes(results))
	assert.Equal(t, "belowThree is violated after 3 steps", results[1].Reason)
	saved, err := itf.ReadFile(results[1].Trace)
	require.NoError(t, err)
	assert.Len(t, saved.States, 4)
}

func TestTrapThatSamplesMiss(t *testing.T) {
	t.Parallel()
	r := openTrap(t, "init", "stepRare", "never777").Simulate(t.Context())[0]
	says(t, "fail: never777 is violated after 1 step", r)
}

// Refusing these two is the job of a replay, which must be shown what Quint recorded.
func TestTrapsForReplay(t *testing.T) {
	t.Parallel()
	for step, action := range map[string]string{"stepUnnamed": "", "stepLosesPick": "setY"} {
		t.Run(step, func(t *testing.T) {
			t.Parallel()
			model := openTrap(t, "init", step, "nonNegative")
			r := model.Simulate(t.Context())[0]
			assert.Equal(t, result.Pass, r.Outcome, r.Reason)
			assert.Equal(t, []string{action}, model.Actions())
			traces, err := collect(t.Context(), model)
			require.NoError(t, err)
			assert.Equal(t, action, traces[0].States[1].Action)
			assert.Empty(t, traces[0].States[1].Picks)
		})
	}
}
