package config_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

func TestApalacheNeedsALengthAndTheNightlyProfile(t *testing.T) {
	const text = `models:
  - {name: m, file: m.qnt, invariants: [i, j], defects: [{step: d, breaks: i}], nightly: {main: big}, apalache: {length: 8}}
claims:
  - {id: c, statement: S, layer: model, profile: nightly, evidence: ["apalache:m/d"], notVerified: [N]}
`
	c, err := load(t, text)
	require.NoError(t, err)
	m := c.Models[0]
	assert.Equal(t, &config.Apalache{Length: 8, Main: "big", Timeout: 30 * time.Minute}, m.Apalache)
	assert.Equal(t, []string{"apalache:m/i", "apalache:m/d"}, m.ApalacheIDs(config.ProfileNightly, "i"))
	assert.Equal(t, []string{"apalache:m/j"}, m.ApalacheIDs(config.ProfileNightly, "j"))
	assert.Empty(t, m.ApalacheIDs(config.ProfileCI, "i"))

	for _, twin := range []struct{ old, to, want string }{
		{"length: 8", "timeout: 1h", "length"},
		{"length: 8", "length: 0", "length must be a whole number"},
		{"length: 8", "length: 8, main: --x", "not a valid name"},
		{"[i, j]", "[i, d]", "both an invariant and a defect's step"},
		{"profile: nightly, ", "", "needs profile: nightly"},
		{", apalache: {length: 8}", "", `unknown evidence "apalache:m/d"`},
	} {
		_, err := load(t, strings.Replace(text, twin.old, twin.to, 1))
		assert.ErrorContains(t, err, twin.want)
	}
}
