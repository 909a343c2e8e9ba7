package quint_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
	"github.com/surety/surety/quint/itf"
)

// The counts of lease come from a separate search in Python, and those of styles from the literature.
func TestExploreGivesTheKnownAnswers(t *testing.T) {
	t.Parallel()
	const lease, traps, styles = "lease.qnt", "traps.qnt", "styles/styles.qnt"
	for _, test := range []struct {
		file, main, init, step, invariant string
		want                              string
		counts                            []int // states, then transitions, then depth
	}{
		{lease, "lease_small", "", "", "writesOrdered", "pass", []int{2196, 8268, 12}},
		{lease, "lease_medium", "", "", "writesOrdered", "pass", []int{82392, 468066, 16}},
		{lease, "lease_small", "", "stepUnfenced", "writesOrdered", "fail: writesOrdered is violated after 5 steps", nil},
		{lease, "lease_large", "", "stepUnfenced", "writesOrdered", "fail: writesOrdered is violated after 5 steps", nil},

		{traps, "", "", "", "nonNegative", "pass", []int{6, 5, 5}},
		{traps, "", "", "", "belowThree", "fail: belowThree is violated after 3 steps", nil},
		{traps, "", "initNever", "", "nonNegative", "inconclusive: no initial state", []int{0}},
		{traps, "", "", "stepNever", "nonNegative", "inconclusive: no step was ever taken", []int{1, 0}},
		{traps, "", "", "stepForgetsY", "nonNegative", `inconclusive: testdata/traps.qnt:12:\d+: the variable y is not assigned`, nil},
		{traps, "", "", "stepDividesByZero", "nonNegative", "inconclusive: testdata/traps.qnt:13:53: division by zero", nil},
		{traps, "", "", "stepRare", "never777", "fail: never777 is violated after 1 step", nil},
		{traps, "", "", "stepUnbounded", "nonNegative", "inconclusive: .* more than 100000 states", []int{100_000}},

		{styles, "commit3", "", "", "consistent", "pass", []int{288, 1145, 10}},
		{styles, "tictactoe", "", "", "oneWinner", "pass", []int{5478, 16167, 9}},
		{styles, "jugs", "", "", "unsolved", "fail: unsolved is violated after 6 steps", nil},
		{styles, "bank", "", "", "nobodyRich", "pass", []int{10, 120}},
		{styles, "bank", "", "", "undefined", `inconclusive: cannot evaluate undefined: \S+styles.qnt:\d+:19: division by zero`, []int{10}},
		{styles, "bank", "", "stepAnyAmount", "conserved", `inconclusive: .*styles.qnt:\d+:21: too large to enumerate`, nil},
		{styles, "bank", "", "stepFromFirst", "conserved", `inconclusive: \S+spells.qnt:17:41: .* depends on the order`, nil},
	} {
		t.Run(cmp.Or(test.main, "traps")+"/"+test.init+test.step+"/"+test.invariant, func(t *testing.T) {
			t.Parallel()
			e, err := quint.Explore(t.Context(), "testdata/"+test.file, quint.ExploreOptions{
				Main: test.main, Init: test.init, Step: test.step, Invariants: []string{test.invariant}, MaxStates: 100_000,
			})
			require.NoError(t, err)
			assert.Regexp(t, "^"+test.want, e.Outcome.String()+": "+e.Reason)
			if test.counts != nil {
				assert.Equal(t, test.counts, []int{e.States, e.Transitions, e.Depth}[:len(test.counts)])
			}
			lists := map[result.Outcome][]string{result.Pass: e.Holding, result.Fail: e.Violated, result.Inconclusive: e.Undecided}
			assert.Equal(t, []string{test.invariant}, lists[e.Outcome])
		})
	}
}

func TestExploreSavesThePathToAnError(t *testing.T) {
	t.Parallel()
	e, err := quint.Explore(t.Context(), "testdata/traps.qnt", quint.ExploreOptions{Step: "stepDividesByZero"})
	require.NoError(t, err)
	assert.Equal(t, result.Inconclusive, e.Outcome)
	path, err := itf.ReadFile(e.Problems[0].Trace)
	require.NoError(t, err)
	assert.Equal(t, "2", path.States[len(path.States)-1].Vars["x"].String())
}

func TestExploreFoldsUpwardsIfAsked(t *testing.T) {
	t.Parallel()
	e, err := quint.Explore(t.Context(), "testdata/styles/styles.qnt", quint.ExploreOptions{
		Main: "bank", Step: "stepFromFirst", Invariants: []string{"conserved"}, AscendingFolds: true,
	})
	require.NoError(t, err)
	assert.Equal(t, result.Pass, e.Outcome, e.Reason)
	assert.Equal(t, 10, e.States)
}
