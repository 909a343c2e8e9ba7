package history_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

type codes = []reason.Code

func TestARunThatWasCutShortIsNotPutToTheProducer(t *testing.T) {
	for code, c := range map[reason.Code]struct {
		gate receipt.Gate
		exit *int
		want history.State
	}{
		reason.ExecutableNotFound:    {receipt.Gate{Outcome: receipt.Refused}, nil, history.Refused},
		reason.Interrupted:           {receipt.Gate{Outcome: receipt.Fail}, new(0), history.Cancelled},
		reason.TimedOut:              {receipt.Gate{Outcome: receipt.Fail}, new(0), history.TimedOut},
		reason.ChildSignalled:        {receipt.Gate{Outcome: receipt.Fail}, nil, history.Error},
		reason.LogsIncomplete:        {receipt.Gate{Outcome: receipt.Fail}, new(0), history.Error},
		reason.InputStateUnavailable: {receipt.Gate{Outcome: receipt.Fail}, new(0), history.Error},
	} {
		c.gate.Reasons = codes{code}
		state, result := history.Conclude(&receipt.Receipt{Gate: c.gate, Child: receipt.Child{ExitCode: c.exit}}, func(int) outcome.Result {
			t.Errorf("%s: the producer was asked", code)
			return outcome.Result{}
		})
		assert.Equal(t, c.want, state, code)
		assert.Equal(t, outcome.Result{Outcome: outcome.Error, Reasons: codes{code}, ExitCode: c.exit}, result, code)
	}
}

func TestAPassNeedsTheReceiptAndTheProducer(t *testing.T) {
	clean := receipt.Gate{Outcome: receipt.Pass}
	nonzero := receipt.Gate{Outcome: receipt.Fail, Reasons: codes{reason.ChildNonzeroExit}}
	touched := receipt.Gate{Outcome: receipt.Fail, Reasons: codes{reason.InputTouched}}
	for name, c := range map[string]struct {
		gate           receipt.Gate
		produced, want outcome.Outcome
		state          history.State
		reasons        codes
	}{
		"both pass":            {clean, outcome.Pass, outcome.Pass, history.Passed, nil},
		"the producer fails":   {clean, outcome.Fail, outcome.Fail, history.Failed, nil},
		"the producer skips":   {nonzero, outcome.Skipped, outcome.Skipped, history.Error, nil},
		"the producer is mute": {clean, "", outcome.Error, history.Error, nil},
		"a nonzero exit":       {nonzero, outcome.Pass, outcome.Error, history.Error, nil},
		"a touched input":      {touched, outcome.Pass, outcome.Fail, history.Failed, touched.Reasons},
	} {
		r := &receipt.Receipt{Gate: c.gate, Child: receipt.Child{ExitCode: new(7)}}
		state, result := history.Conclude(r, func(int) outcome.Result { return outcome.Result{Outcome: c.produced} })
		assert.Equal(t, c.state, state, name)
		assert.Equal(t, outcome.Result{Outcome: c.want, Reasons: c.reasons, ExitCode: new(7)}, result, name)
	}
}

func TestACancelOverturnsOnlyAPass(t *testing.T) {
	ending := func(cancelled bool, state history.State) *history.Finish {
		a := history.Attempt{Start: history.Start{Attempt: handle(1)}, CancelRequested: cancelled}
		return a.Ending(history.Finish{State: state})
	}
	assert.Equal(t, &history.Finish{Attempt: handle(1), State: history.Passed}, ending(false, history.Passed))
	assert.Equal(t, &history.Finish{Attempt: handle(1), State: history.Failed}, ending(true, history.Failed))
	assert.Equal(t, &history.Finish{
		Attempt: handle(1), State: history.Cancelled, Result: outcome.Result{Outcome: outcome.Error, Reasons: codes{reason.Interrupted}},
	}, ending(true, history.Passed))
}
