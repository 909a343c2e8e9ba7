//go:build lean

package digest_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/lean/leantest"
	"github.com/surety/surety/seeds"
)

// genFields draws lengths on both sides of one and of two bytes, and of the buffer that Of starts with.
func genFields(p *gopter.GenParameters) *gopter.GenResult {
	fields := make([]string, p.Rng.Intn(6))
	for i := range fields {
		length := []int{0, 0, 7, 254, 502}[p.Rng.Intn(5)]
		if p.Rng.Intn(25) == 0 {
			length = 1<<16 - 2
		}
		field := make([]byte, length+p.Rng.Intn(4))
		p.Rng.Read(field)
		fields[i] = string(field)
	}
	return gopter.NewGenResult(fields, gopter.NoShrinker)
}

func TestFramingAgreesWithLean(t *testing.T) {
	oracle := leantest.Start(t)
	key := digest.Key{1, 2, 3}
	seeds.Check(t, prop.ForAll(func(fields []string) bool {
		var q leantest.Question
		q.Nat(len(fields))
		q.Bytes(fields...)
		want := oracle.AskBytes("encode", q)
		keyed := hmac.New(sha256.New, key[:])
		keyed.Write(want)

		var framed []byte
		framer := digest.New()
		for _, field := range fields {
			framed = digest.Frame(framed, field)
			framer.Add(field)
		}
		return string(framed) == string(want) && framer.Sum() == digest.Bytes(want) && digest.Of(fields...) == digest.Bytes(want) &&
			key.Of(fields...) == hex.EncodeToString(keyed.Sum(nil))
	}, genFields), seeds.Cases(300), seeds.Oracle("Lean's Framing.encode"))
}
