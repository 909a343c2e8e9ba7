package replay

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint/itf"
)

// spec is what a driver is held to.
type spec struct {
	// actions names all that the model's step can do.
	actions         []string
	traces          iter.Seq2[*itf.Trace, error]
	counterexamples source
	// defectActions names all that the defects' steps can do. It is slow, and seldom needed.
	defectActions func() ([]string, error)
}

// conform is the whole judgement of a driver: it follows the traces, those take
// all of the actions, and it follows no counterexample. The counterexamples come
// last, so that wrong code is told by where it leaves the model.
func (e *engine) conform(m spec) (replayreport.Report, *failure) {
	sampled := 0
	paths := distinct(func(yield func(path, error) bool) {
		for trace, err := range m.traces {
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
	if err := followed.checkTakes(m.actions); err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	diverged, f := e.drivePaths(distinct(m.counterexamples))
	if f != nil {
		return replayreport.Report{}, f
	}
	if err := e.checkHandlers(m, followed, diverged); err != nil {
		return replayreport.Report{}, setupFailure(err)
	}
	return replayreport.Report{
		Subset: e.covering, Traces: sampled, Distinct: followed.paths, Steps: followed.steps,
		Actions: followed.actions, Counterexamples: diverged.paths, Uncompared: followed.uncompared,
	}, nil
}

// checkHandlers refuses a driver's action that neither the model nor a defect has.
// Otherwise an action could drop out of the model's step, and still look replayed.
func (e *engine) checkHandlers(m spec, followed, diverged tally) error {
	idle := slices.DeleteFunc(slices.Clone(e.handled), func(action string) bool {
		return action == "init" || action == e.init || followed.actions[action]+diverged.actions[action] > 0
	})
	if len(idle) == 0 {
		return nil
	}
	spare, err := m.defectActions()
	if err != nil {
		return err
	}
	if idle = slices.DeleteFunc(idle, func(action string) bool { return slices.Contains(spare, action) }); len(idle) > 0 {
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
