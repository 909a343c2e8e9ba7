package mutants

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

func TestAnyTestThatSaysWhyItFailedKillsOnlyByDivergenceOrPanic(t *testing.T) {
	setup := replayFails("lease", replayreport.Setup, 1)
	for _, kind := range []replayreport.Kind{replayreport.Setup, replayreport.Hang, replayreport.FollowsDefect, replayreport.Inconclusive, "unheard-of"} {
		v := plainKiller.judge(replayFails("lease", kind, 1))
		assert.Equal(t, result.Inconclusive, v.outcome, kind)
		assert.Empty(t, v.killedBy, kind)
	}
	for _, kind := range []replayreport.Kind{replayreport.Divergence, replayreport.Panic} {
		run := replayFails("lease", kind, 1)
		run.Attrs = append(run.Attrs, setup.Attrs...)
		assert.Equal(t, plainKiller.judge(fails), plainKiller.judge(run), kind)
	}
	assert.Equal(t, "test:.:TestIt", plainKiller.judge(fails).killedBy)
}
