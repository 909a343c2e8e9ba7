package replay_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surety/surety/replay"
	"github.com/surety/surety/replay/internal/stock"
)

// t is the test of which an example is the body.
var t *testing.T

func TestExamples(test *testing.T) {
	test.Chdir("internal/stock")
	for name, example := range map[string]func(){"Run": ExampleRun, "Judge": ExampleSpec_Judge, "Linearizable": ExampleSpec_Linearizable} {
		test.Run(name, func(own *testing.T) { t = own; example() })
	}
}

// The model named stock has the variables items and accepted, and the actions add, which picks n, and take.
func ExampleRun() {
	type state struct {
		Items    int
		Accepted bool
	}
	replay.Run(t, "stock", func(testing.TB) replay.Driver[state] {
		shelf, accepted := new(stock.Shelf), true
		return replay.Driver[state]{
			Actions: map[string]func(*replay.Step) error{
				"add":  func(s *replay.Step) error { accepted = shelf.Add(replay.Pick[int](s, "n")); return nil },
				"take": func(*replay.Step) error { accepted = shelf.Take(); return nil },
			},
			State: func() (state, error) { return state{shelf.Items(), accepted}, nil },
		}
	})
}

// An event may leave its picks open. No n lets one add put four items on the shelf.
func ExampleSpec_Judge() {
	type state struct{ Items int }
	spec := replay.Open[state](t, "stock", "")

	if err := spec.Judge([]replay.Event[state]{{Action: "add"}, {Action: "take", State: &state{Items: 2}}}); err != nil {
		t.Error(err)
	}
	err := spec.Judge([]replay.Event[state]{{Action: "add", State: &state{Items: 4}}})
	if _, diverged := errors.AsType[*replay.DivergenceError](err); !diverged {
		t.Errorf("want a divergence, got %v", err)
	}
}

// Three goroutines each add two items to a shelf for five. The model must explain who was refused.
func ExampleSpec_Linearizable() {
	type state struct{ Accepted bool }
	var (
		shelf   stock.Shelf
		lock    sync.Mutex
		clock   atomic.Int64
		clients sync.WaitGroup
	)
	history := make([]replay.Call[state], 3)
	for client := range history {
		began := clock.Add(1)
		clients.Go(func() {
			lock.Lock()
			accepted := shelf.Add(2)
			lock.Unlock()
			history[client] = replay.Call[state]{Client: client, Began: began, Ended: clock.Add(1), Events: []replay.Event[state]{
				{Action: "add", Picks: replay.Picks{"n": 2}, State: &state{accepted}},
			}}
		})
	}
	clients.Wait()
	replay.Open[state](t, "stock", "").Linearizable(t, history, time.Minute)
}
