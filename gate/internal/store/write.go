package store

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// inTurn runs a writer while no other runs. What it reads stays true until it has appended, except
// that a running attempt may be lost.
func (s Store) inTurn(ctx context.Context, write func() error) error {
	lock, err := s.Disk.Lock(ctx, "lock")
	if err != nil {
		return err
	}
	defer lock.Release()
	return write()
}

// open reads a chain to append to it, and gives a new one its head.
func (s Store) open(subject history.Subject) (*history.Chain, error) {
	chain, err := s.Read(subject)
	if err == nil && chain.Length == 0 {
		err = s.Disk.Replace(headFile(subject.Name()), chain.Head())
	}
	return chain, err
}

// append is in effect once the record is there, and acknowledged once the head is.
func (s Store) append(chain *history.Chain, change history.Change) error {
	key, err := s.Key()
	if err != nil {
		return err
	}
	order, err := s.nextOrder(chain)
	if err != nil {
		return err
	}
	record, err := chain.Append(key, change, order, s.Now().UTC().Format(receipt.TimeLayout))
	if err != nil {
		return err
	}
	if len(record) > maxFileBytes { // no reader would take it, so it would damage the chain for good
		return fmt.Errorf("the event is over the record limit of %d MiB", maxFileBytes>>20)
	}
	name := chain.Subject.Name()
	if err := s.Disk.Create(recordFile(name, chain.Length), record); err != nil {
		return err
	}
	return s.Disk.Replace(headFile(name), chain.Head())
}

func newHandle(subject history.Subject) string {
	var unique [6]byte
	rand.Read(unique[:])
	return history.Handle(subject, unique)
}

// Supervision is the duty to finish an attempt. While it lasts, the attempt is running.
type Supervision struct {
	// Beside is the running attempt that this one would have joined, but for its context.
	Beside string

	store  Store
	handle string
	lock   Lock
}

// Start begins an attempt and returns its handle. If it joined a running one, there is no Supervision.
func (s Store) Start(ctx context.Context, subject history.Subject, start history.Start) (handle string, duty *Supervision, err error) {
	err = s.inTurn(ctx, func() error {
		chain, err := s.open(subject)
		if err != nil {
			return err
		}
		beside := ""
		if running := chain.Joinable(start); running != nil {
			if running.Context == start.Context {
				handle = running.Attempt
				return nil
			}
			// Its result says nothing of this context, and it stays the only attempt that can be joined.
			start.Independent, beside = true, running.Attempt
		}
		// The lock comes first, or a reader could see the attempt as lost before it ran.
		start.Attempt = newHandle(subject)
		lock, err := s.Disk.Lock(ctx, lockFile(start.Attempt))
		if err != nil {
			return err
		}
		if err := s.append(chain, history.Change{Start: &start}); err != nil {
			lock.Release()
			return err
		}
		handle, duty = start.Attempt, &Supervision{Beside: beside, store: s, handle: start.Attempt, lock: lock}
		return nil
	})
	return handle, duty, err
}

// Finish ends the attempt and the supervision. If it cannot append, the attempt is lost.
func (d *Supervision) Finish(ctx context.Context, finish history.Finish) error {
	defer d.lock.Release()
	return d.store.inTurn(ctx, func() error {
		// If the lock's file was taken away, this finds the attempt lost, as readers have.
		chain, attempt, err := d.store.find(d.handle)
		if err != nil {
			return err
		}
		return d.store.append(chain, history.Change{Finish: attempt.Ending(finish)})
	})
}

// Cancel asks an attempt to stop, and returns it as it stood. One that has ended is left as it is.
func (s Store) Cancel(ctx context.Context, handle string) (attempt *history.Attempt, err error) {
	if attempt, err = s.Find(handle); err != nil || attempt.State != history.Running {
		return attempt, err
	}
	err = s.inTurn(ctx, func() (err error) {
		var chain *history.Chain
		if chain, attempt, err = s.find(handle); err != nil || attempt.State != history.Running || attempt.CancelRequested {
			return err
		}
		return s.append(chain, history.Change{Cancel: &history.Cancel{Attempt: handle}})
	})
	return attempt, err
}

// Waive appends a waiver.
func (s Store) Waive(ctx context.Context, subject history.Subject, waive history.Waive) (waiver history.Waiver, err error) {
	err = s.inTurn(ctx, func() error {
		chain, err := s.open(subject)
		if err != nil {
			return err
		}
		if live := chain.Live(); live != nil {
			return fmt.Errorf("%w: wait for %s, or cancel it", ErrRunning, live.Attempt)
		}
		if err := s.append(chain, history.Change{Waive: &waive}); err != nil {
			return err
		}
		waiver = chain.Waivers[len(chain.Waivers)-1]
		return nil
	})
	return waiver, err
}

// Reuse appends the reuse of a source, if the chain as it then stands still allows it, and returns its handle.
func (s Store) Reuse(ctx context.Context, source *history.Attempt, allows func(*history.Chain) bool) (handle string, err error) {
	err = s.inTurn(ctx, func() error {
		chain, err := s.Read(source.Subject)
		if err != nil || !allows(chain) {
			return err
		}
		reuse := &history.Reuse{Attempt: newHandle(source.Subject), Source: source.Attempt}
		if err := s.append(chain, history.Change{Reuse: reuse}); err != nil {
			return err
		}
		handle = reuse.Attempt
		return nil
	})
	return handle, err
}

// Declare keeps a manifest, and returns its name.
func (s Store) Declare(manifest []byte) (string, error) {
	name := "manifests/" + digest.Bytes(manifest)[:history.NameLength] + ".json"
	kept, err := s.Disk.Read(name)
	if err != nil || string(kept) != string(manifest) {
		err = s.Disk.Replace(name, manifest)
	}
	return name, err
}
