package judge

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/itf"
)

// counter starts at 0. Its step adds 1, and its defect, leap, may also add 2.
type counter struct{}

func x(s itf.State) int64 {
	n, _ := value.AsInt64(s.Vars["x"])
	return n
}

func (counter) Starts(s itf.State) (bool, error) { return x(s) == 0, nil }

func (counter) Allows(step string, from, to itf.State) (bool, error) {
	return x(to) == x(from)+1 || step == "leap" && x(to) == x(from)+2, nil
}

func (c counter) Leads(step string, from, to itf.State) (bool, error) {
	return c.Allows(step, from, to)
}

func (counter) Takes(string, itf.State, itf.State) bool { return true }

func (counter) Holds(name string, s itf.State) (bool, error) {
	if name == "partial" && x(s) == 3 {
		return false, errors.New("division by zero")
	}
	return map[string]bool{"small": x(s) < 3, "always": true, "partial": true, "two": x(s) == 2}[name], nil
}

// sampled makes a batch. Each path lists values of x, a digit a state.
func sampled(violation bool, paths ...string) batch.Batch {
	b := batch.Batch{Violation: violation}
	for _, path := range paths {
		var states []string
		for i, digit := range path {
			states = append(states, fmt.Sprintf(`{"#meta":{"index":%d},"x":{"#bigint":"%c"}}`, i, digit))
		}
		b.Traces = append(b.Traces, fmt.Appendf(nil, `{"vars":["x"],"states":[%s]}`, strings.Join(states, ",")))
	}
	return b
}

func examine(b batch.Batch, invariants ...string) Survey {
	return Examine(counter{}, "init", batch.Request{Step: "step", Invariants: invariants, Keep: 2}, []string{"two"}, b)
}

func says(t *testing.T, want string, f Finding) {
	t.Helper()
	assert.Regexp(t, "^"+want, f.Outcome.String()+": "+f.Reason)
}

func TestInvariantAndWitness(t *testing.T) {
	for name, test := range map[string]struct {
		batch              batch.Batch
		invariant, witness string
	}{
		"holds":              {sampled(false, "012", "01"), "pass", "pass"},
		"not reached":        {sampled(false, "01", "0"), "pass", "fail: two is true in no state"},
		"violated":           {sampled(true, "01234"), "fail: small is violated after 3 steps", "pass"},
		"only the evaluator": {sampled(false, "0123", "01"), "fail: .*only the evaluator", "fail"},
		"only Quint":         {sampled(true, "012", "01"), "fail: .*only Quint", "fail"},
		"not a step":         {sampled(false, "012", "02"), "fail: .*step does not allow state 1", "fail"},
		"not from init":      {sampled(false, "12", "012"), "fail: .*init action does not allow", "fail"},
		"not a path":         {sampled(true, "013"), "fail: .*disagree", "fail"},
		"too few":            {sampled(false, "012"), "inconclusive: .*1 traces, not 2", "inconclusive"},
		"none":               {sampled(false), "inconclusive", "inconclusive"},
		"zero states":        {sampled(false, "012", ""), "inconclusive: .*not valid", "inconclusive"},
		"no step":            {sampled(false, "0", "0"), "inconclusive: no step", "inconclusive: no step"},
	} {
		t.Run(name, func(t *testing.T) {
			s := Merge([]Survey{examine(test.batch, "small")})
			says(t, test.invariant, s.Invariant("small"))
			says(t, test.witness, s.Witness("two"))
		})
	}
}

func TestNothingSeenPassesNothing(t *testing.T) {
	says(t, "inconclusive", Survey{}.Invariant("small"))
	says(t, "inconclusive", Merge(nil).Witness("two"))
}

func TestOneBadBatchSpoilsAPassButNotAViolation(t *testing.T) {
	lost := Failed(errors.New("timed out"))
	says(t, "inconclusive: timed out", Merge([]Survey{examine(sampled(false, "01", "012"), "small"), lost}).Invariant("small"))
	says(t, "fail", Merge([]Survey{lost, examine(sampled(true, "0123"), "small")}).Invariant("small"))
}

func TestOtherInvariants(t *testing.T) {
	s := examine(sampled(true, "0123"), "partial", "always", "small")
	says(t, "fail", s.Invariant("small"))
	says(t, "inconclusive: .*small is violated", s.Invariant("always"))
	says(t, "inconclusive: cannot evaluate partial", examine(sampled(false, "0123", "0"), "partial").Invariant("partial"))
}

func TestCounts(t *testing.T) {
	s := Merge([]Survey{examine(sampled(false, "012", "012")), examine(sampled(false, "012", "01"))})
	assert.Equal(t, map[string]int{"traces": 4, "distinct": 2, "steps": 7, "states": 3}, s.Counts())
}

func TestDefect(t *testing.T) {
	req := batch.Request{Step: "leap", Invariants: []string{"small"}, Samples: 9, Steps: 4, Keep: 1}
	for want, b := range map[string]batch.Batch{
		"pass: leap breaks small after 2 steps": sampled(true, "0134"),
		"fail: leap never broke small":          sampled(false, "02"),
		"fail: .*without the defect":            sampled(true, "0123"),
		"fail: .*only Quint":                    sampled(true, "02"),
		"fail: .*only the evaluator":            sampled(false, "013"),
		"fail: .*leap does not allow":           sampled(true, "03"),
		"fail: .*init action":                   sampled(true, "13"),
	} {
		says(t, want, Defect(counter{}, "init", "step", req, b))
	}
}

func TestTests(t *testing.T) {
	want := []string{"a", "b", "b"}
	report := func(passed ...string) cli.Report {
		return cli.Report{Stage: cli.StageTesting, Clean: true, Passed: passed}
	}
	assert.Equal(t, result.Pass, Tests(want, report("m::B::b", "a", "m::C::b")).Outcome)
	says(t, "inconclusive: .*did not run b", Tests(want, report("a", "m::B::b")))
	says(t, "inconclusive: .*did not run a", Tests(want, report("aa", "b", "m::b")))
	says(t, "inconclusive", Tests(nil, report()))
	says(t, "inconclusive", Tests(want, cli.Report{Stage: cli.StageTesting, Passed: want}))
	says(t, "inconclusive", Tests(want, cli.Report{Stage: cli.StageParsing, Clean: true, Passed: want}))
	says(t, "fail: .*failed: a", Tests(want, cli.Report{Stage: cli.StageTesting, Failed: want[:1], Passed: want[1:]}))
}

func TestAnInitOfAnyNameMayOnlyBeginATrace(t *testing.T) {
	state := `{"#meta":{"index":%d},"mbt::actionTaken":"start","mbt::nondetPicks":{},"x":true}`
	raw := fmt.Appendf(nil, `{"vars":["x","mbt::actionTaken","mbt::nondetPicks"],"states":[`+state+","+state+`]}`, 0, 1)
	for _, init := range []string{"start", "B::start"} {
		_, err := Read(raw, init)
		assert.ErrorContains(t, err, "only state 0 may")
	}
	_, err := Read(raw, "restart")
	assert.NoError(t, err)
}
