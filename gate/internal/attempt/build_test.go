package attempt

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
)

func TestOnlyAJudgedBuildPasses(t *testing.T) {
	interrupted, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct {
		ctx         context.Context
		state, want history.State
		judged      outcome.Outcome
	}{
		{t.Context(), history.Passed, history.Passed, outcome.Pass},
		{t.Context(), history.Passed, history.Error, outcome.Error},
		{t.Context(), history.Failed, history.Failed, outcome.Fail},
		{t.Context(), history.TimedOut, history.TimedOut, outcome.Error},
		{interrupted, history.Passed, history.Cancelled, outcome.Pass},
	} {
		finish := withBuild(c.ctx, history.Finish{State: c.state}, outcome.Result{Outcome: c.judged})
		assert.Equal(t, c.want, finish.State, "%v", c)
		assert.Equal(t, c.want == history.Passed, finish.Result.Outcome == outcome.Pass, "%v", c)
	}
}
