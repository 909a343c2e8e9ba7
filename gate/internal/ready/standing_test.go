package ready_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
)

func told(states ...history.State) story {
	s := story{intact: true}
	for _, state := range states {
		s.entries = append(s.entries, entry{state: state})
	}
	return s
}

func TestEachStandingSaysWhy(t *testing.T) {
	type codes = []reason.Code
	strict := ready.Policy{BlockPassAfterFailure: true, BlockWaivers: true}
	for name, c := range map[string]struct {
		story   story
		outcome outcome.Outcome
		reasons codes
		finding bool
		// verify knows no policy.
		status decide.Status
		why    codes
	}{
		"passed":       {told(history.Passed), outcome.Pass, nil, false, decide.Verified, nil},
		"never run":    {told(), ready.Pending, codes{reason.NoAttempt}, false, decide.Pending, codes{reason.ReceiptMissing}},
		"running":      {told(history.Running, history.Passed), ready.Running, codes{reason.AttemptRunning}, false, decide.Pending, codes{reason.AttemptRunning}},
		"failed":       {told(history.Failed), outcome.Fail, codes{"attempt-failed"}, true, decide.Rejected, codes{"attempt-failed"}},
		"retried":      {told(history.Error, history.Passed), outcome.Pass, codes{reason.PassedAfterFailure}, true, decide.Verified, nil},
		"lost, waived": {told(history.Lost, waiver), outcome.Error, codes{"attempt-lost", reason.WaiverNotAllowed}, false, decide.Rejected, codes{"attempt-lost"}},
		"damaged":      {story{damaged: true}, outcome.Error, codes{reason.HistoryDamaged}, false, decide.Rejected, codes{reason.HistoryDamaged}},
		"harmed":       {story{entries: []entry{{state: history.Passed}}}, outcome.Error, codes{reason.ReceiptAltered}, false, decide.Rejected, codes{reason.ReceiptAltered}},
		"redeclared":   {story{entries: []entry{{history.Passed, true}}}, ready.Pending, codes{reason.DeclarationChanged}, false, decide.Rejected, codes{reason.DeclarationChanged}},
	} {
		v := project{[]story{c.story}, strict}.decide()
		assert.Equal(t, c.outcome, v.Checks[0].Outcome, name)
		assert.Equal(t, c.reasons, v.Checks[0].Reasons, name)
		assert.Equal(t, c.finding, v.Finding, name)
		assert.Empty(t, v.Reasons, name)
		assert.Equal(t, decide.Judgement{Status: c.status, Reasons: c.why}, ready.Verify(c.story.check()), name)
	}
}

func TestNoRequiredCheckIsAReason(t *testing.T) {
	assert.Equal(t, ready.Verdict{Reasons: []reason.Code{reason.NoRequiredChecks}}, ready.Decide(nil, ready.Policy{}))
}

func TestVerifyLeavesAnUnknownDeclarationToTheReceipt(t *testing.T) {
	check := told(history.Passed).check()
	check.Declaration = ""
	assert.Equal(t, decide.Verified, ready.Verify(check).Status)
}

func TestOutcomeNormalisesAState(t *testing.T) {
	for state, want := range map[history.State]outcome.Outcome{
		history.Running: ready.Running, history.Passed: outcome.Pass, history.Failed: outcome.Fail, history.Lost: outcome.Error, "": outcome.Error,
	} {
		assert.Equal(t, want, ready.Outcome(&history.Attempt{State: state}), state)
	}
	skipped := history.Attempt{State: history.Error, Finish: history.Finish{Result: outcome.Result{Outcome: outcome.Skipped}}}
	assert.Equal(t, outcome.Skipped, ready.Outcome(&skipped))
}

func TestWithoutImportsTheLatestAttemptDecidesWhateverItsDeclaration(t *testing.T) {
	check := story{entries: []entry{{history.Failed, false}, {history.Passed, true}}}.check()
	assert.Same(t, check.Chain.Attempts[1], check.Decisive())
}
