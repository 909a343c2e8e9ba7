// Package store is a log that one worker at a time may write to, under a lease that expires.
//
// A worker can stall past the end of its lease without knowing it. So each lease comes with a
// fencing token, higher than any before, and the store takes only the token of the live lease.
package store

import (
	"errors"
	"slices"
	"sync"
	"time"
)

var (
	// ErrHeld says that a lease is live, so that no other can begin.
	ErrHeld = errors.New("the lease is held")
	// ErrStale says that a token is not that of the live lease.
	ErrStale = errors.New("the token is stale")
)

// Token names one lease. The first is 1.
type Token uint64

// Entry is a write that the store took.
type Entry struct {
	Token Token
	Value string
}

// Store is safe for concurrent use. Each call reads the clock once, under the lock, and takes
// effect at that instant.
type Store struct {
	ttl time.Duration
	now func() time.Time

	mu      sync.Mutex
	token   Token     // of the newest lease
	expires time.Time // the first instant at which that lease is over
	log     []Entry
}

// New returns an empty store whose leases last for ttl by the given clock, such as time.Now.
func New(ttl time.Duration, now func() time.Time) *Store {
	return &Store{ttl: ttl, now: now}
}

// Acquire begins a lease, or returns ErrHeld.
func (s *Store) Acquire() (Token, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	if s.live(now) {
		return 0, ErrHeld
	}
	s.token++
	s.expires = now.Add(s.ttl)
	return s.token, nil
}

// Renew makes the lease last for a whole ttl from now, or returns ErrStale.
func (s *Store) Renew(token Token) error {
	return s.fenced(token, func(now time.Time) { s.expires = now.Add(s.ttl) })
}

// Release ends the lease at once, or returns ErrStale.
func (s *Store) Release(token Token) error {
	return s.fenced(token, func(now time.Time) { s.expires = now })
}

// Write adds a value to the log, or returns ErrStale.
func (s *Store) Write(token Token, value string) error {
	return s.fenced(token, func(time.Time) { s.log = append(s.log, Entry{token, value}) })
}

// Snapshot is the store at one instant.
type Snapshot struct {
	Token Token         // of the newest lease, or 0 before the first
	Left  time.Duration // of that lease, or 0 once it is over
	Log   []Entry
}

// Snapshot returns a copy of the store's state. It needs no lease.
func (s *Store) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Snapshot{Token: s.token, Left: max(0, s.expires.Sub(s.now())), Log: slices.Clone(s.log)}
}

// fenced makes a change only for the holder of the live lease.
func (s *Store) fenced(token Token, change func(now time.Time)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	if token != s.token || !s.live(now) {
		return ErrStale
	}
	change(now)
	return nil
}

func (s *Store) live(now time.Time) bool { return now.Before(s.expires) }
