package apalache_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/apalache"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

func through(variable string, values ...int64) apalache.Answer {
	trace := &itf.Trace{Vars: []string{variable}}
	for _, n := range values {
		trace.States = append(trace.States, itf.State{Vars: map[string]itf.Value{variable: value.Int(n)}})
	}
	return apalache.Answer{Violation: trace}
}

func TestAnAnswerCountsOnlyIfTheEvaluatorAgrees(t *testing.T) {
	out, err := cli.Run(t.Context(), cli.Call{Args: []string{"typecheck", "counter.qnt"}, Dir: "testdata"})
	require.NoError(t, err)
	program, err := eval.Load(out.Report, eval.Options{})
	require.NoError(t, err)

	const pass, fail, inconclusive = result.Pass, result.Fail, result.Inconclusive
	none := apalache.Answer{NoError: true}
	for _, c := range []struct {
		// sound is empty unless step is a defect.
		step, sound, invariant string
		answer                 apalache.Answer
		outcome                result.Outcome
		reason                 string
	}{
		{"step", "", "belowThree", none, pass, "^$"},
		{"anywhere", "", "belowThree", none, pass, "^$"},
		{"step", "", "belowThree", apalache.Answer{}, inconclusive, "no answer"},
		{"stuck", "", "belowThree", none, inconclusive, "no step was checked"},
		{"step", "", "belowTwo", through("x", 0, 1, 2), fail, "belowTwo is violated in state 2"},
		{"unguarded", "", "belowTwo", through("x", 0, 1, 2, 3), fail, "belowTwo is violated in state 2"},
		{"step", "", "belowThree", through("x", 0, 1, 2, 3), inconclusive, "disagree: step does not allow state 3"},

		{"unguarded", "step", "belowThree", through("x", 0, 1, 2, 3), pass, "unguarded breaks belowThree in state 3"},
		{"unguarded", "step", "belowThree", none, fail, "does not break belowThree within 4 steps"},
		{"unguarded", "step", "belowThree", apalache.Answer{}, inconclusive, "no answer"},
		{"unguarded", "step", "belowTwo", through("x", 0, 1, 2), fail, "without the defect"},
		{"unguarded", "step", "belowThree", through("x", 1, 2, 3), inconclusive, "init action does not allow state 0"},
		{"unguarded", "step", "belowThree", through("x", 0, 1, 3), inconclusive, "unguarded does not allow state 2"},
		{"unguarded", "step", "belowThree", through("x", 0, 1, 2), inconclusive, "holds in every state"},
		{"unguarded", "step", "belowThree", through("x", 0, 1, 2, 3, 4), inconclusive, "already false in state 3"},
		{"unguarded", "step", "belowThree", through("x", 0, 1, 2, 3, 4, 5), inconclusive, "5 steps, but the length is 4"},
		{"unguarded", "step", "belowThree", through("y", 0, 1, 2, 3), inconclusive, "x is not assigned"},
		{"unguarded", "step", "undefined", through("x", 0, 1), inconclusive, "cannot evaluate undefined"},
		{"anywhere", "step", "belowThree", through("x", 0, 7), inconclusive, "cannot evaluate anywhere"},
		{"unguarded", "anywhere", "belowThree", through("x", 0, 1, 2, 3), inconclusive, "cannot evaluate anywhere"},
	} {
		q := apalache.Question{Program: program, Step: c.step, Invariant: c.invariant, Length: 4}
		finding := q.Sound(c.answer)
		if c.sound != "" {
			finding = q.Defect(c.answer, c.sound)
		}
		assert.Equal(t, c.outcome, finding.Outcome, c.reason)
		assert.Regexp(t, c.reason, finding.Reason)
	}
}
