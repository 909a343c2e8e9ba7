package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/internal/digest"
)

func importedFile(carried string) string { return "imports/" + carried }

func sealFile(call string) string { return "seals/" + call + ".json" }

const seal = `{"schema":"surety/seal/v1"}` + "\n"

// attach reads the snapshots that a chain has imported.
func (s Store) attach(name string, chain *history.Chain) error {
	for _, f := range chain.Imports {
		var err error
		f.Chain, err = history.Unwind(name, f.Snapshot, func(sum string) ([]byte, error) {
			return s.Disk.Read(importedFile(carriedRecord(name, sum)))
		})
		if err != nil {
			return fmt.Errorf("what it imported: %w", err)
		}
		for _, a := range f.Chain.Attempts {
			a.Order = f.Order
		}
		if f.Call == "" {
			continue
		}
		data, err := s.Disk.Read(sealFile(f.Call))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		f.Partial = string(data) != seal
	}
	return nil
}

// ErrPartial is the error for a store with an import that has not reached its end.
var ErrPartial = errors.New("an import was cut short, or is still at work; import the same files again")

// Export returns every chain that has attempts, imported ones too, and those attempts. It writes
// nothing. The cargo was found whole, and reads its files from the store.
func (s Store) Export(ctx context.Context) (Cargo, []*history.Attempt, error) {
	chains, faults := s.All()
	if len(faults) > 0 {
		return Cargo{}, nil, faults[0]
	}
	stored := map[string]string{}
	cargo := Cargo{Open: func(name string) (io.ReadCloser, error) { return s.Disk.Open(stored[name]) }}
	var attempts []*history.Attempt
	for _, chain := range chains {
		if chain.Partial() {
			return Cargo{}, nil, ErrPartial
		}
		attempts = append(attempts, chain.Everywhere()...)
		for _, origin := range chain.Origins() {
			if len(origin.Attempts) > 0 {
				cargo.Chains = append(cargo.Chains, Listed{Chain: chain.Subject.Name(), Snapshot: origin.Snapshot()})
				eachFile(origin, origin != chain, func(carried, at string) { stored[carried] = at })
			}
		}
	}
	cargo.Files = slices.Sorted(maps.Keys(stored))
	if _, err := inspect(ctx, cargo); err != nil {
		return Cargo{}, nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%w: %w", ErrDamaged, err))
	}
	return cargo, attempts, nil
}

// arrival is what the cargoes of one call hold about one subject.
type arrival struct {
	subject history.Subject
	chains  []*history.Chain
	// from has, by head, the cargo that holds a snapshot.
	from map[string]*inspection
}

// Import checks all of each cargo, and every chain that they touch, before it writes. It returns the
// attempts that are new here, or in a new state.
//
// Files come first, and count for nothing. Then each subject gets one event for all the cargoes. If there
// are several subjects, what they got blocks until the call is sealed: a crash between two of them
// would otherwise let one check's pass count without another's failure.
func (s Store) Import(ctx context.Context, cargoes ...Cargo) ([]*history.Attempt, error) {
	arrivals, err := s.arrivals(ctx, cargoes)
	if err != nil {
		return nil, err
	}
	for _, a := range arrivals {
		if err := s.unload(ctx, a); err != nil {
			return nil, err
		}
	}
	call := ""
	if len(arrivals) > 1 {
		call = digest.Of(rand.Text())
	}
	var added []*history.Attempt
	for _, a := range arrivals {
		if err := s.inTurn(ctx, func() error {
			attempts, err := s.admit(a, call)
			added = append(added, attempts...)
			return err
		}); err != nil {
			return nil, err
		}
	}
	if call != "" {
		err = s.Disk.Create(sealFile(call), []byte(seal))
	}
	return added, err
}

// arrivals are the subjects for which the cargoes hold news, by name.
func (s Store) arrivals(ctx context.Context, cargoes []Cargo) ([]*arrival, error) {
	bySubject := map[history.Subject]*arrival{}
	var all, news []*arrival
	for _, cargo := range cargoes {
		in, err := inspect(ctx, cargo)
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%s: %w: %w", cargo.Name, ErrBadCargo, err))
		}
		for _, chain := range in.chains {
			a := bySubject[chain.Subject]
			if a == nil {
				a = &arrival{subject: chain.Subject, from: map[string]*inspection{}}
				bySubject[chain.Subject], all = a, append(all, a)
			}
			a.chains, a.from[chain.Snapshot().Head] = append(a.chains, chain), in
		}
	}
	for _, a := range all {
		if chain, err := s.Read(a.subject); err != nil {
			return nil, err
		} else if chain.News(a.chains) != nil {
			news = append(news, a)
		}
	}
	return news, nil
}

// wanted are the offered chains that an import adds.
func (a *arrival) wanted(news *history.Import) (chains []*history.Chain) {
	added := map[string]history.Snapshot{}
	for _, snapshot := range news.Add {
		added[snapshot.Head] = snapshot
	}
	for _, chain := range a.chains {
		if snapshot, ok := added[chain.Snapshot().Head]; ok {
			// Two exports can have one head, and only the later know that a supervisor died.
			for _, handle := range snapshot.Lost {
				chain.Find(handle).State = history.Lost
			}
			chains = append(chains, chain)
		}
	}
	return chains
}

// unload copies the files of what is new. That may take long, so other writers go on meanwhile: they
// can only make less of it new.
func (s Store) unload(ctx context.Context, a *arrival) error {
	var chain *history.Chain
	err := s.inTurn(ctx, func() (err error) {
		chain, err = s.open(a.subject)
		return err
	})
	if err != nil {
		return err
	}
	news := chain.News(a.chains)
	if news == nil {
		return nil
	}
	held := map[string]bool{}
	for _, f := range chain.Imports {
		eachFile(f.Chain, true, func(carried, _ string) { held[carried] = true })
	}
	for _, offered := range a.wanted(news) {
		in := a.from[offered.Snapshot().Head]
		eachFile(offered, true, func(carried, stored string) {
			if err == nil && !held[carried] {
				held[carried] = true
				err = in.stream(ctx, carried, in.sums[carried], func(r io.Reader) error { return s.Disk.Put(stored, r) })
			}
		})
	}
	return err
}

// admit appends the one event of a subject, and returns the attempts that it brings.
func (s Store) admit(a *arrival, call string) ([]*history.Attempt, error) {
	chain, err := s.Read(a.subject)
	if err != nil {
		return nil, err
	}
	news := chain.News(a.chains)
	if news == nil {
		return nil, nil
	}
	news.Call = call
	before := &history.Chain{Attempts: chain.Attempts}
	if !chain.Partial() {
		before.Attempts = chain.Everywhere()
	}
	for _, offered := range a.wanted(news) {
		before.Imports = append(before.Imports, &history.Foreign{Chain: offered})
	}
	return before.Everywhere()[len(before.Attempts):], s.append(chain, history.Change{Import: news})
}
