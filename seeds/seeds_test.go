package seeds

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

var always = prop.ForAll(func(int) bool { return true }, gen.Int())

// recording holds, and notes each case as SIZE/NUMBER.
func recording(seen *[]string) gopter.Prop {
	return prop.ForAll(func(s string) bool { *seen = append(*seen, s); return true }, func(p *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(fmt.Sprintf("%d/%d", p.MaxSize, p.Rng.Intn(1e6)), gopter.NoShrinker)
	})
}

func checking(property gopter.Prop, options ...Option) func(testing.TB) {
	return func(t testing.TB) { Check(t, property, options...) }
}

func TestCasesDependOnTheIdentityAndTheSeedAlone(t *testing.T) {
	plainRun(t)
	cases := func(name string) (seen []string) {
		probeNamed(t, name, checking(recording(&seen), Cases(3), MaxSize(9))).report()
		return seen
	}
	first := cases("TestIt")
	assert.Equal(t, []string{"3/708696", "6/951434", "9/114121"}, first)
	assert.NotEqual(t, first, cases("TestOther"))
	assert.Equal(t, first, cases("TestIt"))
	t.Setenv(propreport.EnvRuns, "4")
	require.Len(t, cases("TestIt"), 12)
	assert.Equal(t, first, cases("TestIt")[:3])
	t.Setenv(replayreport.EnvSeed, "night")
	assert.NotEqual(t, first, cases("TestIt")[:3])
}

func TestTheReportCountsOnlyCasesThatRan(t *testing.T) {
	plainRun(t)
	t.Setenv(propreport.EnvRuns, "2")
	ran, discarded := 0, 0
	even := gen.IntRange(0, 9).SuchThat(func(n int) bool { discarded += n % 2; return n%2 == 0 })
	report := probed(t, checking(prop.ForAll(func(int) bool { ran++; return true }, even), Oracle("bc"))).report()
	assert.Equal(t, result.Property{
		Test: "TestIt", Sort: result.SortProperty, Oracle: "bc", Seed: "1", Multiplier: 2, MaxSize: 100, Cases: 200, Distinct: 5, Discarded: discarded,
	}, report)
	assert.Equal(t, 200, ran)
	assert.Positive(t, discarded)
}

func TestAPropertyThatCouldNotFailIsRefused(t *testing.T) {
	plainRun(t)
	never := gen.Int().SuchThat(func(int) bool { return false })
	giving := func(r *gopter.PropResult) gopter.Prop {
		return func(*gopter.GenParameters) *gopter.PropResult { return r }
	}
	for _, test := range []struct {
		run  func(testing.TB)
		says string
	}{
		{checking(always, Cases(0)), "Cases(0) would run nothing"},
		{checking(always, MaxSize(0)), "MaxSize(0) must be"},
		{checking(always, Oracle(" ")), "Oracle takes a name"},
		{checking(prop.ForAll(func(int) bool { return false }, never)), "only 0 of 100 ran"},
		{checking(prop.ForAll(func(int) bool { return true }, gen.IntRange(0, 19).SuchThat(func(n int) bool { return n < 2 }))), "cases were discarded"},
		{checking(prop.ForAll(func(int) bool { return false }, gen.Fail(reflect.TypeFor[int]()))), "only 0 of 100 ran"},
		{checking(prop.ForAll(func() bool { return true })), "the same input"},
		{checking(prop.ForAll(func(int) bool { return true }, gen.Const(1))), "the same input"},
		{checking(prop.ForAll(func(xs []int) bool { return len(xs) == 0 }, gen.SliceOf(never))), "the same input"},
		{checking(prop.ForAll(func(int) *gopter.PropResult { return &gopter.PropResult{} }, gen.Int())), "nil, empty or PropProof"},
		{checking(giving(nil)), "nil, empty or PropProof"},
		{checking(nil), "nil pointer"},
		{checking(prop.ForAll(func(int) {}, gen.Int())), "output"},
	} {
		probed(t, test.run).requireFailure(test.says)
	}
	probeNamed(t, "TestIt/same#01", checking(always)).requireFailure("empty or repeated")
	twice := probed(t, func(t testing.TB) { Check(t, always); Check(t, always) })
	assert.Contains(t, twice.output, "a test runs one property")
}

func TestAFailureIsShrunkAndItsCommandRepeatsIt(t *testing.T) {
	plainRun(t)
	small := prop.ForAll(func(n int) string {
		return map[bool]string{true: "too \x1blarge"}[n >= 990]
	}, gen.IntRange(0, 1000).WithLabel("n"))
	failed := probeNamed(t, "TestIt/a.b", checking(small, Cases(1000)))
	failed.requireFailure(`too \x1blarge`, "input 1 n:\n  990\n", `-run '^TestIt$/^a\.b$'`, `"property": "./seeds:TestIt/a.b"`, "seeds/corpus.json")
	assert.Contains(t, failed.attrs[propreport.KeyFailure][0], " go test -C ./seeds -count=1 ")

	t.Setenv(replayreport.EnvSeed, "another")
	probed(t, checking(small, Cases(2))).report()
	t.Setenv(propreport.EnvCase, failed.failingCase())
	probed(t, checking(small, Cases(2))).requireFailure("  990\n")
	assert.Equal(t, 100, probed(t, checking(always)).report().Cases, "an asked case replaces no other")
	for _, text := range []string{"7", "7:0", "0:7", "7:7x", "+7:7", "7:1000001"} {
		t.Setenv(propreport.EnvCase, text)
		probed(t, checking(always)).requireFailure("not SEED:SIZE")
	}
}

func TestAFailuresCommandKeepsTheSeedAndTheMultiplier(t *testing.T) {
	plainRun(t)
	command := func() string {
		return probed(t, checking(prop.ForAll(func(int) bool { return false }, gen.Int()))).attrs[propreport.KeyFailure][0]
	}
	assert.Regexp(t, `^SURETY_CASE=\S+ go test `, command())
	t.Setenv(replayreport.EnvSeed, "a night")
	t.Setenv(propreport.EnvRuns, "5")
	assert.Regexp(t, `^SURETY_CASE=\S+ SURETY_SEED='a night' SURETY_PROPERTY_RUNS=5 go test `, command())
}

func TestAFailureThatShrinksToADiscardStillFails(t *testing.T) {
	plainRun(t)
	probed(t, checking(prop.ForAll(func(n int) *gopter.PropResult {
		if n == 0 {
			return &gopter.PropResult{Status: gopter.PropUndecided}
		}
		return gopter.NewPropResult(n < 900, "large")
	}, gen.IntRange(0, 1000)))).requireFailure("does not hold", "large")
}

func TestAGeneratorWithoutAShrinkerIsShrunkBySize(t *testing.T) {
	plainRun(t)
	t.Setenv(propreport.EnvCase, "5:100")
	text := gopter.Gen(func(p *gopter.GenParameters) *gopter.GenResult { return gen.Const(p.MaxSize)(p) }).
		Map(func(n int) string { return strings.Repeat("x", n) })
	failed := probed(t, checking(prop.ForAll(func(s string) bool { return len(s) < 3 }, text)))
	failed.requireFailure("  xxx\n", "A Map to another type")
	assert.Equal(t, "5:3", failed.failingCase())
}

func TestEveryWayToFailGivesTheCommand(t *testing.T) {
	plainRun(t)
	calls := 0
	for says, holds := range map[string]func(testing.TB) bool{
		"boom":                   func(testing.TB) bool { panic("boom") },
		"did not fail again":     func(testing.TB) bool { calls++; return calls != 7 },
		"failed the test itself": func(t testing.TB) bool { t.Error("wrong"); return true },
		"is shrunk and shown":    func(t testing.TB) bool { t.FailNow(); return true },
	} {
		probed(t, func(t testing.TB) {
			Check(t, prop.ForAllNoShrink(func(int) bool { return holds(t) }, gen.Int()))
		}).requireFailure(says, "SURETY_CASE=")
	}
}

func TestTheMultiplierIsACanonicalIntegerFrom1To100(t *testing.T) {
	for _, text := range []string{"", "0", "101", "-1", "+2", "02", " 2", "2\n", "2.0", "1e1", "0x2", "1_0", "٢"} {
		t.Setenv(propreport.EnvRuns, text)
		probed(t, checking(always)).requireFailure("from 1 to 100")
		probed(t, func(t testing.TB) { Count(t, 1) }).requireFailure("from 1 to 100")
	}
	t.Setenv(propreport.EnvRuns, "100")
	assert.Equal(t, 300, Count(t, 3))
	assert.Equal(t, 100*time.Second, Duration(t, time.Second))
	probed(t, func(t testing.TB) { Count(t, 0) }).requireFailure("above zero")
	probed(t, func(t testing.TB) { Duration(t, math.MaxInt64/2) }).requireFailure("overflow")
}

func TestSeedIsTheTestsOwn(t *testing.T) {
	plainRun(t)
	seedOf := func(name string) (seed int64) {
		probeNamed(t, name, func(t testing.TB) { seed = Seed(t) })
		return seed
	}
	first := seedOf("TestIt")
	assert.Equal(t, first, seedOf("TestIt"))
	assert.NotEqual(t, first, seedOf("TestOther"))
	t.Setenv(replayreport.EnvSeed, "night")
	assert.NotEqual(t, first, seedOf("TestIt"))
}
