package eval_test

import (
	"bytes"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/eval"
)

var seed = flag.Uint64("seed", 1, "the seed of the generated expressions and actions")

// arbitrary matches the refusal of an expression for which the simulator has one of several answers.
var arbitrary = regexp.MustCompile("depends on the order of the set|gives one key two values")

type expression struct{ op, of, text string }

// compare evaluates each expression here and in Quint, in one call for all. Both must fail, or give
// the same value. It reports which had a value.
func compare(t *testing.T, exprs []expression) (valued []bool) {
	t.Helper()
	var model strings.Builder
	var types, variants []string
	for i, e := range exprs {
		if !slices.Contains(types, e.of) {
			types, variants = append(types, e.of), append(variants, fmt.Sprintf("Is%s(%s)", e.of, spell(e.of)))
		}
		fmt.Fprintf(&model, "  action e%d = all { n' = n, v' = Is%s(%s) }\n  run t%[1]d = init.then(e%[1]d)\n", i, e.of, e.text)
	}
	text := fmt.Sprintf("module m {%s  type V = Unset | %s\n  var v: V\n  action init = all { n' = 2, v' = Unset }\n%s}",
		prelude, strings.Join(variants, " | "), &model)

	quint := ask(t, text, "test", "--match=^t[0-9]+$", "--seed=1", "--max-samples=1", "--out-itf={test}.json")
	// This report holds all that a typecheck's does, which saves a call.
	p, err := eval.Load(bytes.Replace(quint.Report, []byte(`"stage":"testing"`), []byte(`"stage":"typechecking"`), 1), eval.Options{})
	require.NoError(t, err)
	initial, err := p.Initial()
	require.NoError(t, err)
	var report cli.Report
	require.NoError(t, json.Unmarshal(quint.Report, &report))
	require.Len(t, slices.Concat(report.Passed, report.Failed), len(exprs))

	valued = make([]bool, len(exprs))
	for i, e := range exprs {
		steps, err := p.Successors(fmt.Sprint("e", i), initial[0].Next)
		switch test := fmt.Sprint("t", i); {
		case slices.Contains(report.Failed, test):
			assert.Error(t, err, "Quint has no value for %s", e.text)
		case err != nil:
			assert.Regexp(t, arbitrary, err.Error(), "Quint has a value for %s", e.text)
		default:
			require.Len(t, steps, 1, e.text)
			want, got := quint.trace(t, test+".json")[1].Vars["v"], steps[0].Next["v"]
			valued[i] = assert.True(t, value.Equal(want, got), "%s\nQuint: %s\nhere:  %s", e.text, want, got)
		}
	}
	return valued
}

func TestGeneratedExpressionsAgreeWithQuint(t *testing.T) {
	t.Parallel()
	// Quint's typechecker takes more than linear time, so small models are quicker than one large.
	for depth := 1; depth <= 3; depth++ {
		t.Run(fmt.Sprint("depth", depth), func(t *testing.T) {
			t.Parallel()
			g := newGenerator(*seed<<8 + uint64(depth))
			var exprs []expression
			for _, r := range rules {
				r, _ = g.instantiate(r, "")
				exprs = append(exprs, expression{r.op, r.result, g.expand(r, depth, nil)})
			}
			valued := slices.DeleteFunc(compare(t, exprs), func(ok bool) bool { return !ok })
			assert.Greater(t, len(valued), len(exprs)/3, "too few expressions have a value")
			assert.Less(t, len(valued), len(exprs), "no expression fails")
		})
	}
}

// These are the cases that chance seldom finds. Each line has a type, and an expression with a value.
func TestCornersAgreeWithQuint(t *testing.T) {
	t.Parallel()
	var exprs []expression
	for line := range strings.Lines(read(t, "testdata/corners.txt")) {
		of, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		exprs = append(exprs, expression{of: of, text: text})
	}
	for i, ok := range compare(t, exprs) {
		assert.True(t, ok, exprs[i].text)
	}
}

func TestAnswersForWhichQuintIsNoGuide(t *testing.T) {
	t.Parallel()
	p := load(t, `module m {
		var x: int
		action init = x' = 1
		pure def both(a, f, g) = g(f(a))
		val reentered = both(x, a => both(a, b => b + 1, b => b * 10), a => a + 3) == 23
		val emptyInterval = 1.to(0).subseteq(5.to(6))
		val emptyProduct = tuples(Set(), Set(1)).subseteq(tuples(Set(1), Set(2)))
		val upwards = Set(3, 1, 2).fold([], (l, a) => l.append(a)) == [1, 2, 3]
	}`, eval.Options{AscendingFolds: true})
	for _, name := range []string{"reentered", "emptyInterval", "emptyProduct", "upwards"} {
		holds, err := p.Holds(name, eval.State{"x": value.Int(1)})
		require.NoError(t, err, name)
		assert.True(t, holds, name)
	}
}

func TestEveryOperatorOfQuintIsTested(t *testing.T) {
	t.Parallel()
	command, err := pins.Quint(t.Context())
	require.NoError(t, err)
	builtin := read(t, filepath.Join(filepath.Dir(command[1]), "builtin.qnt"))
	names := regexp.MustCompile(`(?m)^ *(?:pure val|pure def|action|temporal) ([\w:]*\w)`).FindAllStringSubmatch(builtin, -1)
	require.Greater(t, len(names), 70)

	tested := []string{"then", "reps", "expect", "assign", "oneOf"} // by every test of actions
	for _, r := range rules {
		tested = append(tested, r.op)
	}
	for _, f := range faults {
		if op, ok := strings.CutPrefix(f.message, "the operator "); ok {
			tested = append(tested, strings.Fields(op)[0])
		}
	}
	for _, name := range names {
		assert.Contains(t, tested, name[1])
	}
}
