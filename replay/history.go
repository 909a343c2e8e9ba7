package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surety/surety/internal/replayreport"
)

// Call is one call of a concurrent history.
type Call[S any] struct {
	// Client numbers the goroutine or process, from 0. A client makes one call at a time.
	Client int
	// Began is read before the call and Ended after it, from one clock that all clients share and
	// that moves between a client's readings. Among goroutines, add to an atomic counter.
	Began, Ended int64
	// Events take effect together, at one instant of the call. Most calls are one event.
	Events []Event[S]
	// Pending marks a call that never returned, and so took effect or did not. Its Ended is 0,
	// or a time after which it can no longer have, such as that of its process's death.
	Pending bool
}

// String gives the call's events.
func (c Call[S]) String() string {
	var texts []string
	for _, e := range c.Events {
		texts = append(texts, e.String())
	}
	if c.Pending {
		texts = append(texts, "never returned")
	}
	return strings.Join(texts, "; ")
}

func (c Call[S]) end() int64 {
	if c.Pending && c.Ended == 0 {
		return math.MaxInt64
	}
	return c.Ended
}

// survey counts a history's calls. It refuses one in which porcupine could not see a fault: it
// takes an empty history for a legal one, and reorders calls whose times tie.
func survey[S any](history []Call[S]) (counts replayreport.History, err error) {
	returned, latest := map[int]int64{}, int64(math.MinInt64)
	for _, c := range slices.SortedFunc(slices.Values(history), func(a, b Call[S]) int { return cmp.Compare(a.Began, b.Began) }) {
		if last, ok := returned[c.Client]; ok && c.Began <= last || c.end() <= c.Began {
			return counts, fmt.Errorf("the clock of client %d did not advance around its call at %d, %s", c.Client, c.Began, c)
		}
		if c.Pending {
			counts.Pending++
			continue
		}
		if counts.Calls++; c.Began < latest {
			counts.Overlapping++
		}
		returned[c.Client], latest = c.Ended, max(latest, c.Ended)
	}
	if counts.Calls == 0 {
		return counts, errors.New("no call returned")
	}
	return counts, nil
}
