package store_test

import (
	"testing"

	"example.com/lease/store"

	"github.com/surety/surety/replay"
)

// TestStoreConforms takes the store through every transition of the model.
func TestStoreConforms(t *testing.T) { replay.Run(t, "lease", newDriver) }

// newDriver makes a fresh store for one trace. It is never shown the state that the model expects.
func newDriver(testing.TB) replay.Driver[state] {
	var (
		clock   fakeClock
		s       = store.New(ttl, clock.now)
		workers = map[string]*worker{"a": {name: "a"}, "b": {name: "b"}}
		last    error
	)
	actions := map[string]func(*replay.Step) error{
		"tick": func(*replay.Step) error { clock.advance(tick); return nil },
	}
	for action, call := range calls {
		actions[action] = func(step *replay.Step) error {
			// The model foresees a refusal, so it is part of the state and no error of the driver's.
			last = call(s, workers[replay.Pick[string](step, "w")])
			return nil
		}
	}
	return replay.Driver[state]{Actions: actions, State: func() (state, error) {
		now := s.Snapshot()
		held := map[string]store.Token{}
		for name, w := range workers {
			held[name] = w.token
		}
		return state{Token: now.Token, Left: int(now.Left / tick), Log: now.Log, Held: held, Answer: answer(last)}, nil
	}}
}
