package eval_test

import (
	"slices"
	"testing"

	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

func TestSequencesAgreeWithQuint(t *testing.T) {
	t.Parallel()
	// Only the last part of a step ends it, which tells Quint's states in between from the others.
	const model = `module m {
		var x: int
		var ended: bool
		val next1 = x + 1
		action to3(n: int, last: bool): bool = all { x' = n % 3, ended' = last }
		action up = to3(next1, false)
		action finish = to3(next1, true)
		action round(i: int): bool = { nondet d = Set(0, 1).oneOf() to3(2 * x + d * (i + 1), i == 1) }
		action init = to3(1, false).then(finish)
		action step = any {
			up.then(up).then(finish),
			any { up, to3(0, false) }.then(to3(2 * next1, true)),
			2.reps(round),
			(1 + 2).reps(i => { val sum = x + i  any { to3(sum, false), to3(sum + 1, false) } }).then(to3(x, true)),
			{ nondet k = Set(1, 2).oneOf() all { up.then(to3(x * k, true)) } },
			all { x == 0, finish.expect(x == 1), next1 == 2 },
		}
	}`
	traces := sample(t, model, "m", 5, 300)
	for i := range traces {
		traces[i] = slices.DeleteFunc(traces[i], func(s itf.State) bool { return s.Vars["ended"].String() == "false" })
	}
	requireSameGraph(t, load(t, model, eval.Options{}), traces)
}
