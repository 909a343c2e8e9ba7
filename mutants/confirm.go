package mutants

import (
	"time"

	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/result"
)

// A round runs the mutant and then the clean binary. Each round quarters, at
// least, the chance that a test which fails at random is taken for a killer.
const (
	maxRounds = 12
	// A failure gets minRounds, and more while its budget lasts.
	minRounds   = 2
	roundBudget = 3 * time.Second
	// A replay's failure has a place, which chance is unlikely to hit again.
	locatedBudget = 200 * time.Millisecond
)

// confirmation decides whether a failure is the mutant's doing. Its functions each run the test once,
// all under the same limits: on only the saved trace that they are given, or whole if that is "".
type confirmation struct {
	killer        killer
	mutant, clean func(trace string) gotest.Run

	kills, cleanPasses int
	// spent is how long the last round took.
	spent time.Duration
}

// decide ends a kill with a clean pass that began after the mutant's last failure had ended. A run
// from before that, such as the baseline, cannot show that nothing else has broken the test since.
func (c *confirmation) decide() verdict {
	run := c.mutant("")
	first := c.killer.judge(run)
	if first.outcome == result.Inconclusive {
		first.output = run.Output
	}
	if first.outcome != result.Pass {
		return first
	}
	c.kills, c.cleanPasses = 1, 1 // the baseline

	trace, least, budget := first.trace, minRounds, locatedBudget
	var again verdict
	if trace != "" {
		again = c.round(trace)
	}
	// One trace may not show the fault, or may not suit all of the test's replays.
	if again.outcome != result.Pass {
		c.kills, trace = 1, ""
		if again = c.round(""); first.trace != "" && again.trace == first.trace {
			least = 1
		} else {
			budget = roundBudget
		}
	}
	for left := min(max(least, int(budget/(c.spent+1))), maxRounds) - 1; left > 0 && again.outcome == result.Pass; left-- {
		again = c.round(trace)
	}
	if again.outcome != result.Pass {
		return again
	}
	return first
}

func (c *confirmation) round(trace string) verdict {
	run := c.mutant(trace)
	again := c.killer.judge(run)
	if again.outcome != result.Pass {
		return doubt("the kill did not repeat: %s", again.reason)
	}
	c.kills++
	control := c.clean(trace)
	if control.Status != gotest.Passed {
		v := doubt("%s passed on clean source, and then did not: %s", c.killer.test, control.Reason)
		v.output = control.Output
		return v
	}
	c.cleanPasses++
	c.spent = run.Elapsed + control.Elapsed
	return again
}
