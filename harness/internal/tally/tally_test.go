package tally_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/harness/internal/tally"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

const generated, byReplay = "generated:./p", "replay-kills:./p"

var sample = &config.Config{Mutate: config.Mutate{
	Packages:   []config.MutatedPackage{{Package: "./p", ReplayKills: 67}},
	Equivalent: []config.Equivalent{{ID: "declared0"}},
}}

func trial(prefix, statuses string) tally.Trial {
	var t tally.Trial
	for i, status := range strings.Fields(statuses) {
		t.Mutants = append(t.Mutants, result.Mutant{ID: fmt.Sprint(prefix, i), Status: status})
	}
	t.Of = len(t.Mutants)
	return t
}

func TestOnlyKillsMakeAPass(t *testing.T) {
	for _, c := range []struct {
		id, statuses string
		want         result.Outcome
		reason       string
	}{
		{generated, "killed timed-out unviable equivalent", result.Pass, "1 killed, 1 timed-out, 1 unviable, 1 equivalent"},
		{generated, "killed survived", result.Fail, "1 of 2 mutants in ./p survived"},
		{generated, "killed uncovered", result.Fail, "1 of 2"},
		{generated, "", result.Inconclusive, "no viable mutant"},
		{generated, "timed-out unviable equivalent", result.Inconclusive, "no viable mutant"},
		{generated, "killed unknown", result.Inconclusive, "1 of the 2"},
		{byReplay, "killed killed killed survived timed-out equivalent", result.Pass, "3 of 4 mutants in ./p (75%)"},
		{byReplay, "killed killed uncovered", result.Fail, "(66%), below the 67%"},
	} {
		r := tally.Judge(sample, c.id, trial("m", c.statuses))
		assert.Equal(t, c.want, r.Outcome, c.statuses)
		assert.Contains(t, r.Reason, c.reason)
	}
	refuted := tally.Judge(sample, generated, trial("declared", "killed"))
	assert.Equal(t, result.Fail, refuted.Outcome)
	assert.Contains(t, refuted.Detail, "remove the stale declaration")
}

func TestAPackageIsJudgedOnAllItsParts(t *testing.T) {
	part := func(id string, shard int, statuses, doubt string) result.Result {
		t := trial(fmt.Sprint("shard", shard), statuses)
		t.Of, t.Doubt = 4, doubt
		return tally.Judge(sample, result.PartID(id, shard), t)
	}
	for _, c := range []struct {
		id    string
		parts []result.Result
		want  result.Outcome
	}{
		{generated, []result.Result{part(generated, 1, "killed killed", ""), part(generated, 2, "timed-out timed-out", "")}, result.Pass},
		{generated, []result.Result{part(generated, 1, "killed killed", "")}, result.Inconclusive},
		{generated, []result.Result{part(generated, 1, "killed killed", ""), part(generated, 1, "killed killed", "")}, result.Inconclusive},
		{generated, []result.Result{part(generated, 1, "killed killed", ""), part(generated, 2, "killed killed", "flaky")}, result.Inconclusive},
		{generated, []result.Result{part(generated, 1, "killed survived", "")}, result.Fail},
		{byReplay, []result.Result{part(byReplay, 1, "survived", ""), part(byReplay, 2, "killed killed killed", "")}, result.Pass},
		{byReplay, []result.Result{part(byReplay, 2, "killed killed killed", "")}, result.Inconclusive},
	} {
		r := tally.Join(sample, c.id, c.parts, "")
		assert.Equal(t, c.want, r.Outcome, r.Reason)
	}
}
