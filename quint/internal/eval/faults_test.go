package eval_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval"
)

// In each definition, @ marks where the error must be placed, and NAME stands for its name.
var faults = []struct{ definition, message string }{
	{"val NAME = 1 + (@7 / (x - x)) > 0", "division by zero"},
	{"val NAME = 1 + (@7 % x) > 0", "division by zero"},
	{"val NAME = 1 + (@x ^ x) > 0", "0^0 is undefined"},
	{"val NAME = 1 + (@2 ^ (x - 1)) > 0", "negative exponent"},
	{"val NAME = 0 < @2 ^ 4096", "overflow"},
	{"val NAME = 0 < @2 ^ 18446744073709551616", "overflow"},
	{"val NAME = 0 < @2 ^ 4095 + 2 ^ 4095", "overflow"},
	{"val NAME = 0 < range(0, 20).foldl(2, (a, _) => @a * a)", "overflow"},
	{"val NAME = 0 < @" + strings.Repeat("9", 1300), "overflow"},
	{"val NAME = [] == @range(2 ^ 53, 2 ^ 53 + 2)", "overflow"},
	{"val NAME = 0 == @[1, 2][2]", "index 2 is out of bounds for length 2"},
	{"val NAME = 0 == @[1, 2][2 ^ 64]", "out of bounds"},
	{"val NAME = [] == @[1].replaceAt(-1, 0)", "out of bounds"},
	{"val NAME = [] == @[1].slice(0, 2)", "out of bounds"},
	{"val NAME = 0 == @[].head()", "head of an empty list"},
	{"val NAME = [1] == @[].tail()", "tail of an empty list"},
	{`val NAME = 0 == @Map("a" -> 1).get("b")`, `the map has no key "b"`},
	{"val NAME = Map() == @Map(1 -> 1).set(2, 2)", "the map has no key 2"},
	{"val NAME = Map() == @Map(1 -> 1).setBy(2, a => a)", "the map has no key 2"},
	{"val NAME = Map() == @Set((1, 1), (1, 2)).setToMap()", "one key two values"},
	{"val NAME = 0 == @Set(1, 2).getOnlyElement()", "a set of 2 elements"},
	{"val NAME = true and @assert(x > 0)", "assertion failed"},
	{"val NAME = 0.to(1).exists(a => a == 0 or 0 < @1 / (a - 1))", "division by zero"},
	{"val NAME = [] == @Set(1, 2).fold([], (l, a) => l.append(a))", "depends on the order"},
	{"val NAME = true and @Nat.forall(a => a >= 0)", "too large to enumerate"},
	{"val NAME = true and @1.to(21).powerset().exists(s => true)", "too large to enumerate"},
	{"val NAME = [] == @range(0, 2 ^ 40)", "too large to enumerate"},
	{"val NAME = Set() == @Bool.allListsUpTo(2 ^ 40)", "too large to enumerate"},
	{"val NAME = 0 == @Nat.size()", "an infinite set has no size"},
	{"val NAME = true and @Nat.isFinite()", "infinite set"},
	{"val NAME = Set() == Set(1).map({ @val b = 1; (a => a + b) })", "an operator that is computed"},

	{"val NAME = 0 == @Set(1).chooseSome()", "the operator chooseSome"},
	{"val NAME = Set() == @Set(1).allLists()", "the operator allLists"},
	{"temporal NAME = @always(x == 0)", "the operator always"},
	{"temporal NAME = @eventually(x == 0)", "the operator eventually"},
	{"temporal NAME = 0 == @next(x)", "the operator next"},
	{"temporal NAME = @(x == 0).leadsTo(x == 1)", "the operator leadsTo"},
	{"temporal NAME = @enabled(init)", "the operator enabled"},
	{"temporal NAME = @init.orKeep(x)", "the operator orKeep"},
	{"temporal NAME = @init.mustChange(x)", "the operator mustChange"},
	{"temporal NAME = @init.weakFair(x)", "the operator weakFair"},
	{"temporal NAME = @init.strongFair(x)", "the operator strongFair"},
	{"action NAME = (@all { x > 0, init }).then(init)", "then cannot go on"},
	{"action NAME = 2.reps(i => @all { i == 0, init })", "reps cannot go on"},
	{"action NAME = (@all { x > 0, init }).expect(true)", "expect cannot go on"},
	{"action NAME = init.expect(@x == 1)", "the condition of expect is false"},
	{"action NAME = @20000.reps(_ => init)", "more than 10000 states"},
	{"action NAME = any { init, @init.then(all { x > 0, init }) }", "disabled after it has moved on"},
	{"action NAME = { val old = @x + 1  init.then(all { x' = old, s' = s }) }", "old reads the state"},
	{"action NAME = { nondet a = @apalache::generate(1) x' = a }", "the operator apalache::generate"},

	{"action NAME = { nondet a = @Int.oneOf() all { x' = a, s' = s } }", "too large to enumerate"},
	{"action NAME = all { x' = x, @s' = Nat }", "too large to enumerate"},
	{"action NAME = any { init, all { x' = @1 / x, s' = s } }", "division by zero"},
	{"action NAME = all { init, @late' = 1 }", "the init action does not assign the variable late"},
	{"action NAME = (@x' = 1).fail()", "an action that is used as a value"},
	{"action @NAME = x' = 1", "the variable s is not assigned"},
}

func TestFaultsAreErrorsWithPositions(t *testing.T) {
	t.Parallel()
	lines := []string{"module m { var x: int  var s: Set[int]  var late: int  action init = all { x' = 0, s' = Set() }"}
	for i, f := range faults {
		lines = append(lines, strings.Replace(f.definition, "NAME", fmt.Sprint("d", i), 1))
	}
	p := loadWithPositions(t, strings.ReplaceAll(strings.Join(lines, "\n"), "@", "")+"\n}", eval.Options{})
	initial, err := p.Initial()
	require.NoError(t, err)

	for i, f := range faults {
		if name := fmt.Sprint("d", i); strings.HasPrefix(f.definition, "action") {
			_, err = p.Successors(name, initial[0].Next)
		} else {
			_, err = p.Holds(name, initial[0].Next)
		}
		var fault *eval.Error
		if assert.ErrorAs(t, err, &fault, f.definition) {
			assert.Contains(t, fault.Message, f.message, f.definition)
			assert.Equal(t, fmt.Sprintf("m.qnt:%d:%d", i+2, strings.Index(lines[i+1], "@")+1),
				fmt.Sprintf("%s:%d:%d", filepath.Base(fault.File), fault.Line, fault.Column), f.definition)
		}
	}

	// A fault leaves nothing behind in the machine.
	again, err := p.Initial()
	require.NoError(t, err)
	assert.Equal(t, initial, again)
}

func TestWhatCannotBeLoaded(t *testing.T) {
	t.Parallel()
	checked := ask(t, read(t, "testdata/shapes.qnt"), "typecheck").Report
	for want, test := range map[string]struct {
		checked []byte
		opts    eval.Options
	}{
		"reading the typechecked model":   {checked[:len(checked)/2], eval.Options{Main: "shapes"}},
		"does not typecheck":              {[]byte(`{"stage":"typechecking","errors":[{}]}`), eval.Options{}},
		`not of the stage "parsing"`:      {[]byte(`{"stage":"parsing"}`), eval.Options{}},
		"malformed declaration":           {[]byte(`{"stage":"typechecking","modules":[{"declarations":[{"kind":"def"}]}]}`), eval.Options{}},
		"choose the main module from":     {checked, eval.Options{}},
		`no definition "start"`:           {checked, eval.Options{Main: "shapes", Init: "start"}},
		"finish is not an action without": {checked, eval.Options{Main: "shapes", Init: "finish"}},
	} {
		_, err := eval.Load(test.checked, test.opts)
		assert.ErrorContains(t, err, want)
	}

	_, err := load(t, read(t, "testdata/shapes.qnt"), eval.Options{Main: "shapes", Init: "work"}).Initial()
	assert.ErrorContains(t, err, "job is read before it has a value")
	_, err = load(t, read(t, "testdata/shapes.qnt"), eval.Options{Main: "counter"}).Holds("bounded", eval.State{"n": value.Int(0)})
	assert.ErrorContains(t, err, "the constant LIMIT has no value")
}
