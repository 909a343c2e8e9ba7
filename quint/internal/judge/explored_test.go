package judge

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/quint/internal/confirm"
	"github.com/surety/surety/quint/itf"
)

func path(t *testing.T, digits string) *itf.Trace {
	t.Helper()
	trace, err := Read(sampled(false, digits).Traces[0], "init")
	require.NoError(t, err)
	return trace
}

func TestTheExplorerDecidesAndQuintChecksIt(t *testing.T) {
	agree, differ := examine(sampled(false, "01", "01"), "small"), examine(sampled(false, "01", "02"), "small")
	violated, lost := examine(sampled(true, "0123"), "small"), Failed(errors.New("timed out"))
	none, found, large := Search{Exhausted: true}, Search{Path: path(t, "0123")}, errors.New("too large")
	for name, test := range map[string]struct {
		search             Search
		samples            Survey
		invariant, witness string
	}{
		"no such state":         {none, agree, "pass", "fail: two is true in no reachable"},
		"found":                 {found, agree, "fail: small is violated after 3", "pass"},
		"no search":             {Search{}, agree, "inconclusive", "inconclusive"},
		"no samples":            {none, Survey{}, "inconclusive", "inconclusive"},
		"lost samples":          {none, lost, "inconclusive: timed out", "inconclusive: timed out"},
		"found, lost samples":   {found, lost, "fail", "inconclusive: timed out"},
		"disagreement":          {none, Merge([]Survey{lost, differ}), "fail: .*disagree", "fail: .*disagree"},
		"too large":             {Search{Err: large}, agree, "inconclusive: too large", "inconclusive: too large"},
		"too large, found":      {Search{Err: large, Path: found.Path}, agree, "fail", "inconclusive: too large"},
		"too large, one sample": {Search{Err: large}, violated, "fail: small is violated", "inconclusive"},
		"sampled":               {Search{Err: large, Sample: true}, agree, "pass", "fail: two is true in no state of 2"},
		"sampled disagreement":  {Search{Err: large, Sample: true}, differ, "fail: .*disagree", "fail: .*disagree"},
	} {
		t.Run(name, func(t *testing.T) {
			says(t, test.invariant, Invariant("small", test.search, nil, test.samples))
			says(t, test.witness, Witness("two", test.search, test.samples))
		})
	}
	says(t, "inconclusive: .*but killed", Invariant("small", found, errors.New("killed"), agree))
	says(t, "inconclusive", ExploredDefect(counter{}, "step", config.Defect{Step: "leap", Breaks: "small"}, Search{}))
}

func TestOnlyTheSamePathAndAViolationConfirm(t *testing.T) {
	followed := func(digits string, violation bool) error {
		return Confirm(path(t, "013"), "init", confirm.Followed{Trace: sampled(false, digits).Traces[0], Violation: violation})
	}
	assert.NoError(t, followed("013", true))
	assert.ErrorIs(t, followed("013", false), errDisagree)
	assert.ErrorIs(t, followed("01", true), errDisagree)
	assert.ErrorIs(t, followed("023", true), errDisagree)
	assert.Error(t, followed("", true))
}
