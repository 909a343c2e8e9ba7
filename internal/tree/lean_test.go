//go:build lean

package tree_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/lean/leantest"
	"github.com/surety/surety/seeds"
)

func TestFingerprintsAgreeWithLean(t *testing.T) {
	oracle, f := leantest.Start(t), folder(t)
	seeds.Check(t, prop.ForAll(func(l layout) bool {
		var q leantest.Question
		q.Nat(len(l))
		for _, path := range slices.Sorted(maps.Keys(l)) {
			content := l[path].content()
			sum := sha256.Sum256(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))
			q.Bytes(path, l[path].kind, string(sum[:]))
		}
		f.lay(l)
		return f.directory().Fingerprint == digest.Bytes(oracle.AskBytes("fingerprint", q))
	}, func(p *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(drawLayout(p.Rng), gopter.NoShrinker)
	}), seeds.Oracle("Lean's Framing.fingerprint"))
}
