package config_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

func TestProofsAndNightlyMutantsAreLeftOutOfCI(t *testing.T) {
	const listed = "      - {name: A.t', guards: f, defect: g, refutation: r}\n"
	const text = `proofs:
  - name: p
    dir: ./lean/
    modules: [A]
    theorems:
` + listed + `mutants:
  - {id: m, defect: D, file: a.go, search: a, replace: b, killedBy: ".:TestA", profile: "nightly"}
claims:
  - {id: c, statement: S, layer: proof, profile: nightly, evidence: ["proof:p/A.t'", "mutant:m"], notVerified: [N]}
`
	c, err := load(t, text)
	require.NoError(t, err)
	assert.Equal(t, "lean", c.Proofs[0].Dir)
	assert.Equal(t, []string{"proof:p/A.t'"}, c.Proofs[0].ResultIDs(config.ProfileNightly))
	assert.Empty(t, c.Proofs[0].ResultIDs(config.ProfileCI))
	assert.False(t, c.Mutants[0].InProfile(config.ProfileCI))

	for _, twin := range []struct{ old, to, want string }{
		{"./lean/", "../lean", "below the root"},
		{"[A]", "[]", "modules is empty"},
		{"[A]", "[--update]", "not a valid name"},
		{listed, "      []\n", "theorems is empty"},
		{listed, listed + listed, `theorem "p/A.t'": already declared`},
		{", refutation: r", "", "refutation"},
		{"defect: g", "defect: f", `lists "f" twice`},
		{"guards:", "digest: abc, guards:", "64 lower-case hex digits"},
		{"proof:p/A.t'", "proof:p/A.u", "unknown evidence"},
		{"profile: nightly, ", "", "it cites proof:p/A.t', so it needs profile: nightly"},
		{"profile: nightly, ", "", "it cites mutant:m, so it needs profile: nightly"},
		{`"nightly"`, "weekly", `unknown profile "weekly"`},
	} {
		_, err := load(t, strings.Replace(text, twin.old, twin.to, 1))
		assert.ErrorContains(t, err, twin.want)
	}
}
