package harness

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

func TestOnlyASoundReportOfThisRunCountsCases(t *testing.T) {
	ran := result.Property{Test: "TestIt", Sort: result.SortProperty, Seed: "1", Multiplier: 1, MaxSize: 9, Cases: 7, Distinct: 5}
	judge := func(outcome result.Outcome, key, value string) result.Result {
		return withProperties(result.Result{Outcome: outcome}, gotest.Run{Attrs: []gotest.Attr{{Test: "TestIt", Key: key, Value: value}}}, "1")
	}
	report := propreport.Encode(ran)
	assert.Equal(t, result.Result{Outcome: result.Pass, Properties: []result.Property{ran}}, judge(result.Pass, propreport.KeyReport, report))
	assert.Empty(t, judge(result.Skipped, propreport.KeyReport, report).Properties)
	assert.Equal(t, result.Inconclusive, judge(result.Pass, propreport.KeyFailure, "go test").Outcome)
	for sound, wrong := range map[string]string{
		`"seed":"1"`: `"seed":"2"`, `"cases":7`: `"cases":0`, `"distinct":5`: `"distinct":1`, `"discarded":0,`: ``,
		`"property"`: `"stateful"`, `"sort":"property"`: `"sort":"proof"`, `}`: ``,
	} {
		r := judge(result.Pass, propreport.KeyReport, strings.Replace(report, sound, wrong, 1))
		assert.Equal(t, result.Inconclusive, r.Outcome, sound)
		assert.Empty(t, r.Properties, sound)
	}
}

func TestAnEntryPassesOnlyIfBothItsTestsDid(t *testing.T) {
	entry := config.CorpusEntry{ID: "old", Property: ".:TestIt/a", Example: ".:TestExample"}
	statuses := []gotest.Status{gotest.Unfinished, gotest.Skipped, gotest.Passed, gotest.Failed}
	for _, by := range []string{"TestIt/a", "TestIt/b"} {
		replayed := []gotest.Attr{{Test: by, Key: propreport.KeyReplayed, Value: "old"}}
		for _, property := range statuses {
			for _, example := range statuses {
				r := corpusResult(entry, gotest.Run{Status: property, Attrs: replayed}, gotest.Run{Status: example})
				assert.Equal(t, by == "TestIt/a" && property == gotest.Passed && example == gotest.Passed, r.Outcome == result.Pass, "%s %s %s", by, property, example)
			}
		}
	}
	assert.Equal(t, result.Inconclusive, corpusResult(entry, gotest.Run{Reason: "timed out"}, gotest.Run{Status: gotest.Passed}).Outcome)
}
