package quint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/quint/internal/explore"
)

func TestGraph(t *testing.T) {
	t.Parallel()
	model := open(t, declare("lease.qnt", "lease_small"))
	g, err := model.Graph(t.Context())
	require.NoError(t, err)
	assert.Len(t, g.States, 2196*len(g.Vars))
	assert.Len(t, g.First, 2196+1)
	assert.Len(t, g.Edges, 8268)
	assert.Equal(t, "init", g.Labels[g.Initial[0].Label].Action)
	first := g.Labels[g.Edges[0].Label]
	assert.Equal(t, `acquire "a"`, first.Action+" "+first.Picks["w"].String())
	again, _ := model.Graph(t.Context())
	assert.Same(t, g, again)
}

func TestOnlyAModelThatIsTooLargeAndSaysSoIsSampled(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		step, when        string
		tooLarge, sampled bool
	}{
		{"stepUnbounded", config.TooLargeSample, true, true},
		{"stepUnbounded", "", true, false},
		{"step", config.TooLargeSample, false, false},
		{"stepDividesByZero", config.TooLargeSample, false, false},
	} {
		m := declare("traps.qnt", "")
		m.Step, m.CI.MaxStates, m.CI.WhenTooLarge = test.step, 6, test.when
		model := open(t, m)
		assert.Equal(t, test.sampled, model.Sampled(t.Context()), test)
		if _, err := model.Graph(t.Context()); test.tooLarge {
			assert.ErrorIs(t, err, explore.ErrTooLarge)
		} else {
			assert.NotErrorIs(t, err, explore.ErrTooLarge)
		}
	}
}
