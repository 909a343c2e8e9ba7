package harness

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

func TestAReplayPassesOnlyWithAReportOfThisRunsTraces(t *testing.T) {
	want := wantedReplay{model: "lease", digest: "D", profile: "ci", seed: "1", defects: 2}
	want.script = preparedScript{digest: "S", initial: 2, transitions: 40}
	reported := func(change func(*replayreport.Report)) gotest.Run {
		report := replayreport.Report{
			Model: "lease", Digest: "D", Profile: "ci", Seed: "1", Script: "S",
			Transitions: 40, Replayed: 40, Initial: 2, Paths: 9, Steps: 90, Counterexamples: 2,
		}
		change(&report)
		return gotest.Run{Status: gotest.Passed, Attrs: []gotest.Attr{{Key: replayreport.KeyReport, Value: replayreport.Encode(report)}}}
	}
	good := reported(func(*replayreport.Report) {})
	r := replayResult(want, good)
	assert.Equal(t, result.Pass, r.Outcome)
	assert.Equal(t, map[string]int{"transitions": 40, "replayed": 40, "paths": 9, "steps": 90, "counterexamples": 2}, r.Counts)
	sampled := want
	sampled.script.samples = 10
	assert.NotContains(t, replayResult(sampled, good).Counts, "transitions", "samples do not say how many the model has")
	assert.Equal(t, result.Fail, replayResult(want, gotest.Run{Status: gotest.Failed, Attrs: good.Attrs}).Outcome)

	for reason, run := range map[string]gotest.Run{
		"must call replay.Run": {Status: gotest.Passed},
		"was skipped":          {Status: gotest.Skipped, Attrs: good.Attrs},
		"timed out":            {Reason: "timed out", Attrs: good.Attrs},
		"reported a failure":   {Status: gotest.Passed, Attrs: []gotest.Attr{good.Attrs[0], {Key: replayreport.KeyFailure}}},
		"no replay of lease":   reported(func(r *replayreport.Report) { r.Model = "other" }),
		"another version":      reported(func(r *replayreport.Report) { r.Digest = "other" }),
		"the profile":          reported(func(r *replayreport.Report) { r.Profile = "nightly" }),
		"the seed":             reported(func(r *replayreport.Report) { r.Seed = "2" }),
		"only a subset":        reported(func(r *replayreport.Report) { r.Subset = true }),
		"other paths":          reported(func(r *replayreport.Report) { r.Script = "other" }),
		"39 of 40":             reported(func(r *replayreport.Report) { r.Replayed, r.Transitions = 39, 39 }),
		"1 of 2 ways":          reported(func(r *replayreport.Report) { r.Initial = 1 }),
		"for 2 defects":        reported(func(r *replayreport.Report) { r.Counterexamples = 1 }),
		"report is invalid":    reported(func(r *replayreport.Report) { r.Steps = 0 }),
	} {
		r := replayResult(want, run)
		assert.Equal(t, result.Inconclusive, r.Outcome, reason)
		assert.Contains(t, r.Reason, reason)
	}
}

func TestAReplayThatLacksNodeIsNoFinding(t *testing.T) {
	for message, outcome := range map[string]result.Outcome{pins.ErrNoNode.Error(): result.Inconclusive, "the driver has no State": result.Fail} {
		failure := replayreport.Encode(replayreport.Failure{Model: "lease", Kind: replayreport.Setup, Message: message})
		run := gotest.Run{Status: gotest.Failed, Attrs: []gotest.Attr{{Key: replayreport.KeyFailure, Value: failure}}}
		assert.Equal(t, outcome, testResult(result.New(result.KindTest, ".:TestIt"), run).Outcome, message)
	}
}
