// Package outdir owns the output folder: which folder may be one, what it holds,
// and which run's results stand in it.
package outdir

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/surety/surety/internal/fspath"
)

const (
	defaultName = ".surety"
	resultsName = "results.json"
	// partialName holds a run in progress, and a partial run that may not replace a full one.
	partialName = "partial.json"
	// failuresName holds the last full run with the failures that partial runs have found since.
	failuresName = "failures.json"
	lockName     = "check.lock"

	lockRetry = 100 * time.Millisecond
)

// The folders that an output folder holds.
const (
	TracesName   = "traces"
	FindingsName = "findings"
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
	resolved := fspath.Real("", path)
	foreign, err := foreignFile(resolved)
	if err != nil {
		return nil, fmt.Errorf("output folder: %w", err)
	}
	if name := takenName(resolved); name != "" {
		return nil, fmt.Errorf("the output folder %s holds %s, which a check would replace; give --out a folder of its own", path, name)
	}
	if foreign != "" && fspath.Within(root, resolved) {
		return nil, fmt.Errorf("the output folder %s holds %s, which is not Surety's; give --out a folder of its own", path, foreign)
	}
	return &Dir{Path: resolved, root: root, dedicated: foreign == ""}, nil
}

// Traces is the folder for the traces of failures.
func (d *Dir) Traces() string { return filepath.Join(d.Path, TracesName) }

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
