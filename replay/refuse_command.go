package replay

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint"
)

// command is a call that the model disables, or else a step of the model.
type command[S any] struct {
	*refusals[S]
	tried  *Event[S]
	action string
	picks  map[string]value.Value
}

func (c command[S]) String() string {
	if c.tried != nil {
		return "try " + c.tried.String()
	}
	return value.Call(c.action, c.picks)
}

// from gives the state after the command, and whether it applies. Shrinking moves it to other states.
func (c command[S]) from(state quint.State) (quint.State, bool) {
	if c.tried != nil {
		moves, err := c.moves(state, *c.tried)
		c.note(err)
		return state, err == nil && len(moves) == 0
	}
	if c.action == "" {
		return state, true
	}
	moves, err := c.stepper.Moves(state, c.action)
	c.note(err)
	i := slices.IndexFunc(moves, func(m quint.Move) bool { return maps.EqualFunc(m.Picks, c.picks, value.Equal) })
	if i < 0 {
		return state, false
	}
	return moves[i].To, true
}

func (c command[S]) PreCondition(at commands.State) bool {
	_, applies := c.from(at.(position).state)
	return applies
}

func (c command[S]) NextState(at commands.State) commands.State {
	next := at.(position)
	next.state, _ = c.from(next.state)
	return next
}

func (c command[S]) Run(sut commands.SystemUnderTest) commands.Result {
	tr := sut.(*trial)
	if c.tried == nil {
		tr.call(tr.driver.actions[c.action], &Step{picks: c.picks}, false)
	} else {
		given := Picks{}
		maps.Copy(given, c.tried.Picks)
		tr.call(tr.driver.actions[c.tried.Action], &Step{given: given}, true)
		c.refused[c.tried.Action]++ // or the property fails
	}
	return tr
}

func (c command[S]) PostCondition(at commands.State, ran commands.Result) *gopter.PropResult {
	tr := ran.(*trial)
	tr.expect(c.comparison, c.variables(at.(position).state))
	f := tr.t.failure.Load()
	if f == nil || tr.reported {
		return gopter.NewPropResult(f == nil, "")
	}
	tr.reported = true
	return gopter.NewPropResult(false, fmt.Sprintf("%s at %s: %s\n%s%s", f.kind, c, f.message, f.stack, tr.t.logged()))
}

func givenPick[T any](s *Step, name string) T {
	picked, ok := s.given[name].(T)
	if !ok {
		s.t.Fatalf("the driver asks for the pick %q as %s, and the call gives %T", name, reflect.TypeFor[T](), s.given[name])
	}
	return picked
}

// trial is one driver under commands. gopter runs on after a failure, and the driver must not.
type trial struct {
	*walk
	driver driver
	// reported is set once a postcondition has shown the failure.
	reported bool
}

func newTrial(e *engine) *trial {
	tr := &trial{walk: &walk{engine: e, t: newPathT(e), began: time.Now()}}
	tr.do(func() (err error) {
		tr.driver, err = e.newDriver(tr.t)
		return err
	})
	return tr
}

// do takes an error for the driver's own fault.
func (tr *trial) do(work func() error) {
	if tr.t.Failed() {
		return
	}
	tr.supervise("the step", func() {
		if err := work(); err != nil {
			tr.t.fail(setupFailure(err))
		}
	})
}

func (tr *trial) call(act func(*Step) error, step *Step, disabled bool) {
	if step.t = tr.t; act == nil {
		return
	}
	tr.do(func() error {
		switch err := act(step); {
		case err == nil && disabled:
			tr.t.fail(&failure{kind: replayreport.Divergence, message: "the model disables the call, and the code accepted it"})
		case err != nil && !errors.Is(err, ErrRefused):
			return fmt.Errorf("the driver's action failed: %w", err)
		}
		return nil
	})
}

func (tr *trial) expect(c *comparison, want map[string]value.Value) {
	tr.do(func() error {
		got, err := tr.driver.state()
		if err != nil {
			return fmt.Errorf("the driver's State failed: %w", err)
		}
		differences, err := c.differences(want, got)
		if len(differences) > 0 {
			tr.t.fail(divergence(differences))
		}
		return err
	})
}

// close cleans up, and returns the trial's failure, if any.
func (tr *trial) close() *failure {
	tr.t.cancel()
	for cleanup := tr.t.popCleanup(); cleanup != nil; cleanup = tr.t.popCleanup() {
		tr.supervise("a cleanup", cleanup)
	}
	return tr.t.end()
}
