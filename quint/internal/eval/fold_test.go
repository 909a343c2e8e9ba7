package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval"
)

func TestAFoldHasAValueOnlyIfNoOrderMatters(t *testing.T) {
	t.Parallel()
	const second = ".fold((0, 0), (a, e) => if (a._1 == 1) (2, e) else (a._1 + 1, a._2))._2"
	sound := []string{
		"1.to(500).fold(0, (a, e) => if (e > 2) a else a + e * x) == 3",
		"1.to(500).fold(0, (a, e) => larger(e, a)) == 500",
		"1.to(20).fold(Map(), (a, e) => a.put(e, x)).keys() == 1.to(20)",
		"1.to(20).fold((0, 0), (a, e) => (a._1 + e, a._2 + 1)) == (210, 20)",
		// The accumulators differ on the way, and not at the end.
		"1.to(5).fold([], (l, e) => if (l.length() == 4) [] else l.append(e)) == []",
		"Set(3, 1, 2).fold([], (l, e) => l.select(a => a < e).append(e).concat(l.select(a => a > e))) == [1, 2, 3]",
		// One fold, with other sets, starts and surroundings.
		"[1, 2].foldl(0, (n, k) => n + 1.to(2).fold((0, 0), (a, e) => (a._1 + e * k, 0))._1) == 9",
		"tuples(2.to(3), 0.to(1)).map(p => 1.to(p._1).fold((p._2, 0), (a, e) => (a._1 + e, 0))._1) == Set(3, 4, 6, 7)",
	}
	unsound := []string{
		"Set(2, 1, 3)" + second + " == 2",
		// One order in 40,320.
		"1.to(8).fold([], (l, e) => if (l.length() < 7) l.append(e) else if (l == [3, 1, 4, 8, 5, 2, 6]) [0] else []) == []",
		"1.to(21).fold((0, false), (a, e) => (a._1 + 1, a._2 or (a._1 == 4 and e == 9)))._2",
		// These resemble operators that commute.
		"1.to(3).fold(0, (a, e) => e - a) == 0",
		"1.to(3).fold(0, (a, e) => a + a + e) == 0",
		"1.to(3).fold(0, (a, e) => a * 2 + e) == 0",
		"1.to(3).fold(0, (a, e) => if (e == 2) a * e else a + e) == 0",
		"1.to(3).fold(0, (a, e) => { val b = a  a + b + e }) == 0",
		"1.to(3).fold(0, (a, e) => if (a > e) a else e + 2) == 0",
		"1.to(3).fold(0, (a, e) => larger(a + 1, e)) == 0",
		"1.to(3).fold(0, (a, e) => if (e == 2) (if (a < e) a else e) else larger(a, e)) == 0",
		"1.to(3).fold(Map(), (a, e) => a.put(0, e)) == Map()",
		"1.to(3).fold(Set(), (a, e) => Set(e, 0).exclude(a).union(Set(a.size() * e))) == Set()",
	}
	var model strings.Builder
	model.WriteString("module m { var x: int  action init = x' = 1  pure def larger(p, q) = if (p > q) p else q\n")
	for i, e := range append(sound, unsound...) {
		fmt.Fprintf(&model, "val d%d = %s\n", i, e)
	}
	p := load(t, model.String()+"}", eval.Options{})
	state := eval.State{"x": value.Int(1)}
	for i, e := range sound {
		holds, err := p.Holds(fmt.Sprint("d", i), state)
		require.NoError(t, err, e)
		assert.True(t, holds, e)
	}
	for i, e := range unsound {
		_, err := p.Holds(fmt.Sprint("d", len(sound)+i), state)
		assert.ErrorContains(t, err, "ascendingFolds", e)
	}
}
