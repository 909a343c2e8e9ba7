package history

import (
	"errors"
	"slices"

	"github.com/surety/surety/internal/digest"
)

// Chain is all that happened to one check on one input. Its zero value has no events.
type Chain struct {
	Subject Subject
	// Attempts and Waivers are oldest first.
	Attempts []*Attempt
	Waivers  []Waiver
	// Imports are the other origins. Their attempts are not among Attempts, so none is joined or reused.
	Imports []*Foreign
	// Digests has that of each record, oldest first.
	Digests []string
	// Length counts the events, and Order is that of the newest.
	Length, Order int
	newest        string
	byHandle      map[string]*Attempt
}

// Attempt is one run of a check, or one reuse.
type Attempt struct {
	Start
	Subject Subject
	State   State
	// Began and Ended are the sequence numbers of its first and its last event; Order is that of the first.
	Began, Ended, Order int
	StartedAt, EndedAt  string
	CancelRequested     bool
	// An Imported attempt ran for another store. Its Order is that of its import.
	Imported bool
	// Finish is zero while it runs, and if it was lost. A reuse has that of its Source.
	Finish Finish
	Source *Attempt
	ending record
}

// Waiver is a [Waive] and its place in the chain.
type Waiver struct {
	Waive
	Sequence, Order int
	At              string
}

// Origin is the attempt that ran, and so holds the receipt and the logs.
func (a *Attempt) Origin() *Attempt {
	if a.Source != nil {
		return a.Source
	}
	return a
}

// Authentic reports whether the holder of this key wrote the attempt's end. Each record holds the
// digest of the one before it, so that vouches for its start too.
func (a *Attempt) Authentic(key digest.Key) bool { return a.ending.authentic(key) }

// EndDigest is the digest of the record that ended the attempt, or empty.
func (a *Attempt) EndDigest() string { return a.ending.SHA256 }

// Find returns the chain's own attempt with this handle, or nil.
func (c *Chain) Find(handle string) *Attempt { return c.byHandle[handle] }

// Latest returns the attempt that started last, or nil.
func (c *Chain) Latest() *Attempt {
	if len(c.Attempts) == 0 {
		return nil
	}
	return c.Attempts[len(c.Attempts)-1]
}

// Live returns an attempt that is running, or nil.
func (c *Chain) Live() *Attempt {
	return c.first(func(a *Attempt) bool { return a.State == Running })
}

// Joinable returns the running attempt that makes this start needless if their contexts match, or nil.
// One that was asked to stop is still joined: a second run beside it would share its checkout.
func (c *Chain) Joinable(start Start) *Attempt {
	return c.first(func(a *Attempt) bool {
		return a.State == Running && a.Declaration == start.Declaration && !a.Independent && !start.Independent
	})
}

func (c *Chain) first(match func(*Attempt) bool) *Attempt {
	if i := slices.IndexFunc(c.Attempts, match); i >= 0 {
		return c.Attempts[i]
	}
	return nil
}

// apply takes in the next event, or says why it cannot be the next.
func (c *Chain) apply(r record, event Event) error {
	follows := event.Sequence == c.Length+1 && event.Previous == c.newest && event.Order > c.Order
	if !follows || (c.Length > 0 && event.Subject != c.Subject) {
		return errors.New("it does not follow the record before it")
	}
	if err := c.change(r, event); err != nil {
		return err
	}
	c.Subject, c.Length, c.Order, c.newest = event.Subject, event.Sequence, event.Order, r.SHA256
	c.Digests = append(c.Digests, r.SHA256)
	return nil
}

func (c *Chain) change(r record, event Event) error {
	switch change := event.Change; change {
	case Change{}:
		return errors.New("it says nothing")
	case Change{Start: change.Start}:
		return c.begin(event, &Attempt{Start: *change.Start, State: Running})
	case Change{Reuse: change.Reuse}:
		source := c.Find(change.Reuse.Source)
		if source == nil || source.State != Passed || source.Source != nil {
			return errors.New("it reuses what is not a run that passed")
		}
		reuse := &Attempt{Start: source.Start, State: Passed, Finish: source.Finish, Source: source}
		reuse.Attempt = change.Reuse.Attempt
		reuse.end(r, event)
		return c.begin(event, reuse)
	case Change{Cancel: change.Cancel}:
		return c.whileRunning(change.Cancel.Attempt, func(a *Attempt) { a.CancelRequested = true })
	case Change{Finish: change.Finish}:
		if !slices.Contains([]State{Passed, Failed, Error, TimedOut, Cancelled, Refused}, change.Finish.State) {
			return errors.New("it ends an attempt in an unknown state")
		}
		return c.whileRunning(change.Finish.Attempt, func(a *Attempt) {
			a.State, a.Finish = change.Finish.State, *change.Finish
			a.end(r, event)
		})
	case Change{Waive: change.Waive}:
		c.Waivers = append(c.Waivers, Waiver{Waive: *change.Waive, Sequence: event.Sequence, Order: event.Order, At: event.At})
		return nil
	case Change{Import: change.Import}:
		return c.admit(event)
	}
	return errors.New("it says more than one thing")
}

func (c *Chain) begin(event Event, a *Attempt) error {
	if name, ok := ChainOf(a.Attempt); !ok || name != event.Subject.Name() || c.Find(a.Attempt) != nil {
		return errors.New("its handle is not a new one of this chain")
	}
	a.Subject, a.Began, a.Order, a.StartedAt = event.Subject, event.Sequence, event.Order, event.At
	if c.byHandle == nil {
		c.byHandle = map[string]*Attempt{}
	}
	c.Attempts, c.byHandle[a.Attempt] = append(c.Attempts, a), a
	return nil
}

func (a *Attempt) end(r record, event Event) {
	a.Ended, a.EndedAt, a.ending = event.Sequence, event.At, r
}

// whileRunning is the only way to change an attempt, so a terminal state is final.
func (c *Chain) whileRunning(handle string, change func(*Attempt)) error {
	a := c.Find(handle)
	if a == nil || a.State != Running {
		return errors.New("its attempt is not running")
	}
	change(a)
	return nil
}
