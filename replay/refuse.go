package replay

import (
	"errors"
	"fmt"
	"maps"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/quint"
)

// ErrRefused is what the driver of [Spec.Refusals] returns, or wraps, when the code turns a call down.
var ErrRefused = errors.New("refused")

// Refusals returns gopter commands, for seeds.Stateful, that walk the model by the actions that
// the driver has. On the way they try calls that the model disables. The driver must answer each
// with [ErrRefused], and the code must stay in the model's state. After a step that the model takes,
// the state alone decides.
//
// calls lists what is worth trying in a state, by Action, Picks and perhaps Fits. Those that the
// model allows there are passed over. Each pick must have the very type that the driver asks for.
// When t ends, it fails unless every action that calls named was refused at least once.
func (s *Spec[S]) Refusals(t testing.TB, newDriver func(t testing.TB) Driver[S], calls func(S) []Event[S]) commands.Commands {
	t.Helper()
	r := &refusals[S]{Spec: s, engine: newEngine(t, newDriver, nil), calls: calls, refused: map[string]int{}}
	probe := newTrial(r.engine)
	if f := probe.close(); f != nil {
		s.stop(t, f.kind, errors.New(f.message))
	}
	r.walked = slices.DeleteFunc(slices.Clone(s.actions), func(action string) bool { return action == "" || probe.driver.actions[action] == nil })
	t.Cleanup(func() {
		if err := r.unproven(); err != nil && (r.fault != nil || !t.Failed()) {
			s.stop(t, replayreport.Setup, err)
		}
	})
	return &commands.ProtoCommands{
		InitialStateGen: gen.IntRange(0, len(s.initial)-1).Map(func(i int) position { return position{s.initial[i].To, i} }),
		GenCommandFunc: func(at commands.State) gopter.Gen {
			return func(p *gopter.GenParameters) *gopter.GenResult {
				return gopter.NewGenResult(r.draw(at.(position).state, p.Rng), gopter.NoShrinker)
			}
		},
		NewSystemUnderTestFunc: func(at commands.State) commands.SystemUnderTest {
			tr, start := newTrial(r.engine), s.initial[at.(position).start]
			init := tr.driver.actions[s.model.Init]
			if init == nil {
				init = tr.driver.actions["init"]
			}
			tr.call(init, &Step{picks: start.Picks}, false)
			tr.expect(s.comparison, s.variables(start.To))
			return tr
		},
		DestroySystemUnderTestFunc: func(sut commands.SystemUnderTest) {
			// No postcondition is left to report a cleanup's failure.
			tr := sut.(*trial)
			if f := tr.close(); f != nil && !tr.reported {
				r.note(errors.New(f.message))
			}
		},
	}
}

// position is gopter's state. It prints as the way in which init went.
type position struct {
	state quint.State
	start int
}

func (p position) String() string { return fmt.Sprint(p.start) }

type refusals[S any] struct {
	*Spec[S]
	engine *engine
	calls  func(S) []Event[S]
	walked []string
	// refused counts the refusals of each action that calls has named.
	refused map[string]int
	// fault is the first error that gopter has no place for.
	fault error
}

func (r *refusals[S]) note(err error) {
	if r.fault == nil {
		r.fault = err
	}
}

func (r *refusals[S]) unproven() error {
	if late := r.engine.late.Load(); late != nil {
		r.note(errors.New(late.message))
	}
	untried := slices.DeleteFunc(slices.Sorted(maps.Keys(r.refused)), func(action string) bool { return r.refused[action] > 0 })
	switch {
	case r.fault != nil:
		return r.fault
	case len(r.refused) == 0:
		return errors.New("no call was tried: list some, and give the commands to seeds.Stateful")
	case len(untried) > 0:
		return fmt.Errorf("no walk tried %s where the model disables it: list other picks, or walk further", strings.Join(untried, ", "))
	}
	return nil
}

// draw gives a disabled call one time in three, and always if the walk cannot go on.
func (r *refusals[S]) draw(from quint.State, random *rand.Rand) commands.Command {
	decoded, err := r.decode(from)
	r.note(err)
	// Where there is nothing to do, the states are only compared again.
	drawn := command[S]{refusals: r}
	listed := r.calls(decoded)
	for _, i := range random.Perm(len(listed)) {
		e := listed[i]
		if r.refused[e.Action] += 0; !slices.Contains(r.walked, e.Action) {
			r.note(fmt.Errorf("%q is to be tried, but the model and the driver share only the actions %q", e.Action, r.walked))
		} else if err := r.validate(e); err != nil {
			r.note(err)
		} else if try := (command[S]{refusals: r, tried: &e}); drawn.tried == nil && try.PreCondition(position{state: from}) {
			drawn = try
		}
	}
	if drawn.tried != nil && random.Intn(3) == 0 {
		return drawn
	}
	for _, i := range random.Perm(len(r.walked)) {
		moves, err := r.stepper.Moves(from, r.walked[i])
		if r.note(err); len(moves) > 0 {
			return command[S]{refusals: r, action: r.walked[i], picks: moves[random.Intn(len(moves))].Picks}
		}
	}
	return drawn
}
