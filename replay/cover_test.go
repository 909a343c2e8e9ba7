package replay

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
	"github.com/surety/surety/seeds"
)

func TestCoveringDrivesEachPairInFewSteps(t *testing.T) {
	m := specOf(adding(2, 2, 2, 2, 2, 2), adding(2, 0, 2, 2), adding(1, 1, 1, 1), adding(2, 2, 2, 1))
	for _, test := range []struct {
		names []string
		seen  []string
	}{
		{nil, []string{"add 2 to 0", "reset"}},
		{[]string{"n"}, []string{"add 2 to 0", "reset", "add 1 to 0"}},
		{[]string{"n", "last.even"}, []string{"add 2 to 0", "reset", "add 1 to 0"}},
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
		assert.LessOrEqual(t, report.Replayed, len(seen), "only what a driver took is counted")
		assert.Less(t, report.Replayed, report.Transitions)
	}
}

func TestCoveringAddsUpNamesAndMultipliesOnlyWithinARecord(t *testing.T) {
	// One trace for each of 3 × 3 pairs, and with them each subset of three elements.
	var traces []*itf.Trace
	for i := range int64(9) {
		a, b := value.Int(i/3), value.Int(i%3)
		var elements []itf.Value
		for bit := range int64(3) {
			if i>>bit&1 == 1 {
				elements = append(elements, value.Int(bit))
			}
		}
		picks := map[string]itf.Value{
			"n": value.Int(1), "set": value.Set(elements...),
			"pair": value.Record(value.Field{Name: "a", Value: a}, value.Field{Name: "b", Value: b}),
		}
		traces = append(traces, withState(adding(1), 1, func(s *itf.State) { s.Picks = picks }))
	}
	m := specOf(traces...)
	m.Actions = []string{"add"}
	m.DefectActions = []string{"reset"}
	for _, test := range []struct {
		names []string
		pick  string
		seen  []string
	}{
		{[]string{"pair.a", "pair.b"}, "pair", []string{"{ a: 0, b: 0 }", "{ a: 1, b: 1 }", "{ a: 2, b: 2 }"}},
		{[]string{"set"}, "set", []string{"Set()", "Set(0, 1, 2)"}},
		{[]string{"pair"}, "n", slices.Repeat([]string{"1"}, 9)},
	} {
		var seen []string
		_, f := counterEngine(t, func(_ testing.TB, d *Driver[counter], c *counter) {
			d.Actions["add"] = func(s *Step) error {
				seen = append(seen, Pick[itf.Value](s, test.pick).String())
				c.Count++
				return nil
			}
		}, Covering(test.names...), Sequential()).conform(m)
		require.Nil(t, f)
		assert.ElementsMatch(t, test.seen, seen, test.names)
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

// chooseByKeys gives each state of each path a transition of its own, which shows these keys.
func chooseByKeys(keys [][][]int) (order, lengths []int) {
	paths, shown := make([]cover.Path, len(keys)), [][]int{}
	for p, row := range keys {
		for _, state := range row {
			paths[p], shown = append(paths[p], int32(len(shown))), append(shown, state)
		}
	}
	return choosePrefixes(paths, shown)
}

func TestChosenPrefixesKeepEveryKey(t *testing.T) {
	distinctOf := func(keys []int) []int { return slices.Compact(slices.Sorted(slices.Values(keys))) }
	seeds.Check(t, prop.ForAll(func(keys [][][]int) bool {
		var kept []int
		order, lengths := chooseByKeys(keys)
		for _, i := range order {
			kept = append(kept, slices.Concat(keys[i][:lengths[i]]...)...)
		}
		return slices.Equal(distinctOf(kept), distinctOf(slices.Concat(slices.Concat(keys...)...)))
	}, gen.SliceOf(gen.SliceOfN(6, gen.SliceOfN(3, gen.IntRange(0, 60))))), seeds.MaxSize(20))
}

func TestThePrefixThatShowsMostComesFirst(t *testing.T) {
	order, lengths := chooseByKeys([][][]int{{{0}, {1}}, {{0}, {2}}, {{0}, {2, 3, 4}, {2}}})
	assert.Equal(t, []int{2, 0}, order)
	assert.Equal(t, []int{2, 0, 2}, lengths)
}
