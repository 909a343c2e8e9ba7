package proof

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/proc"
)

func FuzzFacts(f *testing.F) {
	theorem, seed := sound, soundFacts()
	theorem.Digest, seed.Name, seed.Theorem.Axioms = digest.Of("s"), sound.Name, []string{"propext"}
	output, err := json.Marshal(report{Theorems: []facts{seed}})
	require.NoError(f, err)
	f.Add(output)
	f.Fuzz(func(t *testing.T, output []byte) {
		r, err := parseReport(output, []config.Theorem{theorem})
		if err != nil || judge(theorem, r.Theorems[0]) != nil {
			return
		}
		said := gjson.GetBytes(output, "theorems.0")
		for _, fact := range []string{"mentionsGuarded", "sameType", "refutes", "theorem.own", "refutation.own"} {
			require.Equal(t, "true", said.Get(fact).Raw, fact)
		}
		for _, axiom := range append(said.Get("theorem.axioms").Array(), said.Get("refutation.axioms").Array()...) {
			require.Contains(t, allowedAxioms, axiom.Str)
		}
	})
}

// Whatever surrounds them, a warning of Lean's and a word that escapes the kernel are seen.
func FuzzBuildLogAndSource(f *testing.F) {
	f.Add("Build completed", "/- \"\r")
	f.Fuzz(func(t *testing.T, before, after string) {
		require.Error(t, judgeBuild(proc.Exit{}, before+"\nwarning: A.lean:1:2: declaration uses sorry"+after, nil))
		require.Error(t, judgeBuild(proc.Exit{Code: 1}, before+after, nil))
		require.ErrorAs(t, scan("p", map[string][]byte{"A.lean": []byte(before + " unsafe " + after)}), new(finding))
	})
}
