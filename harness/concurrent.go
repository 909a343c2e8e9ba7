package harness

import (
	"maps"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
)

// historiesResult lets a replay pass only if the model's concurrent test passed too, and reported
// that this very model judged calls that overlapped.
func historiesResult(r result.Result, m config.Model, digest string, clean *baseline) result.Result {
	run := clean.Run
	r.Outside = sets.Sorted(r.Outside, clean.outside)
	lacks := func(outcome result.Outcome, reason string) result.Result {
		return r.With(outcome, "the concurrent test "+m.Concurrent.String()+" "+reason)
	}
	test := testResult(result.Result{}, run)
	r.Milliseconds, r.Detail = r.Milliseconds+test.Milliseconds, test.Detail
	switch test.Outcome {
	case result.Pass:
	case result.Fail:
		return lacks(result.Fail, "failed: "+test.Reason)
	default:
		return lacks(result.Inconclusive, "gave no verdict: "+test.Reason)
	}
	counts := map[string]int{}
	for _, attr := range run.Attrs {
		if attr.Key == replayreport.KeyFailure {
			return lacks(result.Inconclusive, "passed, although it reported a failure")
		}
		if attr.Key != replayreport.KeyHistory {
			continue
		}
		switch h, err := replayreport.ParseHistory(attr.Value); {
		case err != nil:
			return lacks(result.Inconclusive, "gave an invalid "+err.Error())
		case h.Model != m.Name:
		case h.Digest != digest || h.Step != m.Step:
			return lacks(result.Inconclusive, "judged by another version of the model")
		default:
			counts["histories"]++
			counts["calls"] += h.Calls
			counts["overlapping"] += h.Overlapping
		}
	}
	switch {
	case counts["histories"] == 0:
		return lacks(result.Inconclusive, "reported no history judged by "+m.Name+"; it must call Linearizable")
	case counts["overlapping"] == 0:
		return lacks(result.Inconclusive, "recorded no two calls that overlap")
	}
	maps.Copy(counts, r.Counts)
	r.Counts, r.Concurrency = counts, result.Concurrent
	return r
}
