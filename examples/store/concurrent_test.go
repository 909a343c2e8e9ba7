package store_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/lease/store"

	"github.com/surety/surety/replay"
	"github.com/surety/surety/seeds"
)

const callsEach = 12

// TestStoreIsLinearizable has porcupine find, for each history of real goroutines, an order of
// the calls that the model allows.
func TestStoreIsLinearizable(t *testing.T) {
	spec := replay.Open[state](t, "lease", "lease_open")
	random := rand.New(rand.NewPCG(uint64(seeds.Seed(t)), 0))
	for range seeds.Count(t, 20) {
		spec.Linearizable(t, contend(random), time.Minute)
	}
}

// contend lets three workers and the clock run at once. The seed chooses the calls, and Go's scheduler their order.
func contend(random *rand.Rand) []replay.Call[state] {
	var (
		clock   fakeClock
		s       = store.New(ttl, clock.now)
		names   = []string{"a", "b", "c"}
		actions = slices.Sorted(maps.Keys(calls))
		history = history{byClient: make([][]replay.Call[state], len(names)+1)}
		clients sync.WaitGroup
	)
	start := make(chan struct{})
	for client, name := range names {
		w, random := &worker{name: name}, rand.New(rand.NewPCG(random.Uint64(), 0))
		clients.Go(func() {
			<-start
			for range callsEach {
				action := "acquire"
				if w.token != 0 {
					action = actions[random.IntN(len(actions))]
				}
				history.record(client, func() replay.Event[state] { return act(s, w, action) })
			}
		})
	}
	observer := len(names)
	clients.Go(func() {
		<-start
		for range callsEach {
			history.record(observer, func() replay.Event[state] { clock.advance(tick); return replay.Event[state]{Action: "tick"} })
			history.record(observer, func() replay.Event[state] { return look(s) })
		}
	})
	close(start)
	clients.Wait()
	history.record(observer, func() replay.Event[state] { return look(s) })
	return slices.Concat(history.byClient...)
}

// act makes one call. The worker sees only its answer and its token, so the event asks only for those.
func act(s *store.Store, w *worker, action string) replay.Event[state] {
	got := answer(calls[action](s, w))
	token := w.token
	return replay.Event[state]{
		Action: action, Picks: replay.Picks{"w": w.name}, Note: got,
		Fits: func(_, after state) bool { return after.Answer == got && after.Held[w.name] == token },
	}
}

// look is an event without an action: the model must be in a state that explains the snapshot.
func look(s *store.Store) replay.Event[state] {
	saw := s.Snapshot()
	return replay.Event[state]{Note: fmt.Sprintf("%+v", saw), Fits: func(_, now state) bool {
		return now.Token == saw.Token && time.Duration(now.Left)*tick == saw.Left && slices.Equal(now.Log, saw.Log)
	}}
}

// history times calls by a counter, which unlike a clock never gives one reading twice.
type history struct {
	counter  atomic.Int64
	byClient [][]replay.Call[state]
}

func (h *history) record(client int, call func() replay.Event[state]) {
	began := h.counter.Add(1)
	runtime.Gosched() // or one client would take the lock again and again, while the others wait
	event := call()
	h.byClient[client] = append(h.byClient[client], replay.Call[state]{
		Client: client, Began: began, Ended: h.counter.Add(1), Events: []replay.Event[state]{event},
	})
}
