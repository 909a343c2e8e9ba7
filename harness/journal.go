package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/surety/surety/harness/internal/findings"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

// journal takes results from many goroutines, and stores each as it comes.
type journal struct {
	config   *config.Config
	out      *outdir.Dir
	progress func(done, planned int, last result.Result)

	mu  sync.Mutex
	run result.Run
	// declared counts the ids that were planned from the start.
	declared int
}

func (j *journal) begin() error {
	j.run.Planned, j.declared = slices.Clone(j.run.Planned), len(j.run.Planned)
	j.report(result.Result{})
	return j.out.Begin(j.run)
}

func (j *journal) report(last result.Result) {
	if j.progress != nil {
		j.progress(len(j.run.Results), len(j.run.Planned), last)
	}
}

// add also takes a result that no plan could name: one of the invariants and
// observations that a model declares in its own file.
func (j *journal) add(r result.Result) {
	j.mu.Lock()
	defer j.mu.Unlock()
	named := slices.Contains(j.run.Planned, r.ID)
	if !named {
		j.run.Planned = append(j.run.Planned, r.ID)
	}
	r = stamped(j.config, j.run, findings.Place{Root: j.config.Root, Out: j.out.Path}.Portable(r), named)
	j.run.Results = append(j.run.Results, r)
	// Every save holds all results so far, and the last one's error is reported.
	_ = j.out.Save(j.run)
	j.report(r)
}

// cutOff makes inconclusive all work that has given no result.
func (j *journal) cutOff(gap string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run.Gap = gap
	given := j.run.ByID()
	for _, id := range j.run.Planned {
		if _, ok := given[id]; !ok {
			kind, name, _ := result.SplitID(id)
			j.run.Results = append(j.run.Results, stamped(j.config, j.run, result.New(kind, name).With(result.Inconclusive, gap), true))
		}
	}
}

// end puts the results in the plan's order, which does not depend on timing.
func (j *journal) end(interrupted bool) result.Run {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run.State = result.Finished
	if interrupted {
		j.run.State = result.Interrupted
	}
	slices.Sort(j.run.Planned[j.declared:])
	order := map[string]int{}
	for i, id := range j.run.Planned {
		order[id] = i
	}
	slices.SortFunc(j.run.Results, func(a, b result.Result) int { return order[a.ID] - order[b.ID] })
	return j.run
}

// stamped fills in what every result records. named says that a plan can name it.
func stamped(c *config.Config, run result.Run, r result.Result, named bool) result.Result {
	r.Tree, r.Seed = run.Input.Tree, cmp.Or(r.Seed, run.Seed)
	if r.Outcome == result.Pass {
		return r
	}
	rerun := []string{"--only", result.WholeID(r.ID)}
	if !named {
		_, name, _ := result.SplitID(r.ID)
		model, _, _ := strings.Cut(name, "/")
		rerun = []string{"--model", model}
	}
	r.Reason, r.Reproduce = cmp.Or(r.Reason, "no reason was given"), cmp.Or(r.Reproduce, checkCommand(c, run, rerun))
	return r
}

func checkCommand(c *config.Config, run result.Run, selection []string) string {
	args := append([]string{"surety", "check"}, selection...)
	if run.Profile != config.ProfileCI {
		args = append(args, "--profile", run.Profile)
	}
	if run.Profile != config.ProfileCI || run.Seed != config.DefaultSeed {
		args = append(args, "--seed="+run.Seed)
	}
	if run.Multiplier != c.Multiplier(run.Profile) {
		return fmt.Sprintf("%s=%d %s", propreport.EnvRuns, run.Multiplier, plain.Command(args...))
	}
	return plain.Command(args...)
}
