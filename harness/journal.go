package harness

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// journal takes results from many goroutines, and stores each as it comes.
type journal struct {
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
	rerun := []string{"--only", r.ID}
	if !slices.Contains(j.run.Planned, r.ID) {
		j.run.Planned = append(j.run.Planned, r.ID)
		_, name, _ := result.SplitID(r.ID)
		model, _, _ := strings.Cut(name, "/")
		rerun = []string{"--model", model}
	}
	r.Tree, r.Seed = j.run.Input.Tree, cmp.Or(r.Seed, j.run.Seed)
	if r.Outcome != result.Pass {
		r.Reason = cmp.Or(r.Reason, "no reason was given")
		r.Reproduce = cmp.Or(r.Reproduce, checkCommand(j.run, rerun))
	}
	j.run.Results = append(j.run.Results, r)
	// Every save holds all results so far, and the last one's error is reported.
	_ = j.out.Save(j.run)
	j.report(r)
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

func checkCommand(run result.Run, selection []string) string {
	args := append([]string{"surety", "check"}, selection...)
	if run.Profile != config.ProfileCI {
		args = append(args, "--profile", run.Profile)
	}
	if run.Seed != config.DefaultSeed {
		args = append(args, "--seed="+run.Seed)
	}
	return plain.Command(args...)
}
