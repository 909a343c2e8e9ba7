//go:build lean

package ready_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/internal/lean/leantest"
	"github.com/surety/surety/seeds"
)

// leanStates are in the order of Oracle.lean.
var leanStates = []history.State{
	history.Running, history.Passed, history.Failed, history.Error, history.TimedOut, history.Cancelled, history.Refused, history.Lost, "",
}

// posed is one input in both forms. It prints as the question, which holds no pointers.
type posed struct {
	checks   []ready.Check
	policy   ready.Policy
	question leantest.Question
}

func (p posed) String() string { return strings.Join(p.question, " ") }

// genPosed draws sequence numbers at random, ties included, since the theorems assume nothing of them.
func genPosed(params *gopter.GenParameters) *gopter.GenResult {
	var p posed
	random := params.Rng
	put := func(n int) int { p.question.Nat(n); return n }
	oneIn := func(n int) bool { b := random.Intn(n) == 0; p.question.Bool(b); return b }
	declaration := func() string { return strconv.Itoa(put(random.Intn(12) / 11)) }
	for range put(random.Intn(6)) {
		check := ready.Check{Declaration: declaration(), Informational: oneIn(3)}
		if put(min(random.Intn(15), 1)) == 1 {
			check.Chain = &history.Chain{}
			for range put(random.Intn(5)) {
				a := &history.Attempt{Start: history.Start{Declaration: declaration()}}
				state := slices.Index(leanStates, history.Passed)
				if random.Intn(4) == 0 {
					state = random.Intn(len(leanStates))
				}
				a.State, a.Began = leanStates[put(state)], put(random.Intn(6))
				if oneIn(3) {
					a.Finish.Result.Outcome = outcome.Skipped
				}
				check.Chain.Attempts = append(check.Chain.Attempts, a)
			}
			for range put(random.Intn(3)) {
				check.Chain.Waivers = append(check.Chain.Waivers, history.Waiver{Waive: history.Waive{Declaration: declaration()}, Sequence: put(random.Intn(6))})
			}
		}
		check.Evidence.Status = append(slices.Repeat([]decide.Status{decide.Verified}, 15), decide.Rejected, decide.Pending, "")[random.Intn(18)]
		p.question.Bool(check.Evidence.Status == decide.Verified)
		p.checks = append(p.checks, check)
	}
	p.policy = ready.Policy{BlockPassAfterFailure: oneIn(2), BlockWaivers: oneIn(3)}
	return gopter.NewGenResult(p, gopter.NoShrinker)
}

// asLeanPrints leaves out only the reasons.
func asLeanPrints(v ready.Verdict) string {
	parts := []string{fmt.Sprintf("ready=%t finding=%t", v.Ready, v.Finding)}
	for _, s := range v.Checks {
		var inForce []int
		if s.Waiver != nil {
			inForce = []int{s.Waiver.Sequence}
		}
		parts = append(parts, fmt.Sprintf("%s satisfied=%t afterFailure=%t waiver=%v", s.Outcome, s.Satisfied, s.AfterFailure, inForce))
	}
	return strings.Join(parts, "; ")
}

func TestDecideAgreesWithLean(t *testing.T) {
	oracle := leantest.Start(t)
	verdicts, outcomes := map[bool]int{}, map[outcome.Outcome]bool{}
	seeds.Check(t, prop.ForAll(func(p posed) string {
		v := ready.Decide(p.checks, p.policy)
		verdicts[v.Ready]++
		for _, s := range v.Checks {
			outcomes[s.Outcome] = true
		}
		if got, want := asLeanPrints(v), oracle.Ask("verdict", p.question); got != want {
			return fmt.Sprintf("Go:   %s\nLean: %s", got, want)
		}
		return ""
	}, genPosed), seeds.Cases(3000), seeds.Oracle("Lean's Ready.verdict"))
	assert.Greater(t, min(verdicts[true], verdicts[false]), 300)
	assert.Len(t, outcomes, 7, "each outcome is compared")
}
