package store_test

import (
	"errors"
	"time"

	"example.com/lease/store"
)

// The model's tick, and its TTL of two ticks.
const (
	tick = time.Second
	ttl  = 2 * tick
)

// state names the variables of models/lease.qnt.
type state struct {
	Token  store.Token
	Left   int
	Log    []store.Entry
	Held   map[string]store.Token
	Answer string
}

// answer gives the store's errors the model's names.
func answer(err error) string {
	switch {
	case err == nil:
		return "ok"
	case errors.Is(err, store.ErrHeld):
		return "held"
	case errors.Is(err, store.ErrStale):
		return "stale"
	}
	return err.Error()
}

// worker keeps its last token, however old.
type worker struct {
	name  string
	token store.Token
}

// calls holds what a worker does for each of the model's actions.
var calls = map[string]func(*store.Store, *worker) error{
	"acquire": func(s *store.Store, w *worker) error {
		token, err := s.Acquire()
		if err == nil {
			w.token = token
		}
		return err
	},
	"renew":   func(s *store.Store, w *worker) error { return s.Renew(w.token) },
	"release": func(s *store.Store, w *worker) error { return s.Release(w.token) },
	"write":   func(s *store.Store, w *worker) error { return s.Write(w.token, w.name) },
}
