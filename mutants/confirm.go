package mutants

import (
	"time"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/result"
)

// A round runs the clean binary and then the mutant. Each round quarters, at
// least, the chance that a test which fails at random is taken for a killer.
const (
	maxRounds = 12
	// A failure that names no place gets minRounds, and more while roundBudget lasts.
	minRounds   = 2
	roundBudget = 3 * time.Second
	// A replay that fails twice at one step of one trace has shown more than
	// rounds would, and gets only those that are cheap.
	locatedBudget = 300 * time.Millisecond
)

// confirmation decides whether a failure is the mutant's doing. Its functions
// each run the test once, all under the same limits.
type confirmation struct {
	killer killer
	// cleanTime is how long the baseline took.
	cleanTime     time.Duration
	mutant, clean func() gotest.Run
	// sharedClean is like clean, but may answer with a run made for another mutant.
	sharedClean func() gotest.Run

	kills, cleanPasses int
}

func (c *confirmation) decide() verdict {
	run := c.mutant()
	first := c.killer.judge(run)
	if first.outcome == result.Inconclusive {
		first.output = run.Output
	}
	if first.outcome != result.Pass {
		return first
	}
	c.kills, c.cleanPasses = 1, 1 // the baseline
	// The baseline ran first and without limits. Only a clean pass after it, under
	// the mutant's limits, shows that neither difference is what failed the test.
	again := c.round(c.sharedClean)
	roundTime := c.cleanTime + run.Elapsed + 1
	rounds := max(minRounds, roundBudget/roundTime)
	if first.place != "" && again.place == first.place {
		rounds = locatedBudget / roundTime
	}
	for left := min(rounds, maxRounds) - 1; left > 0 && again.outcome == result.Pass; left-- {
		again = c.round(c.clean)
	}
	if again.outcome != result.Pass {
		return again
	}
	return first
}

func (c *confirmation) round(clean func() gotest.Run) verdict {
	if control := clean(); control.Status != gotest.Passed {
		v := doubt("%s passed on clean source, and then did not: %s", c.killer.test, control.Reason)
		v.output = control.Output
		return v
	}
	c.cleanPasses++
	again := c.killer.judge(c.mutant())
	if again.outcome != result.Pass {
		return doubt("the kill did not repeat: %s", again.reason)
	}
	c.kills++
	return again
}
