package survey_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/survey"
)

func TestJoinedHistoriesGiveTheLastWord(t *testing.T) {
	ran := func(state history.State, order int) ready.Check {
		chain := &history.Chain{Attempts: []*history.Attempt{{State: state, Order: order, Began: 1}}}
		return ready.Check{Chain: chain, Evidence: decide.Judgement{Status: decide.Verified}}
	}
	waived := func(order int) ready.Check {
		return ready.Check{Chain: &history.Chain{Waivers: []history.Waiver{{Sequence: 1, Order: order}}}}
	}
	none, damaged := ready.Check{Chain: &history.Chain{}}, ready.Check{Fault: reason.HistoryDamaged}
	for name, c := range map[string]struct {
		last, other  ready.Check
		want         outcome.Outcome
		afterFailure bool
	}{
		"a pass and nothing":    {ran(history.Passed, 1), none, outcome.Pass, false},
		"a later failure":       {ran(history.Failed, 2), ran(history.Passed, 1), outcome.Fail, false},
		"a later pass":          {ran(history.Passed, 2), ran(history.Failed, 1), outcome.Pass, true},
		"a later refusal":       {ran(history.Passed, 1), ran(history.Refused, 2), outcome.Pass, false},
		"a later waiver":        {waived(2), ran(history.Failed, 1), ready.Waived, false},
		"an earlier waiver":     {ran(history.Failed, 2), waived(1), outcome.Fail, false},
		"an earlier, live run":  {ran(history.Running, 1), waived(2), ready.Running, false},
		"damage and a pass":     {damaged, ran(history.Passed, 1), outcome.Error, false},
		"damage and a live run": {damaged, ran(history.Running, 1), outcome.Error, false},
	} {
		for wantAt, all := range [][]ready.Check{{c.last, c.other}, {c.other, c.last}} {
			joined, at := survey.Join(all)
			standing := ready.Decide([]ready.Check{joined}, ready.Policy{}).Checks[0]
			assert.Equal(t, wantAt, at, name)
			assert.Equal(t, c.want, standing.Outcome, name)
			assert.Equal(t, c.afterFailure, standing.AfterFailure, name)
		}
	}
}

func TestALoneReceiptFailsOnlyIfItIsSound(t *testing.T) {
	failed := []reason.Code{reason.GateNotPassed, reason.ChildNonzeroExit}
	for want, j := range map[outcome.Outcome]decide.Judgement{
		outcome.Pass:  {Status: decide.Verified},
		ready.Pending: {Status: decide.Pending, Reasons: []reason.Code{reason.ReceiptMissing}},
		outcome.Fail:  {Status: decide.Rejected, Reasons: failed},
		outcome.Error: {Status: decide.Rejected, Reasons: append(failed, reason.WrongCommand)},
	} {
		assert.Equal(t, ready.Standing{Outcome: want, Satisfied: want == outcome.Pass, Reasons: j.Reasons}, survey.ByReceipt(j))
	}
}
