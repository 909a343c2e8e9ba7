package mutants

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

var (
	passes, fails = gotest.Run{Status: gotest.Passed, Elapsed: time.Minute}, gotest.Run{Status: gotest.Failed}

	plainKiller  = killer{test: config.Test{Package: ".", Name: "TestIt"}}
	replayKiller = killer{test: plainKiller.test, replay: true, models: []string{"lease"}}
)

func replayFails(model string, kind replayreport.Kind, step int) gotest.Run {
	failure := replayreport.Failure{Model: model, Kind: kind, Trace: fmt.Sprint(step, ".itf.json"), Step: step}
	return gotest.Run{Status: gotest.Failed, Attrs: []gotest.Attr{{Key: replayreport.KeyFailure, Value: replayreport.Encode(failure)}}}
}

// inTurn gives each run once, and then the last for ever.
func inTurn(runs ...gotest.Run) func(string) gotest.Run {
	return func(string) gotest.Run {
		run := runs[0]
		runs = runs[min(1, len(runs)-1):]
		return run
	}
}

func TestAReplayKillsOnlyByDivergenceOrProductionPanic(t *testing.T) {
	for _, kind := range []replayreport.Kind{replayreport.Divergence, replayreport.Panic} {
		assert.Equal(t, "replay:lease", replayKiller.judge(replayFails("lease", kind, 1)).killedBy)
		assert.Equal(t, "test:.:TestIt", replayKiller.judge(replayFails("other", kind, 1)).killedBy)
	}
	for _, run := range []gotest.Run{
		fails, {}, {Status: gotest.Skipped}, replayFails("lease", "unheard-of", 1),
		replayFails("lease", replayreport.Setup, 1), replayFails("lease", replayreport.Hang, 1), replayFails("lease", replayreport.FollowsDefect, 1),
	} {
		assert.Equal(t, result.Inconclusive, replayKiller.judge(run).outcome, run)
	}
}

func TestEvenASlowKillIsRepeatedAndControlled(t *testing.T) {
	at := func(step int) gotest.Run { return replayFails("lease", replayreport.Divergence, step) }
	for name, c := range map[string]struct {
		killer        killer
		clean, mutant func(string) gotest.Run
		outcome       result.Outcome
		kills         int
	}{
		"test":                         {plainKiller, inTurn(passes), inTurn(fails), result.Pass, 3},
		"replay of one trace":          {replayKiller, inTurn(passes), inTurn(at(1)), result.Pass, 3},
		"whole replay at one place":    {replayKiller, inTurn(passes), inTurn(at(1), passes, at(1)), result.Pass, 2},
		"whole replay at two places":   {replayKiller, inTurn(passes), inTurn(at(1), passes, at(2)), result.Pass, 3},
		"trace does not suit the test": {replayKiller, inTurn(fails, passes), inTurn(at(1)), result.Pass, 2},
		"does not repeat":              {plainKiller, inTurn(passes), inTurn(fails, fails, passes), result.Inconclusive, 2},
		"trace does not repeat":        {replayKiller, inTurn(passes), inTurn(at(1), at(1), passes), result.Inconclusive, 2},
		"clean fails later":            {plainKiller, inTurn(passes, fails), inTurn(fails), result.Inconclusive, 3},
		"limits break the replay":      {replayKiller, inTurn(at(1)), inTurn(at(1)), result.Inconclusive, 2},
	} {
		confirm := confirmation{killer: c.killer, mutant: c.mutant, clean: c.clean}
		assert.Equal(t, c.outcome, confirm.decide().outcome, name)
		assert.Equal(t, c.kills, confirm.kills, name)
	}
}

func TestAQuickTestThatFailsAtRandomKillsNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		chance := random.Float64()
		flaky := func(string) gotest.Run {
			if random.Float64() < chance {
				return fails
			}
			return gotest.Run{Status: gotest.Passed, Elapsed: 100 * time.Millisecond}
		}
		confirm := confirmation{killer: plainKiller, mutant: flaky, clean: flaky}
		assert.NotEqual(t, result.Pass, confirm.decide().outcome)
	}
}

func TestAReplaysKillIsConfirmedOnItsTraceAndEndsWithACleanPass(t *testing.T) {
	var runs []string
	logged := func(name string, run gotest.Run) func(string) gotest.Run {
		return func(trace string) gotest.Run { runs = append(runs, name+trace); return run }
	}
	confirm := confirmation{killer: replayKiller, clean: logged("clean ", passes), mutant: logged("mutant ", replayFails("lease", replayreport.Divergence, 7))}
	assert.Equal(t, result.Pass, confirm.decide().outcome)
	assert.Equal(t, []string{"mutant ", "mutant 7.itf.json", "clean 7.itf.json", "mutant 7.itf.json", "clean 7.itf.json"}, runs)
}
