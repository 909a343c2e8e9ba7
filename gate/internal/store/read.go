// Package store keeps the history of attempts in an evidence folder:
//
//	chains/CHAIN/00000001.json   one immutable record for each event
//	heads/CHAIN.json             how far the chain goes, so that losing its newest record shows
//	attempts/CHAIN/HANDLE/       a receipt and its logs
//	attempts/CHAIN/HANDLE.lock   held by the supervisor; the only test of liveness
//	imports/CHAIN/DIGEST.json    a record of another store, by its digest
//	imports/CHAIN/DIGEST/        the receipt and the logs of the attempt that this record ended
//	seals/CALL.json              says that an import reached all of its chains
//	manifests/DIGEST.json        what was declared
//	order.json, key.json, lock   the store's counter, its secret, and the lock of its writers
//
// Writers take turns. Readers take no turn and write nothing, so a stopped writer cannot hold them up.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// Store is one evidence folder, as one process sees it. It keeps nothing in memory.
type Store struct {
	Disk Disk
	// Now stamps events, for people.
	Now func() time.Time
}

// Open returns the store in a folder, which need not exist yet.
func Open(dir string) Store { return Store{Disk: Dir(dir), Now: time.Now} }

func headFile(name string) string { return "heads/" + name + ".json" }

func recordFile(name string, sequence int) string {
	return fmt.Sprintf("chains/%s/%08d.json", name, sequence)
}

// Folder is where an attempt's receipt and logs lie, below the evidence folder.
func Folder(handle string) string { return path.Join("attempts", handle[:history.NameLength], handle) }

// FolderOf is the folder that holds the receipt and the logs of any attempt, a reuse or an import too.
func FolderOf(a *history.Attempt) string {
	if a.Imported {
		return importedFile(carriedFolder(a.Origin()))
	}
	return Folder(a.Origin().Attempt)
}

func lockFile(handle string) string { return Folder(handle) + ".lock" }

// Read returns the chain of a check on an input. An error means that it cannot be believed.
func (s Store) Read(subject history.Subject) (*history.Chain, error) {
	chain, err := s.read(subject.Name())
	if err != nil {
		return nil, err
	}
	if chain.Length > 0 && chain.Subject != subject {
		return nil, damaged(subject.Name(), errors.New("it is about another check or input"))
	}
	chain.Subject = subject
	return chain, nil
}

// The errors that a caller may want to tell apart.
var (
	ErrDamaged       = errors.New("the history is damaged")
	ErrUnknownHandle = errors.New("unknown handle")
	ErrRunning       = errors.New("a waiver never covers a running attempt")
)

// Find returns the attempt that a handle names.
func (s Store) Find(handle string) (*history.Attempt, error) {
	_, attempt, err := s.find(handle)
	return attempt, err
}

func (s Store) find(handle string) (*history.Chain, *history.Attempt, error) {
	if name, ok := history.ChainOf(handle); ok {
		chain, err := s.read(name)
		if err != nil {
			return nil, nil, err
		}
		for _, origin := range chain.Origins() {
			if attempt := origin.Find(handle); attempt != nil {
				return chain, attempt, nil
			}
		}
	}
	return nil, nil, fmt.Errorf("%w %q", ErrUnknownHandle, handle)
}

// Supervised is a quick way to wait for an attempt. Once it is false, Find says how that ended.
func (s Store) Supervised(handle string) bool {
	locked, err := s.Disk.Locked(lockFile(handle))
	return locked && err == nil
}

// All verifies every chain. It returns those that are whole, and an error for each of the others.
func (s Store) All() (chains []*history.Chain, faults []error) {
	var names []string
	for _, dir := range []string{"heads", "chains", "attempts", "imports"} {
		found, err := s.Disk.List(dir)
		if err != nil {
			faults = append(faults, fmt.Errorf("%w: %w", ErrDamaged, err))
		}
		for _, name := range found {
			names = append(names, strings.TrimSuffix(name, ".json"))
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if chain, err := s.read(name); err != nil {
			faults = append(faults, err)
		} else {
			chains = append(chains, chain)
		}
	}
	return chains, faults
}

// read loads a chain and tells its lost attempts from its running ones. A supervisor appends its
// finish before it lets go of its lock, so an attempt is lost only if it has no finish after its
// lock was seen to be free.
func (s Store) read(name string) (*history.Chain, error) {
	free := map[string]bool{}
	for {
		chain, err := s.load(name)
		if err != nil {
			return nil, damaged(name, err)
		}
		settled := true
		for _, a := range chain.Attempts {
			if a.State != history.Running {
				continue
			}
			if free[a.Attempt] {
				a.State = history.Lost
			} else if locked, err := s.Disk.Locked(lockFile(a.Attempt)); err != nil {
				return nil, damaged(name, err)
			} else if !locked {
				free[a.Attempt], settled = true, false
			}
		}
		if settled {
			return chain, nil
		}
	}
}

func damaged(name string, cause error) error {
	return fmt.Errorf("%w: chain %s: %w", ErrDamaged, name, cause)
}

// load reads in the opposite order to a writer, so that one at work never looks like damage: what
// the folders hold, then the head, then the records.
func (s Store) load(name string) (*history.Chain, error) {
	listed, err := s.Disk.List("chains/" + name)
	if err != nil {
		return nil, err
	}
	head, err := s.Disk.Read(headFile(name))
	if errors.Is(err, fs.ErrNotExist) {
		return &history.Chain{}, s.requireUnborn(name, listed)
	} else if err != nil {
		return nil, err
	}
	var records [][]byte
	for {
		data, err := s.Disk.Read(recordFile(name, len(records)+1))
		if errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return nil, err
		}
		records = append(records, data)
	}
	if len(listed) > len(records) {
		return nil, fmt.Errorf("record %d is missing, or its folder holds a file that is no record", len(records)+1)
	}
	chain, err := history.Fold(name, head, records)
	if err == nil && !slices.Equal(head, chain.Head()) {
		// Its writer has not got as far as the head, so the newest record may not be synced yet.
		err = s.Disk.Sync("chains/" + name)
	}
	if err == nil {
		err = s.attach(name, chain)
	}
	return chain, err
}

// requireUnborn holds for a chain with no head. The head is the first thing that a chain gets.
func (s Store) requireUnborn(name string, records []string) error {
	attempts, err := s.Disk.List("attempts/" + name)
	if err != nil {
		return err
	}
	imports, err := s.Disk.List(importedFile(name))
	if err != nil || len(records)+len(attempts)+len(imports) == 0 {
		return err
	}
	if _, err := s.Disk.Read(headFile(name)); err == nil && len(records) == 0 {
		return nil // it was born just now
	}
	return errors.New("its head is missing")
}

// Judge verifies the receipt and the logs of an attempt, or of the one that it reused.
func (s Store) Judge(a *history.Attempt, check decide.Check) decide.Judgement {
	found := s.Disk.Evidence(path.Join(FolderOf(a), receipt.File))
	judgement := decide.Verify(check, found)
	if judgement.Status == decide.Pending {
		judgement.Status = decide.Rejected // the history says that there was one
	} else if judgement.Status == decide.Verified && digest.Bytes(found.Bytes) != a.Finish.Receipt {
		return decide.Judgement{Status: decide.Rejected, Reasons: []reason.Code{reason.ReceiptAltered}}
	}
	return judgement
}
