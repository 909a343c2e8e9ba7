package harness

import (
	"fmt"
	"strings"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

var testOutcomes = map[gotest.Status]result.Outcome{
	gotest.Passed:  result.Pass,
	gotest.Failed:  result.Fail,
	gotest.Skipped: result.Skipped,
}

// testResult fills in r from a test's run on clean source.
func testResult(r result.Result, run gotest.Run) result.Result {
	r = r.With(testOutcomes[run.Status], run.Reason)
	r.Milliseconds = run.Elapsed.Milliseconds()
	if r.Outcome == result.Fail || r.Outcome == result.Inconclusive {
		r.Detail = run.Output
	}
	for _, attr := range run.Attrs {
		if attr.Key != replayreport.KeyFailure || r.Outcome != result.Fail {
			continue
		}
		if failure, err := replayreport.ParseFailure(attr.Value); err == nil {
			headline, _, _ := strings.Cut(failure.Message, "\n")
			r.Reason = fmt.Sprintf("%s: %s", failure.Kind, headline)
			r.Trace, r.Fault, r.Reproduce = failure.Trace, failure.Fault(), failure.Command
			if replayreport.Undecided(run.Attrs) {
				r.Outcome = result.Inconclusive
			}
			// A test that is no model's declared replay can need Node too, which no plan knows.
			if failure.Message == pins.ErrNoNode.Error() {
				r.Outcome, r.Detail = result.Inconclusive, ""
			}
			break
		}
	}
	return r
}

// wantedReplay is what a replay's report must say to speak for this run.
type wantedReplay struct {
	model, digest, profile, seed string
	script                       preparedScript
	defects                      int
}

// replayResult passes only if the test passed and reported a whole replay of this run's script.
func replayResult(want wantedReplay, run gotest.Run) result.Result {
	r := testResult(result.New(result.KindReplay, want.model), run)
	switch r.Outcome {
	case result.Pass:
	case result.Skipped:
		return r.With(result.Inconclusive, "the replay was skipped: "+r.Reason)
	default:
		return r
	}
	r = r.With(result.Inconclusive, "the test passed, but reported no replay of "+want.model+"; it must call replay.Run")
	var accepted *replayreport.Report
	for _, attr := range run.Attrs {
		if attr.Key == replayreport.KeyFailure {
			return r.With(result.Inconclusive, "the test passed, although a replay in it reported a failure")
		}
		if attr.Key != replayreport.KeyReport {
			continue
		}
		report, err := replayreport.ParseReport(attr.Value)
		if err != nil {
			return r.With(result.Inconclusive, "the replay's report is invalid: "+err.Error())
		}
		if report.Model != want.model {
			continue
		}
		if objection := want.objection(report); objection != "" {
			r.Reason = objection
		} else if accepted == nil {
			accepted = &report
		}
	}
	if accepted == nil {
		return r
	}
	r.Counts = map[string]int{"paths": accepted.Paths, "steps": accepted.Steps, "counterexamples": accepted.Counterexamples, "replayed": accepted.Replayed}
	if want.script.samples > 0 {
		r.Counts["samples"] = want.script.samples
	} else {
		r.Counts["transitions"] = want.script.transitions
	}
	r.Actions, r.Uncompared = accepted.Actions, accepted.Uncompared
	return r.With(result.Pass, "")
}

func (want wantedReplay) objection(report replayreport.Report) string {
	switch {
	case report.Subset:
		return "the test replayed only a subset of the traces"
	case report.Digest != want.digest:
		return "the test replayed another version of the model"
	case report.Profile != want.profile:
		return fmt.Sprintf("the test replayed the profile %q, not %q", report.Profile, want.profile)
	case report.Seed != want.seed:
		return fmt.Sprintf("the test replayed the seed %q, not %q", report.Seed, want.seed)
	case report.Script != want.script.digest:
		return "the test replayed other paths than this run's; it may have read another surety.yaml"
	case report.Replayed != want.script.transitions || report.Initial != want.script.initial:
		return fmt.Sprintf("the test replayed %d of %d transitions, from %d of %d ways to start",
			report.Replayed, want.script.transitions, report.Initial, want.script.initial)
	case report.Counterexamples < want.defects:
		return fmt.Sprintf("the test tried %d counterexamples for %d defects; it may have read another surety.yaml", report.Counterexamples, want.defects)
	}
	return ""
}
