package ready_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/replay"
	"github.com/surety/surety/seeds"
)

// storedState leaves out the reply, which a refusal changes.
type storedState struct {
	States     []string
	Verdict    verdict
	Judgements []judgement
}

func TestStoreRefusesWhatTheModelDisables(t *testing.T) {
	model := replay.Open[storedState](t, "attempts", "attempts_unbounded")
	seeds.Stateful(t, model.Refusals(t, refusingDriver, doubtfulCalls), seeds.Cases(60), seeds.MaxSize(30))
}

func doubtfulCalls(s storedState) []replay.Event[storedState] {
	type call = replay.Event[storedState]
	// The model has some refusals as steps that change nothing. What it disables is their success.
	changes := func(before, after storedState) bool { return !reflect.DeepEqual(before, after) }
	unborn := len(s.States) + 1
	calls := []call{
		{Action: "poll", Picks: replay.Picks{"id": unborn}},
		{Action: "waive", Picks: replay.Picks{"check": "unit", "fault": fault{}}, Fits: changes},
	}
	for _, id := range []int{-1, 0, unborn} {
		calls = append(calls, call{Action: "cancel", Picks: replay.Picks{"id": id, "fault": fault{}}, Fits: changes})
	}
	for i := range s.States {
		for _, ending := range []string{"pass", "fail"} {
			calls = append(calls, call{Action: "finish", Picks: replay.Picks{"id": i + 1, "ending": ending, "fault": fault{}}})
		}
	}
	return calls
}

// refusingDriver is the replay's driver, but for supervisors that do not know when to stop.
func refusingDriver(t testing.TB) replay.Driver[storedState] {
	w := &memoryWorld{disk: memdisk.New(), supervisors: map[string]memorySupervisor{}}
	s := newSession(w)
	all, over := s.actions(), map[int]bool{}
	actions := maps.Clone(all)
	maps.DeleteFunc(actions, func(name string, _ func(*replay.Step) error) bool {
		return !slices.Contains([]string{"start", "waive", "unlock", "changeInput", "redeclare"}, name)
	})
	id := func(step *replay.Step) int { return replay.Pick[int](step, "id") }

	// The attempt is lost as by a death, but its process can still call.
	actions["kill"] = func(step *replay.Step) error {
		over[id(step)] = true
		s.remove(store.Folder(s.handle(id(step))) + ".lock")
		return nil
	}
	actions["finish"] = func(step *replay.Step) error {
		supervisor, ok := w.supervisors[s.handle(id(step))]
		switch {
		case !ok:
			s.reply = reply{Outcome: "failed"} // a start that failed gave nobody the duty
		case over[id(step)]:
			// Straight to the store, since a second receipt would be turned down before that.
			w.afflict(supervisor.Process, fault{})
			state := map[string]history.State{"pass": history.Passed, "fail": history.Failed}[replay.Pick[string](step, "ending")]
			s.reply = answer(supervisor.Finish(t.Context(), history.Finish{State: state}), "finished")
		default:
			over[id(step)] = true
			return all["finish"](step)
		}
		return nil
	}
	for _, name := range []string{"poll", "cancel"} {
		actions[name] = func(step *replay.Step) error {
			if known := s.handles; id(step)+1 == len(known) {
				s.handles = append(slices.Clip(known), history.Handle(s.subject("unit"), [6]byte{1}))
				defer func() { s.handles = known }()
			}
			return all[name](step)
		}
	}
	for name, act := range actions {
		actions[name] = func(step *replay.Step) error {
			s.reply = reply{}
			err := act(step)
			if _, refused := refusals[s.reply.Outcome]; err == nil && (refused || s.reply.Outcome == "failed") {
				return fmt.Errorf("%w: %s", replay.ErrRefused, s.reply.Outcome)
			}
			return err
		}
	}
	return replay.Driver[storedState]{Actions: actions, State: func() (storedState, error) {
		seen := w.observe(s)
		return storedState{seen.States, seen.Verdict, seen.Judgements}, nil
	}}
}
