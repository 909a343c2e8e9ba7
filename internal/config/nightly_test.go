package config_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

func TestTheNightlyProfileGoesDeeper(t *testing.T) {
	const text = `nightly: {multiplier: 100, budget: 20m}
models:
  - {name: m, file: m.qnt, replay: ".:TestM", ci: {samples: 10, steps: 5, traces: 7}, nightly: {steps: 6}}
mutate:
  packages: [{package: ./store/, replayKills: 90}]
claims:
  - {id: c, statement: S, layer: example, profile: nightly, evidence: ["generated:./store", "replay-kills:./store"], notVerified: [N]}
`
	c, err := load(t, text)
	require.NoError(t, err)
	assert.Equal(t, 20*time.Minute, c.Nightly.Budget)
	assert.Equal(t, 100, c.Multiplier(config.ProfileNightly))
	assert.Equal(t, 1, c.Multiplier(config.ProfileCI))

	for _, twin := range []struct{ old, to, want string }{
		{"steps: 6", "steps: 6, samples: 9", `surety.yaml:3: model "m": the nightly bound samples is 9, below the ci bound of 10`},
		{"steps: 6", "steps: 4, samples: 11", "steps is 4, below"},
		{"steps: 6", "main: big, traces: 6", "traces is 6, below"},
		{"steps: 6", "steps: 6, maxStates: 5", "maxStates is 5, below"},
		{"steps: 6", "steps: 6, maxMemoryMiB: 5", "maxMemoryMiB is 5, below"},
		{"steps: 6", "steps: 5", "no nightly bound is deeper"},
		{"steps: 6", "maxStates: 20000000", "no nightly bound is deeper"},
		{"multiplier: 100", "multiplier: 101", "surety.yaml:1: nightly: multiplier must be from 1 to 100"},
		{"multiplier: 100", "multiplier: 0", "multiplier must be a whole number"},
		{"20m", "20", "budget must be a positive duration"},
		{"replayKills: 90", "replayKills: 101", "a percentage"},
		{", replayKills: 90", "", "cannot fail until"},
		{`replay: ".:TestM", `, "", "replayKills needs a model with a replay"},
		{"profile: nightly, ", "", "it cites generated:./store, so it needs profile: nightly"},
		{"generated:./store", "generated:./store#1", "unknown evidence"},
	} {
		_, err := load(t, strings.Replace(text, twin.old, twin.to, 1))
		assert.ErrorContains(t, err, twin.want, twin.to)
	}

	_, err = load(t, text+"include: [more.yaml]\n", "more.yaml", "nightly: {budget: 1h}\n")
	assert.ErrorContains(t, err, "nightly: already declared at more.yaml:1")
}
