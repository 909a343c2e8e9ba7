// Package outdir owns the output folder: which folder may be one, what it holds,
// and which run's results stand in it.
package outdir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/surety/surety/internal/result"
)

const (
	defaultName = ".surety"
	resultsName = "results.json"
	// partialName holds a run in progress, and a partial run that may not replace a full one.
	partialName = "partial.json"
	lockName    = "check.lock"
	tracesName  = "traces"

	lockRetry = 100 * time.Millisecond
)

// Dir is an output folder. It need not exist yet.
type Dir struct {
	// Path is absolute, with symlinks resolved.
	Path string

	root string
	// dedicated is set if the folder holds nothing of the user's.
	dedicated bool
}

// Resolve names the output folder of a root; "" is the default. Below the root
// it must be a folder of its own, since git and the fingerprint will not see it.
func Resolve(root, path string) (*Dir, error) {
	if path == "" {
		path = filepath.Join(root, defaultName)
	}
	resolved, err := resolveMissing(path)
	if err != nil {
		return nil, fmt.Errorf("output folder: %w", err)
	}
	foreign, err := foreignFile(resolved)
	if err != nil {
		return nil, fmt.Errorf("output folder: %w", err)
	}
	if relative, err := filepath.Rel(root, resolved); err == nil && filepath.IsLocal(relative) && foreign != "" {
		return nil, fmt.Errorf("the output folder %s holds %s, which is not Surety's; give --out a folder of its own", path, foreign)
	}
	return &Dir{Path: resolved, root: root, dedicated: foreign == ""}, nil
}

// resolveMissing resolves the symlinks in as much of a path as exists.
func resolveMissing(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	parent, err := resolveMissing(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

// Traces is the folder for the traces of failures.
func (d *Dir) Traces() string { return filepath.Join(d.Path, tracesName) }

// Lock creates the folder and takes it for one check. If another check has it,
// Lock calls waiting and waits. The kernel frees the lock of a killed check.
func (d *Dir) Lock(ctx context.Context, waiting func()) (unlock func(), err error) {
	if err := os.MkdirAll(d.Path, 0o755); err != nil {
		return nil, fmt.Errorf("output folder: %w", err)
	}
	lock := flock.New(filepath.Join(d.Path, lockName))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	if err != nil {
		return nil, fmt.Errorf("taking the output folder %s: %w", d.Path, err)
	}
	unlock = func() { _ = lock.Unlock() }
	if d.dedicated {
		if err := mark(d.Path); err != nil {
			unlock()
			return nil, fmt.Errorf("output folder: %w", err)
		}
	}
	return unlock, nil
}

// Save stores a run in progress.
func (d *Dir) Save(run result.Run) error {
	return result.WriteFile(filepath.Join(d.Path, partialName), run)
}

// Finish stores a run that has ended, and returns the file that holds it. A run
// that is not full replaces only results that are known not to be full.
func (d *Dir) Finish(run result.Run) (string, error) {
	if err := d.Save(run); err != nil {
		return "", err
	}
	partial, results := filepath.Join(d.Path, partialName), filepath.Join(d.Path, resultsName)
	if !run.Full() {
		old, err := result.ReadFile(results)
		if replaceable := errors.Is(err, fs.ErrNotExist) || err == nil && !old.Full(); !replaceable {
			return partial, nil
		}
	}
	return results, os.Rename(partial, results)
}

// Load returns the results that stand, with any failure that a later partial run found.
func (d *Dir) Load() (run result.Run, path string, err error) {
	partial, results := filepath.Join(d.Path, partialName), filepath.Join(d.Path, resultsName)
	later, laterErr := result.ReadFile(partial)
	if laterErr != nil && !errors.Is(laterErr, fs.ErrNotExist) {
		return run, "", laterErr
	}
	run, err = result.ReadFile(results)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && laterErr != nil:
		return run, "", fmt.Errorf("there are no results in %s", d.Path)
	case missing:
		return later, partial, nil
	case err != nil || laterErr != nil:
		return run, results, err
	}
	return run.WithFailuresOf(later), results, nil
}
