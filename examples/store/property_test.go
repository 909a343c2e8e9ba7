package store_test

import (
	"errors"
	"testing"
	"time"

	"example.com/lease/store"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/surety/surety/seeds"
)

// The model counts whole ticks. This property takes any start and any ttl, to the nanosecond.
func TestALeaseLastsExactlyItsTTL(t *testing.T) {
	nanoseconds := gen.Int64Range(1, int64(24*time.Hour))
	seeds.Check(t, prop.ForAll(func(start, ttl int64) string {
		var clock fakeClock
		clock.advance(time.Duration(start))
		s := store.New(time.Duration(ttl), clock.now)
		token, err := s.Acquire()
		if err != nil {
			return "a new store refused a lease"
		}
		clock.advance(time.Duration(ttl - 1))
		if s.Write(token, "in time") != nil {
			return "the lease ended early"
		}
		clock.advance(1)
		if !errors.Is(s.Write(token, "late"), store.ErrStale) {
			return "the lease outlasted its ttl"
		}
		return ""
	}, nanoseconds.WithLabel("start"), nanoseconds.WithLabel("ttl")), seeds.Cases(500))
}
