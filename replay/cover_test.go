package replay

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/replayreport"
)

func TestCoveringDrivesEachCombinationInFewSteps(t *testing.T) {
	m := specOf(adding(2, 2, 2, 2, 2, 2), adding(2, 0, 2, 2), adding(1, 1, 1, 1), adding(2, 2, 2, 1))
	for _, test := range []struct {
		names []string
		seen  []string
	}{
		{nil, []string{"add 2 to 0", "reset"}},
		{[]string{"n"}, []string{"add 2 to 0", "reset", "add 1 to 0"}},
		{[]string{"n", "last.even"}, []string{"add 2 to 0", "reset", "add 1 to 0", "add 1 to 1"}},
	} {
		var seen []string
		report, f := counterEngine(t, func(t testing.TB, d *Driver[counter], c *counter) {
			onReset(func(testing.TB, *Step) { seen = append(seen, "reset") })(t, d, c)
			d.Actions["add"] = func(s *Step) error {
				seen = append(seen, fmt.Sprintf("add %d to %d", Pick[int](s, "n"), c.Count))
				c.Count += Pick[int](s, "n")
				return nil
			}
		}, Covering(test.names...), Sequential()).conform(m)
		require.Nil(t, f)
		assert.Subset(t, seen, test.seen)
		assert.LessOrEqual(t, len(seen), len(test.seen)+1, seen)
		assert.True(t, report.Subset)
		assert.Equal(t, len(seen), report.Steps)
	}
}

func TestCoveringStillFails(t *testing.T) {
	_, f := counterEngine(t, sound, Covering("n")).conform(specOf(adding(1, 0), withState(adding(2), 1, counting(9))))
	requireFailure(t, f, replayreport.Divergence, 1, "model: 9")
	_, f = counterEngine(t, sound, Covering("last.odd")).conform(specOf(adding(1, 0)))
	requireFailure(t, f, replayreport.Setup, 0, `"last.odd" given to Covering is no pick`)
	_, f = counterEngine(t, sound, Covering("n")).conform(specOf(adding(1)))
	requireFailure(t, f, replayreport.Setup, 0, "no trace took reset")
	_, f = counterEngine(t, sound, Covering("n")).conform(specOf())
	requireFailure(t, f, replayreport.Setup, 0, "there are no traces")
}

func TestChosenPrefixesKeepEveryKey(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.Workers, parameters.MaxSize = 1, 20
	distinctOf := func(keys []int) []int { return slices.Compact(slices.Sorted(slices.Values(keys))) }
	result := prop.ForAll(func(keys [][]int) bool {
		var kept []int
		for i, length := range choosePrefixes(keys) {
			kept = append(kept, keys[i][:length]...)
		}
		return slices.Equal(distinctOf(kept), distinctOf(slices.Concat(keys...)))
	}, gen.SliceOf(gen.SliceOfN(6, gen.IntRange(0, 15)))).Check(parameters)
	require.Equal(t, gopter.TestPassed, result.Status, "%v %v", result.Error, result.Args)
	require.Equal(t, 100, result.Succeeded)
}
