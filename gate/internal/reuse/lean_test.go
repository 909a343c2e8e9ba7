//go:build lean

package reuse_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"testing"

	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/lean/leantest"
	"github.com/surety/surety/seeds"
)

func TestReuseKeysAgreeWithLean(t *testing.T) {
	oracle := leantest.Start(t)
	secret := digest.Key{1, 2, 3}
	seeds.Check(t, prop.ForAll(func(values map[string]string) bool {
		var q leantest.Question
		q.Nat(len(values))
		for _, name := range slices.Sorted(maps.Keys(values)) {
			q.Bytes(name, values[name])
		}
		want := hmac.New(sha256.New, secret[:])
		want.Write(oracle.AskBytes("reuseKey", q))
		return reuse.Context{Values: values}.Digest(secret) == hex.EncodeToString(want.Sum(nil))
	}, gen.MapOf(gen.AnyString(), gen.AnyString())), seeds.Cases(300), seeds.MaxSize(10), seeds.Oracle("Lean's Framing.reuseKey"))
}
