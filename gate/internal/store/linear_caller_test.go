package store_test

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/surety/surety/gate/internal/durable"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
)

// subjects share the store's lock, key and counter.
var subjects = []history.Subject{
	{Label: "unit", Input: history.Input{Mode: receipt.Committed, ID: "one"}},
	{Label: "unit", Input: history.Input{Mode: receipt.Committed, ID: "two"}},
}

// now reads the clock that all processes share, and returns once it has moved on.
func now() int64 {
	var first, next unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &first)
	for next = first; next == first && err == nil; {
		err = unix.ClockGettime(unix.CLOCK_MONOTONIC, &next)
	}
	if err != nil {
		panic(err)
	}
	return first.Nano()
}

// plan is what one process is to do.
type plan struct {
	Evidence       string
	Round, Process int
}

type verb string

// All but exit are the names of the model's actions.
const (
	start  verb = "start"
	poll   verb = "poll"
	cancel verb = "cancel"
	list   verb = "list"
	finish verb = "finish"
	// exit is the end of a process, by SIGKILL or not.
	exit verb = "exit"
)

// operation is a call to one chain, between two readings of the shared clock. Attempts are numbered
// from 1 as they start.
type operation struct {
	In           request
	Out          reply
	Call, Return int64
}

type request struct {
	Verb           verb
	Process, Chain int
	Attempt        int           // to poll, cancel or finish
	Redeclared     bool          // of a start
	Independent    bool          // of a start
	State          history.State // of a finish
	Abandoned      []int         // by an exit
}

type reply struct {
	Attempt int // that a start began or joined
	Joined  bool
	Seen    []sight // one for a poll or a cancel, all for a list
	// Error is never right: nothing is damaged, and every handle is known.
	Error string
	// Never marks a call whose process died in it. It took effect before that death, or not at all.
	Never bool
}

// sight is what a caller learns of an attempt.
type sight struct {
	State history.State
	// Asked says that it is running and was asked to stop.
	Asked bool
}

// note is an operation as its process knows it, with handles in place of numbers. Each is sent before
// the call, as one that never returns, and again after it.
type note struct {
	Op     operation
	Handle string
	// Listed has what a list saw of each chain.
	Listed [][]sight
}

type caller struct {
	plan
	store  store.Store
	random *rand.Rand
	notes  *gob.Encoder
	// known is the handles that it has met, and duty the attempt that it supervises.
	known  []note
	duty   *store.Supervision
	dutyOf note
}

// callerMain makes random calls. Two callers in three are killed at a write, if they get that far.
func callerMain([]string) error {
	c := caller{notes: gob.NewEncoder(os.Stdout)}
	if err := gob.NewDecoder(os.Stdin).Decode(&c.plan); err != nil {
		return err
	}
	c.store, c.random = store.Open(c.Evidence), rand.New(rand.NewPCG(uint64(c.Round), uint64(c.Process)))
	writesLeft := 1 + c.random.IntN(4*callsPerProcess)
	durable.Boundary = func(step, _ string) error {
		if writesLeft--; writesLeft == 0 && c.Process%3 != 0 {
			c.send(c.leaving())
			die()
		}
		if step == "publish" {
			time.Sleep(time.Millisecond) // lets others in, however few the cores and fast the disk
		}
		return nil
	}
	for range callsPerProcess {
		n := c.choose()
		n.Op.In.Process, n.Op.Out.Never, n.Op.Call = c.Process, true, now()
		c.send(n)
		n.Op.Out.Never = false
		if err := c.call(context.Background(), &n); err != nil {
			n.Op.Out.Error = err.Error()
		}
		n.Op.Return = now()
		c.send(n)
	}
	c.send(c.leaving())
	runtime.KeepAlive(c.duty) // a collected lock would be freed before the exit
	return nil
}

func (c *caller) leaving() note {
	return note{Op: operation{In: request{Verb: exit, Process: c.Process}, Call: now()}}
}

func (c *caller) send(n note) {
	if err := c.notes.Encode(n); err != nil {
		panic(err)
	}
}

func (c *caller) choose() note {
	about := func(v verb, other note) note {
		return note{Op: operation{In: request{Verb: v, Chain: other.Op.In.Chain}}, Handle: other.Handle}
	}
	switch roll := c.random.IntN(10); {
	case roll < 4 && c.duty != nil:
		n := about(finish, c.dutyOf)
		n.Op.In.State = []history.State{history.Passed, history.Passed, history.Failed}[c.random.IntN(3)]
		return n
	case roll < 4 || len(c.known) == 0:
		return note{Op: operation{In: request{
			Verb: start, Chain: c.random.IntN(len(subjects)), Redeclared: c.random.IntN(5) == 4, Independent: c.random.IntN(5) == 0,
		}}}
	case roll < 8:
		recent := c.known[max(0, len(c.known)-3):]
		return about([]verb{poll, cancel}[roll%2], recent[c.random.IntN(len(recent))])
	default:
		return about(list, note{})
	}
}

func (c *caller) call(ctx context.Context, n *note) (err error) {
	var a *history.Attempt
	switch in, out := n.Op.In, &n.Op.Out; in.Verb {
	case start:
		// The folder tells whose attempt it is, even if this call never returns.
		begin := history.Start{Declaration: fmt.Sprint(in.Redeclared), Independent: in.Independent, Cwd: fmt.Sprint(c.Process)}
		n.Handle, c.duty, err = c.store.Start(ctx, subjects[in.Chain], begin)
		if err == nil {
			out.Joined, c.dutyOf, c.known = c.duty == nil, *n, append(c.known, *n)
		}
	case finish:
		err, c.duty = c.duty.Finish(ctx, history.Finish{State: in.State}), nil
	case poll:
		if a, err = c.store.Find(n.Handle); err == nil {
			out.Seen = []sight{sightOf(a)}
		}
	case cancel:
		if a, err = c.store.Cancel(ctx, n.Handle); err == nil {
			out.Seen = []sight{{State: a.State}}
		}
	case list:
		chains, faults := c.store.All()
		n.Listed, err = make([][]sight, len(subjects)), errors.Join(faults...)
		for _, chain := range chains {
			i := slices.Index(subjects, chain.Subject)
			for _, a := range chain.Attempts {
				n.Listed[i] = append(n.Listed[i], sightOf(a))
				if a.State == history.Running {
					c.known = append(c.known, note{Op: operation{In: request{Chain: i}}, Handle: a.Attempt})
				}
			}
		}
	}
	return err
}

func sightOf(a *history.Attempt) sight {
	return sight{State: a.State, Asked: a.CancelRequested && a.State == history.Running}
}
