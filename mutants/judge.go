package mutants

import (
	"fmt"
	"slices"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
)

// verdict is what one run with the mutant showed: Pass is a kill, Fail a survival.
type verdict struct {
	outcome result.Outcome
	reason  string
	// killedBy is the id of the result that vouches for the killing test.
	killedBy string
	// trace is the file in which a replay saved its steps up to the failure. Its name follows from them.
	trace string
	// output is what the test printed, where that explains a doubt.
	output string
}

func doubt(format string, args ...any) verdict {
	return verdict{reason: fmt.Sprintf(format, args...)}
}

// killer is the test that must notice a mutant.
type killer struct {
	test config.Test
	// replay is set if the test drives a model's traces, in whole or in part.
	replay bool
	// models names the models whose declared replay it is.
	models []string
}

func killerOf(c *config.Config, test config.Test, clean gotest.Run) killer {
	k := killer{test: test}
	for _, m := range c.Models {
		if m.Replay == test {
			k.models = append(k.models, m.Name)
		}
	}
	k.replay = len(k.models) > 0 || slices.ContainsFunc(clean.Attrs, func(attr gotest.Attr) bool {
		return attr.Key == replayreport.KeyReport
	})
	return k
}

// judge reads one run of the test with the mutant compiled in.
func (k killer) judge(run gotest.Run) verdict {
	switch {
	case run.Status == gotest.Passed:
		return verdict{outcome: result.Fail, reason: "survived: " + k.test.String() + " passes with the mutant compiled in"}
	case run.Status == gotest.Skipped:
		return doubt("with the mutant, the test is skipped: %s", run.Reason)
	case run.Status != gotest.Failed:
		return doubt("with the mutant, no verdict: %s", run.Reason)
	case replayreport.Undecided(run.Attrs):
		return doubt("with the mutant, a concurrent history could not be judged")
	case !k.replay && !slices.ContainsFunc(run.Attrs, isFailure):
		return k.plainKill()
	}
	best := doubt("the replay failed, but not by a divergence or a panic in production code")
	for _, attr := range run.Attrs {
		if !isFailure(attr) {
			continue
		}
		switch failure, err := replayreport.ParseFailure(attr.Value); {
		case err != nil:
			return doubt("the replay's failure is unreadable: %v", err)
		case failure.Kind != replayreport.Divergence && failure.Kind != replayreport.Panic:
			if best.outcome != result.Pass {
				best = doubt("the replay failed by %s, which is neither a divergence nor a panic in production code", failure.Kind)
			}
		case !k.replay:
			// Its saved trace may differ from run to run, as a concurrent history does.
			best = k.plainKill()
		case slices.Contains(k.models, failure.Model):
			return kill(failure, result.ID(result.KindReplay, failure.Model))
		default:
			best = kill(failure, k.test.ResultID())
		}
	}
	return best
}

func (k killer) plainKill() verdict {
	return verdict{outcome: result.Pass, reason: "killed by " + k.test.String(), killedBy: k.test.ResultID()}
}

func isFailure(attr gotest.Attr) bool { return attr.Key == replayreport.KeyFailure }

func kill(failure replayreport.Failure, by string) verdict {
	return verdict{outcome: result.Pass, reason: fmt.Sprintf("killed by a %s in %s", failure.Kind, by), killedBy: by, trace: failure.Trace}
}
