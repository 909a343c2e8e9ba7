package itf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// holding is a trace of one state, in which x has the value with this encoding.
func holding(encoded string) string {
	return `{"vars":["x"],"states":[{"#meta":{"index":0},"x":` + encoded + `}]}`
}

// stepping is a trace with Quint's bookkeeping, whose second state has this action and these picks.
func stepping(action, picks string) string {
	return `{"vars":["mbt::actionTaken","mbt::nondetPicks"],"states":[
		{"#meta":{"index":0},"mbt::actionTaken":"init","mbt::nondetPicks":{}},
		{"#meta":{"index":1},"mbt::actionTaken":` + action + `,"mbt::nondetPicks":` + picks + `}]}`
}

func readText(text string) (*Trace, error) { return Read(strings.NewReader(text)) }

func decoded[T any](t *testing.T, v Value) T {
	t.Helper()
	var target T
	require.NoError(t, v.Decode(&target))
	return target
}

func TestReadsWhatQuintWrote(t *testing.T) {
	trace, err := ReadFile("testdata/quint.itf.json")
	require.NoError(t, err)
	assert.Equal(t, []string{"big", "grid", "flags", "cell", "phases", "quorums"}, trace.Vars)
	require.Len(t, trace.States, 2)
	first, second := trace.States[0], trace.States[1]
	assert.Equal(t, "init", first.Action)
	assert.Empty(t, first.Picks, "a pick that is None was not made")
	assert.Equal(t, "hold", second.Action)
	assert.Equal(t, 7, decoded[int](t, second.Picks["n"]))

	type tagged struct {
		Tag   string
		Value int
	}
	type quorum struct {
		Key   []string
		Value int
	}
	assert.Zero(t, new(big.Int).Lsh(big.NewInt(1), 100).Cmp(decoded[*big.Int](t, first.Vars["big"])))
	assert.Zero(t, new(big.Int).Lsh(big.NewInt(-1), 100).Cmp(decoded[*big.Int](t, second.Vars["big"])))
	require.ErrorContains(t, first.Vars["big"].Decode(new(int64)), "out of range for int64")
	assert.Equal(t, map[[2]int]bool{{0, -1}: true}, decoded[map[[2]int]bool](t, first.Vars["grid"]))
	assert.Equal(t, map[bool]string{true: "", false: "no"}, decoded[map[bool]string](t, first.Vars["flags"]))
	assert.Equal(t, tagged{"t", 1}, decoded[tagged](t, first.Vars["cell"]))
	assert.Equal(t, []tagged{{"Idle", 0}, {"Holding", 7}}, decoded[[]tagged](t, second.Vars["phases"]))
	assert.Equal(t, []quorum{{[]string{}, 0}, {[]string{"a", "b"}, 2}}, decoded[[]quorum](t, first.Vars["quorums"]))
}

func TestReadsApalachesForms(t *testing.T) {
	trace, err := readText(`{"#meta":{"varTypes":{"x":"Int"},"n":[1.5,null]},"params":["N"],"vars":["x","p"],"states":[
		{"#meta":{"index":0},"N":3,"x":-36893488147419103232,"p":{"tag":"Idle","value":{"tag":"UNIT"}}}]}`)
	require.NoError(t, err)
	assert.Equal(t, []string{"N", "x", "p"}, trace.Vars)
	assert.Equal(t, "map[N:3 p:Idle x:-36893488147419103232]", fmt.Sprint(trace.States[0].Vars))
	assert.Empty(t, trace.States[0].Action)
}

var malformed = []struct{ text, cause string }{
	{``, "unexpected EOF"},
	{`[]`, "expected an object, found an array"},
	{"\ufeff" + holding(`1`), "invalid character"},
	{holding(`1`) + `{}`, "more follows the trace"},
	{`{"vars":[]}`, `needs "vars" and "states"`},
	{`{"params":[],"states":[{"#meta":{"index":0}}]}`, `needs "vars" and "states"`},
	{`{"vars":[],"states":[],"loop":0}`, `unknown member "loop"`},
	{`{"vars":[],"vars":[],"states":[]}`, "duplicate object member"},
	{`{"vars":[1],"states":[]}`, "expected a string, found a number"},
	{`{"vars":["x","x"],"states":[]}`, `"x" is declared twice`},
	{`{"vars":["#meta"],"states":[]}`, "cannot name a variable"},
	{`{"vars":[],"states":[{}]}`, "state 0 has no index"},
	{`{"vars":[],"states":[{"#meta":{"index":1}}]}`, "state 0 has the index 1"},
	{`{"vars":[],"states":[{"#meta":{"index":0.0}}]}`, "state 0 has the index 0.0"},
	{`{"vars":[],"states":[{"#meta":{"index":0}},{"#meta":{"index":0}}]}`, "state 1 has the index 0"},
	{`{"vars":[],"states":[{"#meta":{"index":0,"note":""}}]}`, `unknown member "note"`},
	{`{"vars":["x"],"states":[{"#meta":{"index":0}}]}`, `state 0: the variable "x" is not assigned`},
	{holding(`1,"y":2`), `state 0: the variable "y" is not declared`},
	{holding(`1,"x":1`), "duplicate object member"},
	{holding(`{"a":1,"\u0061":1}`), "duplicate object member"},
	{holding(`null`), `at "/states/0/x", byte 53: expected a value, found null`},
	{holding("\"\xff\""), "invalid UTF-8"},
	{holding(`"\ud800"`), "surrogate"},
	{holding(`1.0`), "not a canonical integer"},
	{holding(`1e3`), "not a canonical integer"},
	{holding(`-0`), "not a canonical integer"},
	{holding(`{"#bigint":"007"}`), "not a canonical integer"},
	{holding(`{"#bigint":"\u0031"}`), "not a canonical integer"},
	{holding(`{"#bigint":1}`), "expected a string"},
	{holding(`{"#bigint":"1","a":1}`), `extra member "a"`},
	{holding(`{"a":1,"#set":[]}`), `extra member "#set"`},
	{holding(`{"#tup":{}}`), "expected an array"},
	{holding(`{"#set":[1,{"#bigint":"1"}]}`), "duplicate member in a set"},
	{holding(`{"#set":[{"#set":[1,2]},{"#set":[2,1]}]}`), "duplicate member in a set"},
	{holding(`{"#map":[[{"a":1,"b":2},1],[{"b":2,"a":1},2]]}`), "duplicate key in a map"},
	{holding(`{"#map":[[1]]}`), "must be [key, value]"},
	{holding(`{"#map":[[1,2,3]]}`), "must be [key, value]"},
	{holding(`{"#bag":[]}`), `unknown encoding "#bag"`},
	{holding(`{"#unserializable":"Int"}`), "could not write this value"},
	{`{"vars":["mbt::actionTaken"],"states":[]}`, "must be declared together"},
	{stepping(`1`, `{}`), "must be a string"},
	{stepping(`"a"`, `{"n":1}`), `the pick "n" is neither Some nor None`},
	{stepping(`"a"`, `{"n":{"tag":"None","value":1}}`), `the pick "n" is neither Some nor None`},
}

func TestMalformedTraces(t *testing.T) {
	for _, test := range malformed {
		trace, err := readText(test.text)
		require.ErrorIs(t, err, ErrMalformed, test.text)
		require.ErrorContains(t, err, test.cause, test.text)
		assert.Nil(t, trace)
	}
}

func TestEveryTruncationIsMalformed(t *testing.T) {
	whole, err := os.ReadFile("testdata/quint.itf.json")
	require.NoError(t, err)
	for n := range len(bytes.TrimSpace(whole)) {
		_, err := Read(bytes.NewReader(whole[:n]))
		require.ErrorIs(t, err, ErrMalformed, "cut at %d", n)
	}
}

func TestRefusalsThatAreNotFindings(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(`{"vars":`), iotest.ErrReader(errors.New("disk on fire")))
	for cause, from := range map[string]io.Reader{
		"the trace has no states":   strings.NewReader(`{"vars":["x"],"states":[]}`),
		"state 1 comes from init":   strings.NewReader(stepping(`"init"`, `{}`)),
		"disk on fire":              broken,
		"nesting limit of 256":      strings.NewReader(holding(strings.Repeat("[", 1_000_000))),
		"integer limit of 100000 d": strings.NewReader(holding(strings.Repeat("9", 100_001))),
	} {
		_, err := Read(from)
		require.ErrorContains(t, err, cause)
		require.NotErrorIs(t, err, ErrMalformed, cause)
	}
}

func TestEachLimitIsExact(t *testing.T) {
	for _, test := range []struct {
		name, text string
		limit      func(*limits) *int
		needs      int
	}{
		{"trace size", holding(`1`), func(l *limits) *int { return &l.bytes }, len(holding(`1`))},
		{"state", stepping(`"a"`, `{}`), func(l *limits) *int { return &l.states }, 2},
		{"variable", stepping(`"a"`, `{}`), func(l *limits) *int { return &l.variables }, 2},
		{"value", holding(`[1,{"#map":[[2,3]]}]`), func(l *limits) *int { return &l.values }, 5},
		{"nesting", `{"#meta":{"a":[[0]]},` + holding(`1`)[1:], func(l *limits) *int { return &l.nesting }, 3},
		{"string", holding(`"\u00e9éééé"`), func(l *limits) *int { return &l.stringBytes }, 10},
		{"string", holding(`{"0123456789":1}`), func(l *limits) *int { return &l.stringBytes }, 10},
		{"string", `{"#meta":{"a":"0123456789"},` + holding(`1`)[1:], func(l *limits) *int { return &l.stringBytes }, 10},
		{"integer", holding(`{"#bigint":"-123"}`), func(l *limits) *int { return &l.digits }, 3},
	} {
		l := defaultLimits
		*test.limit(&l) = test.needs
		_, err := read(strings.NewReader(test.text), l)
		require.NoError(t, err, test.text)
		file := func() *io.SectionReader {
			return io.NewSectionReader(strings.NewReader(test.text), 0, int64(len(test.text)))
		}
		require.NoError(t, l.admit(file()), test.text)
		*test.limit(&l)--
		require.ErrorContains(t, l.admit(file()), "over the "+test.name+" limit", test.text)
		_, err = read(strings.NewReader(test.text), l)
		require.ErrorContains(t, err, fmt.Sprintf("over the %s limit of %d ", test.name, test.needs-1), test.text)
		require.NotErrorIs(t, err, ErrMalformed)
	}
}

func TestCountingALargeFileKeepsNoValue(t *testing.T) {
	l := defaultLimits
	l.values = 200_000
	text := holding("[" + strings.Repeat("1,", l.values) + "1]")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.ErrorContains(t, l.admit(io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))), "over the value limit")
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(len(text)))
}

func TestUndeclaredVariablesCountAgainstTheLimit(t *testing.T) {
	l := defaultLimits
	l.variables = 1
	_, err := read(strings.NewReader(holding(`1,"y":2`)), l)
	require.ErrorContains(t, err, "over the variable limit")
}

func TestReadFileNamesTheFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "t.itf.json")
	_, err := ReadFile(file)
	require.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, os.WriteFile(file, []byte(`{`), 0o600))
	_, err = ReadFile(file)
	require.ErrorContains(t, err, file+": malformed trace")

	require.NoError(t, os.Truncate(file, 256<<20+1))
	_, err = ReadFile(file)
	require.EqualError(t, err, file+": over the trace size limit of 268435456 bytes")
}

func TestWriteRefusesWhatReadWould(t *testing.T) {
	for cause, trace := range map[string]Trace{
		"no states":                  {},
		"comes from init":            {States: []State{{}, {Action: "init"}}},
		`"x" is not assigned`:        {Vars: []string{"x"}, States: []State{{}}},
		"cannot name a variable":     {Vars: []string{""}, States: []State{{Vars: map[string]Value{"": none}}}},
		"zero Value has no encoding": {Vars: []string{"x"}, States: []State{{Vars: map[string]Value{"x": {}}}}},
	} {
		require.ErrorContains(t, trace.Write(io.Discard), cause)
	}
}
