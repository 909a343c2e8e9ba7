package store_test

import (
	"runtime"
	"sync/atomic"
	"time"
)

// fakeClock moves only when it is told to. It is safe for concurrent use.
type fakeClock struct{ elapsed atomic.Int64 }

func (c *fakeClock) advance(d time.Duration) { c.elapsed.Add(int64(d)) }

// now also yields, so that other goroutines get to run in the middle of a call, even on one core.
func (c *fakeClock) now() time.Time {
	defer runtime.Gosched()
	return time.Unix(0, c.elapsed.Load())
}
