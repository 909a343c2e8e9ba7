package value

import (
	"math"
	"math/big"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	phase struct {
		Tag   string
		Value int
	}
	point struct{ X, Y int }
	entry struct {
		Key   []int
		Value string
	}
	renamed struct {
		Kind    string `itf:"type"`
		Skipped int    `itf:"-"`
	}
)

func xy(x, y Value) Value { return Record(Field{"x", x}, Field{"y", y}) }

// mappings gives each value, its Go form, and other values that the Go form must not pass for.
var mappings = []struct {
	value  Value
	goForm any
	others []Value
}{
	{Bool(true), true, []Value{Bool(false)}},
	{Str(""), "", []Value{a}},
	{Int(-128), int8(-128), []Value{Int(128), BigInt(huge)}},
	{Int(0), 0, []Value{BigInt(huge)}},
	{BigInt(new(big.Int).SetUint64(math.MaxUint64)), uint64(math.MaxUint64), []Value{Int(-1), BigInt(huge)}},
	{BigInt(huge), huge, []Value{Int(0)}},
	{BigInt(huge), *huge, []Value{BigInt(new(big.Int).Neg(huge))}},
	{List(one, two), []int{1, 2}, []Value{List(two, one), List(one), List(one, two, two)}},
	{List(one, two), [2]int{1, 2}, []Value{List(one)}},
	{Tuple(one, two), point{1, 2}, []Value{Tuple(one, one), Tuple(two, two)}},
	{Set(one, two), []int{1, 2}, []Value{Set(one), Set(one, Int(3))}},
	{Set(a), map[string]bool{"a": true}, []Value{Set(), Set(b), Set(a, b)}},
	{Set(one), map[uint8]struct{}{1: {}}, []Value{Set(Int(257))}},
	{Map(Entry{a, Int(0)}), map[string]int{"a": 0}, []Value{Map(), Map(Entry{b, Int(0)}), Map(Entry{a, one})}},
	{Map(Entry{Tuple(one, two), a}), map[point]string{{1, 2}: "a"}, []Value{Map(Entry{Tuple(two, one), a})}},
	{Map(Entry{idle, a}), map[phase]string{{"Idle", 0}: "a"}, []Value{Map(Entry{Variant("Held", Int(0)), a})}},
	{Map(Entry{Set(one, two), a}), []entry{{[]int{1, 2}, "a"}}, []Value{Map(), Map(Entry{Set(one), a}), Map(Entry{Set(one, two), b})}},
	{xy(one, two), point{1, 2}, []Value{xy(two, two), xy(one, one)}},
	{Record(Field{"type", a}), renamed{Kind: "a"}, []Value{Record(Field{"type", b})}},
	{Variant("Held", one), phase{"Held", 1}, []Value{Variant("Held", two), Variant("Held", Tuple()), Variant("Named", a), idle}},
	{idle, phase{Tag: "Idle"}, []Value{none, Variant("Held", Int(0))}},
	{idle, "Idle", []Value{none}},
	{some(Int(0)), new(0), []Value{none, some(one)}},
	{none, (*int)(nil), []Value{some(Int(0))}},
	{some(none), new((*int)(nil)), []Value{none, some(some(one))}},
	{Set(one), Set(one), []Value{List(one)}},
	{List(one), []any{one}, []Value{List(a)}},
}

func TestDecodeAndDiffAgreeOnEachMapping(t *testing.T) {
	for _, m := range mappings {
		target := reflect.New(reflect.TypeOf(m.goForm))
		require.NoError(t, m.value.Decode(target.Interface()), "%s into %T", m.value, m.goForm)
		assert.Equal(t, m.goForm, target.Elem().Interface())

		found, err := Diff(m.value, reflect.ValueOf(m.goForm))
		require.NoError(t, err)
		assert.Empty(t, found, "%s against %#v", m.value, m.goForm)
		for _, other := range m.others {
			found, err := Diff(other, reflect.ValueOf(m.goForm))
			require.NoError(t, err)
			assert.NotEmpty(t, found, "%s against %#v", other, m.goForm)
		}
	}
}

func TestTypesOfAnotherShapeAreErrors(t *testing.T) {
	for _, test := range []struct {
		value  Value
		goForm any
		cause  string
	}{
		{one, "1", "string cannot hold the integer 1"},
		{one, 1.0, "float64 cannot hold the integer 1"},
		{Record(), big.Int{}, "big.Int cannot hold the record"},
		{Variant("Held", one), "Held", "string cannot hold the record Held(1)"},
		{Tuple(one), point{}, "cannot hold the tuple (1)"},
		{Set(a), map[string]int{}, "cannot hold the set"},
		{Record(Field{"x", one}), point{}, "the record has no field Y"},
		{xy(one, two), struct{ X int }{}, "no exported field for the record's field y"},
		{Record(Field{"X", one}, Field{"x", one}), struct{ X int }{}, "ambiguous"},
		{Map(Entry{one, one}), map[*big.Int]int{}, "does not compare by content"},
		{Map(Entry{a, List(xy(one, a))}), map[string][]point{"a": {{}}}, `at ["a"][0].y: int cannot hold the string "a"`},
		{Value{}, 0, "cannot hold the invalid value"},
	} {
		require.ErrorContains(t, test.value.Decode(reflect.New(reflect.TypeOf(test.goForm)).Interface()), test.cause)
		_, err := Diff(test.value, reflect.ValueOf(test.goForm))
		require.ErrorContains(t, err, test.cause)
	}
}

func TestDecodeReplacesAllOrNothing(t *testing.T) {
	target := map[string]uint8{"old": 1}
	require.EqualError(t, Map(Entry{a, one}, Entry{b, Int(256)}).Decode(&target), `at ["b"]: 256 is out of range for uint8`)
	assert.Equal(t, map[string]uint8{"old": 1}, target)
	require.NoError(t, Map(Entry{a, one}).Decode(&target))
	assert.Equal(t, map[string]uint8{"a": 1}, target)

	require.ErrorContains(t, Int(-1).Decode(new(uint)), "out of range")
	require.ErrorContains(t, List(one).Decode(new([2]int)), "a length of 1 is out of range")
	require.ErrorContains(t, Set(idle, Str("Idle")).Decode(new(map[string]bool)), "cannot tell the keys")
	require.ErrorContains(t, one.Decode(0), "needs a pointer")
}

func TestDiffNamesEachPlace(t *testing.T) {
	for _, test := range []struct {
		want  Value
		got   any
		found []Difference
	}{
		{List(), []int(nil), nil},
		{Set(one, two), []int{2, 1}, nil},
		{Set(a), map[string]bool{"a": true, "b": false}, nil},
		{Set(a), map[string]bool{"a": false}, []Difference{{"", `Set("a")`, "Set()"}}},
		{Set(one, two), []int{1, 1}, []Difference{{"", "Set(1, 2)", "Set(1, 1)"}}},
		{idle, phase{"Idle", 3}, []Difference{{"", "Idle", "Idle(3)"}}},
		{some(one), (*int)(nil), []Difference{{"", "Some(1)", "None"}}},
		{List(xy(one, two), xy(one, two)), []point{{0, 2}, {1, 0}}, []Difference{{"[0].x", "1", "0"}, {"[1].y", "2", "0"}}},
		{
			Map(Entry{a, idle}, Entry{b, idle}), map[string]string{"a": "Busy", "c": "Idle"},
			[]Difference{{`["a"]`, "Idle", "Busy"}, {`["b"]`, "Idle", Absent}, {`["c"]`, Absent, "Idle"}},
		},
	} {
		found, err := Diff(test.want, reflect.ValueOf(test.got))
		require.NoError(t, err)
		assert.Equal(t, test.found, found)
	}
}

func TestDiffEndsOnGoDataWithACycle(t *testing.T) {
	type loop []loop
	got := make(loop, 1)
	got[0] = got
	found, err := Diff(List(), reflect.ValueOf(got))
	require.NoError(t, err)
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Got, "…")
}
