package value

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	one, two = Int(1), Int(2)
	a, b     = Str("a"), Str("b")
	huge     = new(big.Int).Lsh(big.NewInt(1), 100)
	none     = Variant("None", Tuple())
	idle     = Variant("Idle", Tuple())
)

func some(v Value) Value { return Variant("Some", v) }

func TestCompareIsATotalOrder(t *testing.T) {
	ascending := []Value{
		{}, Bool(false), Bool(true),
		BigInt(new(big.Int).Neg(huge)), Int(-1), two, Int(10), BigInt(huge),
		Str(""), a, b, List(), List(one), List(one, one), List(two), Tuple(), Tuple(one), Set(), Set(one), Set(two),
		Map(), Map(Entry{a, one}), Map(Entry{a, two}), Map(Entry{b, one}),
		Record(), Record(Field{"a", one}), Record(Field{"a", two}), Record(Field{"b", one}),
	}
	for i, x := range ascending {
		for j, y := range ascending {
			require.Equal(t, i < j, Compare(x, y) < 0, "%s and %s", x, y)
			require.Equal(t, i == j, Equal(x, y), "%s and %s", x, y)
		}
	}
}

func TestConstructorsAreCanonicalAndCopy(t *testing.T) {
	assert.Equal(t, Set(one, two), Set(two, one, two))
	assert.Equal(t, Map(Entry{a, two}, Entry{b, one}), Map(Entry{b, one}, Entry{a, one}, Entry{a, two}))
	assert.Equal(t, Variant("A", one), Record(Field{"value", one}, Field{"tag", Str("A")}))
	assert.Equal(t, one, BigInt(big.NewInt(1)))

	items, n := []Value{two, one}, new(big.Int).Set(huge)
	list, number := List(items...), BigInt(n)
	items[0] = a
	n.Neg(n)
	AsBigInt(number).SetInt64(0)
	assert.Equal(t, List(two, one), list)
	assert.Equal(t, BigInt(huge), number)
}

func TestTextIsQuintAndSafeToPrint(t *testing.T) {
	for want, v := range map[string]Value{
		`1267650600228229401496703205376`:  BigInt(huge),
		`"\x1b[2J\n\u202e"`:                Str("\x1b[2J\n\u202e"),
		`[(1, true), ()]`:                  List(Tuple(one, Bool(true)), Tuple()),
		`Map("a" -> Set(1, 2), "b" -> {})`: Map(Entry{b, Record()}, Entry{a, Set(two, one)}),
		`Some(Idle)`:                       some(idle),
		`{ tag: "t", value: 1 }`:           Variant("t", one),
		`{ "\a": 1 }`:                      Record(Field{"\a", one}),
	} {
		assert.Equal(t, want, v.String())
	}
	assert.Equal(t, `put(m = "a", n = 1)`, Call("put", map[string]Value{"n": one, "m": a}))
	assert.Equal(t, `"`+strings.Repeat("é", 99)+"…", Brief(Str(strings.Repeat("é", 500))))
}
