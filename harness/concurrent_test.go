package harness

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

func TestAReplayIsSequentialUnlessItsOwnModelJudgedAHistory(t *testing.T) {
	m := config.Model{Name: "lease", Step: "step", Concurrent: config.Test{Package: ".", Name: "TestRace"}}
	replayed := result.Result{Outcome: result.Pass, Concurrency: result.Sequential, Counts: map[string]int{"paths": 9}}
	judged := func(change func(*replayreport.History)) gotest.Attr {
		h := replayreport.History{Model: "lease", Digest: "D", Step: "step", Calls: 5, Overlapping: 2}
		change(&h)
		return gotest.Attr{Key: replayreport.KeyHistory, Value: replayreport.Encode(h)}
	}
	failed := func(kind replayreport.Kind) gotest.Attr {
		return gotest.Attr{Key: replayreport.KeyFailure, Value: replayreport.Encode(replayreport.Failure{Model: "lease", Kind: kind, Message: "why"})}
	}
	ran := func(status gotest.Status, attrs ...gotest.Attr) *baseline {
		clean := new(baseline)
		clean.Run = gotest.Run{Status: status, Attrs: attrs}
		return clean
	}
	good, unknown := judged(func(*replayreport.History) {}), failed(replayreport.Inconclusive)

	r := historiesResult(replayed, m, "D", ran(gotest.Passed, good, good))
	assert.Equal(t, result.Pass, r.Outcome)
	assert.Equal(t, result.Concurrent, r.Concurrency)
	assert.Equal(t, map[string]int{"paths": 9, "histories": 2, "calls": 10, "overlapping": 4}, r.Counts)

	for _, c := range []struct {
		outcome result.Outcome
		reason  string
		run     *baseline
	}{
		{result.Fail, "divergence: why", ran(gotest.Failed, good, failed(replayreport.Divergence))},
		{result.Fail, "failed", ran(gotest.Failed, unknown, failed(replayreport.Divergence))},
		{result.Inconclusive, "inconclusive: why", ran(gotest.Failed, good, unknown)},
		{result.Inconclusive, "no verdict", ran(gotest.Skipped, good)},
		{result.Inconclusive, "reported a failure", ran(gotest.Passed, good, unknown)},
		{result.Inconclusive, "must call Linearizable", ran(gotest.Passed)},
		{result.Inconclusive, "must call Linearizable", ran(gotest.Passed, judged(func(h *replayreport.History) { h.Model = "other" }))},
		{result.Inconclusive, "another version", ran(gotest.Passed, good, judged(func(h *replayreport.History) { h.Digest = "E" }))},
		{result.Inconclusive, "another version", ran(gotest.Passed, judged(func(h *replayreport.History) { h.Step = "stepUnfenced" }))},
		{result.Inconclusive, "no two calls", ran(gotest.Passed, judged(func(h *replayreport.History) { h.Overlapping = 0 }))},
		{result.Inconclusive, "impossible counts", ran(gotest.Passed, judged(func(h *replayreport.History) { h.Calls = 0 }))},
	} {
		r := historiesResult(replayed, m, "D", c.run)
		assert.Equal(t, c.outcome, r.Outcome, c.reason)
		assert.Contains(t, r.Reason, c.reason)
		assert.Equal(t, result.Sequential, r.Concurrency, c.reason)
	}
}
