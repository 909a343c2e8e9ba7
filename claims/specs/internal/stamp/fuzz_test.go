package stamp

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/textfile"
)

// A stamp reads back, in any encoding, and changes no rule and no other proof.
func FuzzEdit(f *testing.F) {
	const text = "## Rules\r\n- RULE-1: é\r\n## Proof\r\n- PROOF-1 (RULE-1): look @manual(a@b, 2020-01-01, ab) \r\n- PROOF-2 (RULE-1): x @manual"
	for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		f.Add(append([]byte(mark), textfile.EncodeLike([]byte(mark), text)...), "me@example.com")
	}
	read := func(raw []byte) *spec.Spec {
		text, _ := textfile.Decode(raw, spec.Limit)
		s, _ := spec.Parse("specs/a.md", string(text))
		return s
	}
	f.Fuzz(func(t *testing.T, raw []byte, email string) {
		before, stamp := read(raw), spec.Stamp{Email: email, Date: "2026-01-02", Commit: "abc123"}
		for i, proof := range before.Proofs {
			edited, err := edit(raw, proof, stamp)
			if err != nil {
				continue
			}
			after := read(edited)
			require.Equal(t, &stamp, after.Proofs[i].Stamp)
			require.Equal(t, before.Rules, after.Rules)
			after.Proofs[i] = proof
			require.Equal(t, before.Proofs, after.Proofs)
		}
	})
}
