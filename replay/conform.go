package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/surety/surety/internal/cover"
	"github.com/surety/surety/internal/replayreport"
)

// conform is the whole judgement of a driver: it follows the paths, those take
// all of the actions, and it follows no counterexample. The counterexamples come
// last, so that wrong code is told by where it leaves the model.
func (e *engine) conform(script *cover.Script) (replayreport.Report, *failure) {
	table, paths := script.Paths, script.Paths.All
	if e.covering {
		var err error
		if paths, err = covering(table, e.coverKeys); err != nil {
			return replayreport.Report{}, setupFailure(err)
		}
	}
	taken := make([]atomic.Bool, len(table.Transitions))
	followed, f := e.drivePaths(along(table, slices.Values(paths)), taken)
	if showsFault(f) {
		f = ended(table, f)
	}
	if f != nil {
		return replayreport.Report{}, f
	}
	if err := followed.checkTakes(script); err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	diverged, f := e.drivePaths(counterexamples(script.Counterexamples), nil)
	if f != nil {
		return replayreport.Report{}, f
	}
	if script.Lacking != "" {
		return replayreport.Report{}, setupFailure(errors.New(script.Lacking))
	}
	if err := e.checkHandlers(script.DefectActions, followed, diverged); err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	report := replayreport.Report{
		Subset: e.covering, Samples: script.Samples, Paths: followed.paths, Steps: followed.steps,
		Actions: followed.actions, Counterexamples: diverged.paths, Uncompared: followed.uncompared,
	}
	_, report.Transitions = table.Count(func(int32) bool { return true })
	report.Initial, report.Replayed = table.Count(func(t int32) bool { return taken[t].Load() })
	return report, nil
}

// checkHandlers refuses a driver's action that neither the model nor a defect has.
// Otherwise an action could drop out of the model's step, and still look replayed.
func (e *engine) checkHandlers(defectActions []string, followed, diverged tally) error {
	idle := slices.DeleteFunc(slices.Clone(e.handled), func(action string) bool {
		return action == "init" || action == e.init || followed.actions[action]+diverged.actions[action] > 0 ||
			slices.Contains(defectActions, action)
	})
	if len(idle) > 0 {
		return fmt.Errorf("no trace took the driver's %s: add it to the model's step, or remove it from the driver",
			strings.Join(idle, ", "))
	}
	return nil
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

func (t *tally) checkTakes(script *cover.Script) error {
	if t.paths == 0 {
		return errors.New("there are no traces to replay")
	}
	if t.steps == 0 {
		return errors.New("no trace takes a step: the model's step is never enabled")
	}
	var untaken []string
	for _, action := range script.Actions {
		if action == "" {
			return errUnnamed
		}
		if t.actions[action] == 0 {
			untaken = append(untaken, action)
		}
	}
	if len(untaken) > 0 && script.Samples == 0 {
		return fmt.Errorf("no reachable state enables %s: mend the guard, or the constants that keep it disabled", strings.Join(untaken, ", "))
	}
	if len(untaken) > 0 {
		return fmt.Errorf("no trace took %s: raise the model's traces or steps, or mend the guard that keeps it disabled",
			strings.Join(untaken, ", "))
	}
	return nil
}

var errUnnamed = errors.New("the model has a step that records no action: name the action, " +
	"by making each branch of `any` a call of an `action` definition")
