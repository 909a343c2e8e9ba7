// Package aside keeps the proof files of earlier runs out of sight while tests run, so that every
// proof file which then appears was written by those tests alone.
//
// A file is only ever renamed within its folder. Whenever the process dies, each old file is whole,
// under its own name or with [Suffix], and the next [Lock] gives it its name back.
package aside

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
)

// Suffix ends the name of a file that is set aside.
const Suffix = ".aside"

// Lock makes this process the only one that moves or writes the project's proof files, and restores
// what a killed one left aside.
func Lock(root string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(root, spec.Folder), flock.SetFlag(os.O_RDONLY))
	unlock = func() { _ = lock.Close() }
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another `surety specs verify` is running in %s; wait for its end", root)
	}
	if err := Restore(root); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// Hide sets every proof file aside.
func Hide(root string) error {
	return each(root, spec.IsProofFile, func(_, abs string) error { return os.Rename(abs, abs+Suffix) })
}

// Take reads and removes the proof files that have appeared. unread has a fault for each that is not valid.
func Take(root string) (files []prooffile.File, unread []error, err error) {
	err = each(root, spec.IsProofFile, func(file, abs string) error {
		if f, err := prooffile.ReadFile(root, file); err != nil {
			unread = append(unread, err)
		} else {
			files = append(files, f)
		}
		return os.Remove(abs)
	})
	return files, unread, err
}

// Restore puts back what was set aside, in place of any file that has taken its name.
func Restore(root string) error {
	return each(root, isAside, func(_, abs string) error { return os.Rename(abs, strings.TrimSuffix(abs, Suffix)) })
}

// Shield runs work, and undoes whatever it does to the proof files.
func Shield(root string, work func()) error {
	err := Hide(root)
	if err == nil {
		work()
		_, _, err = Take(root)
	}
	return errors.Join(err, Restore(root))
}

// None is an error while a file is set aside, since the others then tell only part of the truth.
func None(root string) error {
	files, err := spec.Files(root)
	if at := slices.IndexFunc(files, isAside); at >= 0 {
		return fmt.Errorf("%s: `surety specs verify` is running, or was killed; wait for it, or run it again to put this file back", files[at])
	}
	return err
}

func isAside(file string) bool {
	name, hidden := strings.CutSuffix(file, Suffix)
	return hidden && spec.IsProofFile(name)
}

// each acts once on a file, even if links give it several paths: each act takes the name away.
func each(root string, wanted func(file string) bool, act func(file, abs string) error) error {
	files, err := spec.Files(root)
	for _, file := range files {
		if !wanted(file) {
			continue
		}
		abs := filepath.Join(root, file)
		if _, gone := os.Lstat(abs); !errors.Is(gone, fs.ErrNotExist) {
			err = errors.Join(err, act(file, abs))
		}
	}
	return err
}
