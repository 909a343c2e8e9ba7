package stock

import (
	"testing"

	"github.com/surety/surety/replay"
)

type state struct {
	Items    int
	Accepted bool
}

func newDriver(testing.TB) replay.Driver[state] {
	shelf, accepted := new(Shelf), true
	return replay.Driver[state]{
		Actions: map[string]func(*replay.Step) error{
			"add":  func(s *replay.Step) error { accepted = shelf.Add(replay.Pick[int](s, "n")); return nil },
			"take": func(*replay.Step) error { accepted = shelf.Take(); return nil },
		},
		State: func() (state, error) { return state{shelf.Items(), accepted}, nil },
	}
}

func TestShelfConforms(t *testing.T) { replay.Run(t, "stock", newDriver) }
