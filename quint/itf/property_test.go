package itf

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"math/rand"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/seeds"
)

func holds(t *testing.T, property gopter.Prop) {
	t.Helper()
	seeds.Check(t, property, seeds.Cases(500))
}

// genValue draws from few leaves, so that equal values are common.
func genValue(p *gopter.GenParameters) *gopter.GenResult {
	return gopter.NewGenResult(randomValue(p.Rng, 3), gopter.NoShrinker)
}

func randomValue(r *rand.Rand, depth int) Value {
	texts := []string{"", "a", "tag", "value", "é\n\"\\"}
	if depth == 0 || r.Intn(3) == 0 {
		return []Value{
			value.Bool(r.Intn(2) == 0), value.Int(r.Int63n(3) - 1), value.Str(texts[r.Intn(len(texts))]),
			value.BigInt(new(big.Int).Lsh(big.NewInt(r.Int63n(3)-1), 63)),
		}[r.Intn(4)]
	}
	var items []Value
	var entries []value.Entry
	var fields []value.Field
	for range r.Intn(4) {
		item := randomValue(r, depth-1)
		items = append(items, item)
		entries = append(entries, value.Entry{Key: randomValue(r, depth-1), Value: item})
		fields = append(fields, value.Field{Name: texts[r.Intn(len(texts))], Value: item})
	}
	return []Value{value.List(items...), value.Tuple(items...), value.Set(items...), value.Map(entries...), value.Record(fields...)}[r.Intn(5)]
}

// spell is a second writer, which takes every liberty of the format: any order, and both forms of an integer.
func spell(r *rand.Rand, v Value) string {
	var parts []string
	for _, item := range value.Items(v) {
		parts = append(parts, spell(r, item))
	}
	for _, e := range value.Entries(v) {
		parts = append(parts, "["+spell(r, e.Key)+","+spell(r, e.Value)+"]")
	}
	for _, f := range value.Fields(v) {
		parts = append(parts, strconv.Quote(f.Name)+":"+spell(r, f.Value))
	}
	kind := value.KindOf(v)
	if kind != value.KindList && kind != value.KindTuple {
		r.Shuffle(len(parts), reflect.Swapper(parts))
	}
	if form, ok := forms[kind]; ok {
		return fmt.Sprintf(form, strings.Join(parts, ", "))
	}
	if kind == value.KindInt && r.Intn(2) == 0 {
		return `{"#bigint":"` + v.String() + `"}`
	}
	return v.String()
}

var forms = map[value.Kind]string{
	value.KindList: `[%s]`, value.KindTuple: `{"#tup":[%s]}`, value.KindSet: `{"#set":[%s]}`,
	value.KindMap: `{"#map":[%s]}`, value.KindRecord: `{%s}`,
}

func TestEverySpellingReadsAsItsValue(t *testing.T) {
	holds(t, prop.ForAll(func(v Value, spelling int64) bool {
		r := rand.New(rand.NewSource(spelling))
		trace, err := readText(holding(spell(r, v)))
		return err == nil && reflect.DeepEqual(v, trace.States[0].Vars["x"])
	}, genValue, gen.Int64()))
}

func TestWrittenTracesReadBack(t *testing.T) {
	holds(t, prop.ForAll(func(x, y, pick Value, action string) bool {
		want := &Trace{Vars: []string{"m::x"}, States: []State{
			{Vars: map[string]Value{"m::x": x}},
			{Action: action, Picks: map[string]Value{"n": pick}, Vars: map[string]Value{"m::x": y}},
		}}
		var text bytes.Buffer
		err := want.Write(&text)
		got, readErr := Read(&text)
		return err == nil && readErr == nil && reflect.DeepEqual(want, got)
	}, genValue, genValue, genValue, gen.OneConstOf("", "add", "a\"b")))
}

func TestDuplicatesAreRefusedExactlyWhenValuesAreEqual(t *testing.T) {
	holds(t, prop.ForAll(func(a, b Value, repeat bool, form string, spelling int64) bool {
		r := rand.New(rand.NewSource(spelling))
		if repeat {
			b = a
		}
		_, err := readText(holding(fmt.Sprintf(form, spell(r, a), spell(r, b))))
		if reflect.DeepEqual(a, b) {
			return errors.Is(err, ErrMalformed) && strings.Contains(err.Error(), "duplicate")
		}
		return err == nil
	}, genValue, genValue, gen.Bool(), gen.OneConstOf(`{"#set":[%s,7,%s]}`, `{"#map":[[%s,1],[7,2],[%s,3]]}`), gen.Int64()))
}

func TestIntegersAreReadExactlyWhenCanonical(t *testing.T) {
	canonical := regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)
	holds(t, prop.ForAll(func(text string) bool {
		trace, err := readText(holding(`{"#bigint":"` + text + `"}`))
		if !canonical.MatchString(text) {
			return errors.Is(err, ErrMalformed)
		}
		return err == nil && trace.States[0].Vars["x"].String() == text
	}, gen.RegexMatch(`[-+ ]?[019]{0,2}([0-9]{18})?([._ex]1)?`)))
}

func TestEachContainerIsOneLevelOfNesting(t *testing.T) {
	containers := gen.OneConstOf(`[%s]`, `{"#tup":[%s]}`, `{"#set":[%s]}`, `{"#map":[[%s,0]]}`, `{"#map":[[0,%s]]}`, `{"f":%s}`)
	holds(t, prop.ForAll(func(wrappers []string, depth, limit int) bool {
		text := `{"#bigint":"1"}`
		for _, wrapper := range wrappers[:depth] {
			text = fmt.Sprintf(wrapper, text)
		}
		l := defaultLimits
		l.nesting = limit
		_, err := read(strings.NewReader(holding(text)), l)
		return (err == nil) == (depth < limit)
	}, gen.SliceOfN(6, containers), gen.IntRange(0, 6), gen.IntRange(1, 7)))
}

func TestStatesMustBeIndexedAndAssignTheDeclaredVariables(t *testing.T) {
	holds(t, prop.ForAll(func(declared, assigned, index int) bool {
		names := func(bits int, form string) (chosen []string) {
			for i, name := range []string{"a", "b"} {
				if bits>>i&1 == 1 {
					chosen = append(chosen, fmt.Sprintf(form, name))
				}
			}
			return chosen
		}
		state := func(bits, index int) string {
			return "{" + strings.Join(append(names(bits, `%q:0`), fmt.Sprintf(`"#meta":{"index":%d}`, index)), ",") + "}"
		}
		_, err := readText(fmt.Sprintf(`{"states":[%s,%s],"vars":[%s]}`,
			state(declared, 0), state(assigned, index), strings.Join(names(declared, "%q"), ",")))
		if declared == assigned && index == 1 {
			return err == nil
		}
		return errors.Is(err, ErrMalformed)
	}, gen.IntRange(0, 3), gen.IntRange(0, 3), gen.IntRange(0, 2)))
}

// FuzzRead wants an error or a trace, and that a trace is the same once written and read again.
func FuzzRead(f *testing.F) {
	sample, err := os.ReadFile("testdata/quint.itf.json")
	require.NoError(f, err)
	f.Add(sample)
	f.Add([]byte(holding(`{"tag":"A","value":{"tag":"UNIT"}}`)))
	f.Add([]byte(stepping(`"a"`, `{"n":{"tag":"Some","value":1}}`)))
	for _, test := range malformed {
		f.Add([]byte(test.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		trace, err := Read(bytes.NewReader(data))
		if err != nil {
			require.Nil(t, trace)
			return
		}
		var text bytes.Buffer
		require.NoError(t, trace.Write(&text))
		again, err := Read(&text)
		require.NoError(t, err)
		require.True(t, slices.Equal(trace.Vars, again.Vars))
		require.Equal(t, trace.States, again.States)
	})
}
