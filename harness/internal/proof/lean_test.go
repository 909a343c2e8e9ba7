//go:build lean

package proof

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/result"
)

func needLean(t *testing.T) {
	t.Helper()
	_, err := pins.Lean(t.Context())
	require.NoError(t, err, "`make proofs` installs Lean and runs this test")
	t.Parallel()
}

func TestEachRuleOfATheoremCanFail(t *testing.T) {
	needLean(t)
	cases := []struct {
		change func(*config.Theorem)
		reason string
	}{
		{func(*config.Theorem) {}, ""},
		{func(t *config.Theorem) {
			*t = config.Theorem{Name: "keep_keeps", Guards: "keep", Defect: "drop", Refutation: "drop_drops"}
		}, "no digest is recorded"},
		{func(t *config.Theorem) { t.Digest = strings.Repeat("0", 64) }, "has changed.* digest: " + sound.Digest},
		{func(t *config.Theorem) { t.Name = "gone" }, "the theorem gone does not exist"},
		{func(t *config.Theorem) { t.Name = "assumed" }, "assumed is no theorem: its kind is axiom"},
		{func(t *config.Theorem) { t.Name = "Nat.add_comm" }, "Nat.add_comm is Lean's own"},
		{func(t *config.Theorem) { t.Name = "by_axiom" }, "by_axiom rests on the axiom assumed;"},
		{func(t *config.Theorem) { t.Name = "by_native_code" }, "by_native_code rests on the axiom .*native"},
		{func(t *config.Theorem) { t.Name = "by_hidden_sorry" }, "rests on the axiom sorryAx"},
		{func(t *config.Theorem) { t.Guards = "gone" }, "the definition gone does not exist"},
		{func(t *config.Theorem) { t.Guards = "two" }, "does not itself mention two"},
		{func(t *config.Theorem) { t.Defect = "gone" }, "the definition gone does not exist"},
		{func(t *config.Theorem) { t.Defect = "narrow" }, "narrow does not have the type of double"},
		{func(t *config.Theorem) { t.Refutation = "gone" }, "the theorem gone does not exist"},
		{func(t *config.Theorem) { t.Refutation = "refuted_by_axiom" }, "refuted_by_axiom rests on the axiom assumed_odd"},
		{func(t *config.Theorem) { t.Refutation = "refutes_another" }, "refutes_another does not state the negation"},
	}
	p := newProject(t)
	p.Modules, p.Theorems = []string{"Rules"}, nil
	for _, c := range cases {
		theorem := sound
		c.change(&theorem)
		p.Theorems = append(p.Theorems, theorem)
	}
	results := p.audit()
	require.Len(t, results, len(cases))
	assert.Equal(t, result.Pass, results[0].Outcome, results[0])
	for i, c := range cases[1:] {
		assert.Equal(t, result.Fail, results[i+1].Outcome, c.reason)
		assert.Regexp(t, c.reason, results[i+1].Reason)
	}
}

const unchecked = `import Lean
open Lean in
run_meta withOptions (debug.skipKernelTC.set · true) do
  addDecl (.thmDecl { name := ` + "`unchecked" + `, levelParams := [], type := mkConst ` + "``False" + `, value := mkConst ` + "``True.intro" + ` })
`

func TestEachRuleOfAProjectCanFail(t *testing.T) {
	needLean(t)
	for name, c := range map[string]struct {
		file, old, put string
		outcome        result.Outcome
		reason         string
	}{
		"sorry":                              {soundFile, "Nat.mul_mod_right ..", "sorry", result.Fail, "not clean: warning: Rules/Sound.lean:5:.*sorry"},
		"warning":                            {soundFile, "def two", "def idle (n : Nat) := 0\ndef two", result.Fail, "not clean: warning: Rules/Sound.lean:1:"},
		"wrong proof":                        {soundFile, "Nat := 2", "Nat := 5", result.Fail, "not clean: error: Rules/Sound.lean:5:"},
		"new statement":                      {soundFile, "double n % 2 = 0 := fun _ => Nat.mul_mod_right ..", "double n = double n := fun _ => rfl", result.Fail, "does not state the negation"},
		"new definition behind a definition": {soundFile, "Nat := 2", "Nat := 1 + 1", result.Fail, "has changed"},
		"new proof, comment and bound names": {
			soundFile, "∀ n, double n % 2 = 0 := fun _ => Nat.mul_mod_right ..", "∀ k, double k % 2 = 0 := by /- new -/ simp [double, two]", result.Pass, "^$",
		},
		"past the kernel":    {soundFile, "def two", unchecked + "def two", result.Fail, "the kernel rejects"},
		"sorry is silenced":  {"lakefile.toml", "\n\n", "\nleanOptions = { warn.sorry = false }\n", result.Inconclusive, "the sorry canary passed the build"},
		"warnings stop Lean": {"lakefile.toml", "\n\n", "\nleanOptions = { warningAsError = true }\n", result.Pass, "^$"},
		"broken lakefile":    {"lakefile.toml", "[[lean_lib]]", "[[", result.Inconclusive, "lake build: exit 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			p.edit(c.file, c.old, c.put)
			p.expect(c.outcome, c.reason)
		})
	}
}

func TestSourcesOutsideTheProjectAreRefused(t *testing.T) {
	needLean(t)
	p, elsewhere := newProject(t), newProject(t)
	elsewhere.files.Write("Other.lean", "def other := 0\n")
	p.edit("lakefile.toml", "[[lean_lib]]", "[[lean_lib]]\nname = 'Other'\nsrcDir = '"+elsewhere.files.Dir+"'\n[[lean_lib]]")
	p.edit(soundFile, "def two", "import Other\ndef two")
	p.expect(result.Fail, "the module Other has no source")
}

func TestAnAuditThatRunsOutOfTimeIsInconclusive(t *testing.T) {
	needLean(t)
	p := newProject(t)
	p.Timeout = 1
	p.expect(result.Inconclusive, "timed out")
}
