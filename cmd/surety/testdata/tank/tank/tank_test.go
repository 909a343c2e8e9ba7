package tank

import (
	"testing"

	"github.com/surety/surety/replay"
)

func TestConforms(t *testing.T) {
	replay.Run(t, "tank", func(testing.TB) replay.Driver[Tank] {
		var tank Tank
		return replay.Driver[Tank]{
			Actions: map[string]func(*replay.Step) error{
				"fill":  func(s *replay.Step) error { tank.Fill(replay.Pick[int](s, "n")); return nil },
				"drain": func(*replay.Step) error { tank.Drain(); return nil },
			},
			State: func() (Tank, error) { return tank, nil },
		}
	})
}

func TestDrain(t *testing.T) {
	tank := Tank{Level: 2}
	if tank.Drain(); tank.Level != 0 {
		t.Fatalf("level %d after a drain", tank.Level)
	}
}
