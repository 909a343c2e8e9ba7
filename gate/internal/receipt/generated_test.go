package receipt_test

import (
	"fmt"
	"math/rand"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/seeds"
)

func drawOne[T any](r *rand.Rand, choices ...T) T { return choices[r.Intn(len(choices))] }

// nudged is a value of the same type, near the old one or near a bound. Integers are spelled in the one
// way that the parser takes, which no JSON Schema can demand.
func nudged(t *testing.T, r *rand.Rand, old gjson.Result) string {
	switch {
	case old.IsBool():
		return strconv.FormatBool(!old.Bool())
	case old.Type == gjson.Number:
		return strconv.FormatInt(drawOne[int64](r, 0, 255, 1e9, 1<<31, 1<<53)+r.Int63n(3)-1, 10)
	case old.IsArray():
		return "[" + nudged(t, r, drawOne(r, append(old.Array(), gjson.Parse(`"a"`))...)) + "]"
	case old.Type != gjson.String:
		return "null"
	}
	text := []rune(old.Str)
	from := r.Intn(len(text) + 1)
	put := strings.Repeat(string(drawOne(r, []rune("afgAZ09._-+/: \n\t\x00é")...)), drawOne(r, 0, 1, 1, 1, 24, 64, 255))
	quoted, err := json.Marshal(string(slices.Replace(text, from, min(from+r.Intn(2), len(text)), []rune(put)...)))
	require.NoError(t, err)
	return string(quoted)
}

// drawReceipt makes up to four edits to a stored receipt. Taking a value from another one reaches
// the rules by which one field decides the shape of others.
func drawReceipt(t *testing.T, r *rand.Rand, stored [][]byte, damage []gatetest.Edit) string {
	data := drawOne(r, stored...)
	for range 1 + r.Intn(2)*r.Intn(4) {
		edit := gatetest.Edit{Path: drawOne(r, gatetest.Paths(data)...)}
		at := strings.ReplaceAll(edit.Path, "/", ".")
		switch r.Intn(5) {
		case 0:
			edit.JSON = drawOne(r, damage...).JSON
		case 1:
			edit.Path, edit.JSON = edit.Path+"Too", "0"
		case 2:
			edit.JSON = gjson.GetBytes(drawOne(r, stored...), at).Raw
		default:
			edit.JSON = nudged(t, r, gjson.GetBytes(data, at))
		}
		data = gatetest.Apply(t, data, edit)
	}
	return string(data)
}

func TestParserAgreesWithTheSchemasOnGeneratedReceipts(t *testing.T) {
	var stored [][]byte
	for _, name := range []string{"surety-committed", "surety-source", "surety-refused", "surety-worktree", "handoff-committed", "handoff-source"} {
		stored = append(stored, gatetest.Read(t, name+"/result.json"))
	}
	damage := slices.Collect(gatetest.Damage(stored[0]))
	own, handoff := gatetest.Schema(t, "receipt.v1.json"), gatetest.Schema(t, "handoff-receipt.v1.json")
	accepted := map[bool]int{}
	seeds.Check(t, prop.ForAll(func(text string) string {
		r, found := receipt.Decode([]byte(text))
		asOwn, asHandoff := own([]byte(text)), handoff([]byte(text))
		accepted[r != nil]++
		if (r != nil) != (asOwn == nil || asHandoff == nil) {
			return fmt.Sprintf("the parser says %v, and the schemas\n%v\n%v", found, asOwn, asHandoff)
		}
		return ""
	}, func(p *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(drawReceipt(t, p.Rng, stored, damage), gopter.NoShrinker)
	}), seeds.Cases(3000), seeds.Oracle("the JSON Schemas in docs/schemas"))
	assert.Greater(t, min(accepted[true], accepted[false]), 300)
}
