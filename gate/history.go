package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
)

// History is every attempt and waiver, oldest first.
type History struct {
	Attempts []Attempt `json:"attempts"`
	Waivers  []Waiver  `json:"waivers"`
	// Damaged has a line for each chain that is left out because it cannot be believed.
	Damaged  []string `json:"damaged"`
	Evidence string   `json:"evidence"`
}

// History verifies every chain, and returns what they hold.
func (p Project) History(ctx context.Context) (History, error) {
	evidence, err := p.evidence(ctx, p.Dir)
	if err != nil {
		return History{}, err
	}
	h := History{Evidence: evidence}
	chains, faults := store.Open(evidence).All()
	for _, fault := range faults {
		h.Damaged = append(h.Damaged, fault.Error())
	}
	type waiverOf struct {
		history.Waiver
		subject history.Subject
	}
	var attempts []*history.Attempt
	var waivers []waiverOf
	for _, chain := range chains {
		attempts = append(attempts, chain.Everywhere()...)
		for _, w := range chain.Waivers {
			waivers = append(waivers, waiverOf{w, chain.Subject})
		}
	}
	slices.SortStableFunc(attempts, func(a, b *history.Attempt) int { return cmp.Compare(a.Order, b.Order) })
	slices.SortStableFunc(waivers, func(a, b waiverOf) int { return cmp.Compare(a.Order, b.Order) })
	for _, a := range attempts {
		h.Attempts = append(h.Attempts, viewAttempt(evidence, a))
	}
	for _, w := range waivers {
		h.Waivers = append(h.Waivers, viewWaiver(w.subject, w.Waiver))
	}
	return h, nil
}

// Attempt returns the attempt with this handle, as it stands.
func (p Project) Attempt(ctx context.Context, id string) (Attempt, error) {
	return p.lookUp(ctx, func(evidence string) (*history.Attempt, error) { return store.Open(evidence).Find(id) })
}

// Wait returns an attempt once it has ended, or as it stands when the context ends. While it runs,
// its output goes to the writers that are not nil.
func (p Project) Wait(ctx context.Context, id string, stdout, stderr io.Writer) (Attempt, error) {
	return p.lookUp(ctx, func(evidence string) (*history.Attempt, error) {
		return attempt.Wait(ctx, evidence, id, stdout, stderr)
	})
}

// Cancel asks an attempt to stop, and waits as [Project.Wait] does. Once asked, it cannot pass.
func (p Project) Cancel(ctx context.Context, id string) (Attempt, error) {
	return p.lookUp(ctx, func(evidence string) (*history.Attempt, error) {
		if _, err := store.Open(evidence).Cancel(ctx, id); err != nil {
			return nil, err
		}
		return attempt.Wait(ctx, evidence, id, nil, nil)
	})
}

func (p Project) lookUp(ctx context.Context, find func(evidence string) (*history.Attempt, error)) (Attempt, error) {
	evidence, err := p.evidence(ctx, p.Dir)
	if err != nil {
		return Attempt{}, err
	}
	a, err := find(evidence)
	if err != nil {
		return Attempt{}, inEvidence(evidence, err)
	}
	return viewAttempt(evidence, a), nil
}

// inEvidence adds the way out to an error from the store.
func inEvidence(evidence string, err error) error {
	switch {
	case errors.Is(err, store.ErrUnknownHandle):
		return fmt.Errorf("%w in %s; see `surety attempts list`", err, evidence)
	case errors.Is(err, store.ErrDamaged):
		return fmt.Errorf("%w; restore %s, or move it aside to start a new history", err, evidence)
	}
	return err
}
