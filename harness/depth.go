package harness

import (
	"strconv"
	"time"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

// depth is how far a test looks.
type depth struct {
	profile    string
	multiplier int
}

// depths returns that of a run's own tests, and that of the tests which kill its mutants. Those run
// hundreds of times, so at night they stay as they are in CI.
func depths(run result.Run) (deep, shallow depth) {
	deep = depth{run.Profile, run.Multiplier}
	if run.Profile == config.ProfileNightly {
		return deep, depth{config.ProfileCI, 1}
	}
	return deep, deep
}

func (d depth) env() []string {
	return []string{replayreport.EnvProfile + "=" + d.profile, propreport.EnvRuns + "=" + strconv.Itoa(d.multiplier)}
}

var testTimeouts = map[string]time.Duration{config.ProfileCI: 10 * time.Minute, config.ProfileNightly: 2 * time.Hour}

// timeout bounds a test's run on clean source.
func (d depth) timeout() time.Duration { return testTimeouts[d.profile] * time.Duration(d.multiplier) }
