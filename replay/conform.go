package replay

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint/itf"
)

// conform is the whole judgement of a driver: it follows the traces, those take
// all of the actions, and it follows no counterexample. The counterexamples come
// last, so that wrong code is told by where it leaves the model.
func (e *engine) conform(actions []string, traces iter.Seq2[*itf.Trace, error], refuted source) (replayreport.Report, *failure) {
	sampled := 0
	paths := distinct(func(yield func(path, error) bool) {
		for trace, err := range traces {
			if sampled++; !yield(path{Trace: trace}, err) {
				return
			}
		}
	})
	if e.covering {
		paths = covering(paths, e.coverKeys)
	}
	followed, f := e.drivePaths(paths)
	if f != nil {
		return replayreport.Report{}, f
	}
	if err := followed.checkTakes(actions); err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	diverged, f := e.drivePaths(distinct(refuted))
	if f != nil {
		return replayreport.Report{}, f
	}
	return replayreport.Report{
		Subset: e.covering, Traces: sampled, Distinct: followed.paths, Steps: followed.steps,
		Actions: followed.actions, Counterexamples: diverged.paths, Uncompared: followed.uncompared,
	}, nil
}

// tally counts what was driven.
type tally struct {
	paths, steps int
	actions      map[string]int
	uncompared   []string
}

func (t *tally) add(p path, c *comparison) {
	t.paths++
	t.steps += len(p.States) - 1
	for _, s := range p.States[1:] {
		t.actions[s.Action]++
	}
	t.uncompared = c.uncompared
}

func (t *tally) checkTakes(actions []string) error {
	if t.paths == 0 {
		return errors.New("there are no traces to replay")
	}
	if t.steps == 0 {
		return errors.New("no trace takes a step: the model's step is never enabled")
	}
	var untaken []string
	for _, action := range actions {
		if action == "" {
			return errUnnamed
		}
		if t.actions[action] == 0 {
			untaken = append(untaken, action)
		}
	}
	if len(untaken) > 0 {
		return fmt.Errorf("no trace took %s: raise the model's traces or steps, or mend the guard that keeps it disabled",
			strings.Join(untaken, ", "))
	}
	return nil
}

var errUnnamed = errors.New("the model has a step that records no action: name the action, " +
	"by making each branch of `any` a call of an `action` definition")
