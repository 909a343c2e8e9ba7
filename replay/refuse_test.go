package replay_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/replay"
	"github.com/surety/surety/seeds"
)

type held struct{ Owner string }

// lockDriver has the lease's acquire and release. whenHeld answers an acquire while there is an owner.
func lockDriver(whenHeld func(lock *held, worker string) error) func(testing.TB) replay.Driver[held] {
	return func(testing.TB) replay.Driver[held] {
		var lock held
		return replay.Driver[held]{State: func() (held, error) { return lock, nil }, Actions: map[string]func(*replay.Step) error{
			"acquire": func(s *replay.Step) error {
				worker := replay.Pick[string](s, "w")
				if lock.Owner != "" {
					return whenHeld(&lock, worker)
				}
				lock.Owner = worker
				return nil
			},
			"release": func(s *replay.Step) error {
				if lock.Owner != replay.Pick[string](s, "w") {
					return replay.ErrRefused
				}
				lock.Owner = ""
				return nil
			},
		}}
	}
}

func TestRefusalsFailUnlessTheCodeRefusesAndStays(t *testing.T) {
	inLeaseProject(t)
	spec := replay.Open[held](t, "lease", "lease_large")
	type calls = []replay.Event[held]
	call := func(action string, picks replay.Picks) replay.Event[held] {
		return replay.Event[held]{Action: action, Picks: picks}
	}
	b := replay.Picks{"w": "b"}
	both := calls{call("acquire", b), call("release", b)}
	refuses := func(*held, string) error { return replay.ErrRefused }
	run := func(whenHeld func(*held, string) error, tried calls) *probe {
		return probed(t, func(t testing.TB) {
			// Ten steps cannot use up the model's six tokens, past which it disables what the code allows.
			seeds.Stateful(t, spec.Refusals(t, lockDriver(whenHeld), func(held) calls { return tried }), seeds.Cases(30), seeds.MaxSize(10))
		})
	}
	assert.Empty(t, run(refuses, both).log)

	for said, whenHeld := range map[string]func(*held, string) error{
		`divergence at try acquire(w = "b"): the model disables the call, and the code accepted it`: func(*held, string) error { return nil },
		`divergence at try acquire(w = "b"): the code's state is not the model's`:                   func(l *held, w string) error { l.Owner = w; return replay.ErrRefused },
		"the driver's action failed: no disk":                                                       func(*held, string) error { return errors.New("no disk") },
		"panicked: boom":                                                                            func(*held, string) error { panic("boom") },
	} {
		log := run(whenHeld, both).log
		assert.Contains(t, log, said)
		assert.Regexp(t, `sequential=\[acquire\(w = "."\) try acquire\(w = "b"\)\]`, log, "it shrinks to two commands")
	}

	run(refuses, nil).requireFailure(t, replayreport.Setup, "no call was tried")
	run(refuses, calls{call("write", b)}).requireFailure(t, replayreport.Setup, `"write" is to be tried`)
	run(refuses, calls{call("acquire", replay.Picks{"w": 2})}).requireFailure(t, replayreport.Setup, `pick "w"`)
	assert.Contains(t, run(refuses, calls{call("release", nil)}).log, `asks for the pick "w" as string, and the call gives <nil>`)
	probed(t, func(t testing.TB) {
		onlyWhenFree := func(now held) calls { return map[string]calls{"": both}[now.Owner] }
		seeds.Stateful(t, spec.Refusals(t, lockDriver(refuses), onlyWhenFree), seeds.Cases(30), seeds.MaxSize(10))
	}).requireFailure(t, replayreport.Setup, "no walk tried acquire where")
}
