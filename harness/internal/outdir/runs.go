package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/surety/surety/internal/result"
)

func (d *Dir) file(name string) string { return filepath.Join(d.Path, name) }

// Begin stores a run that has no results yet. It takes the place of the last
// partial run, so that one's failures are put aside first.
func (d *Dir) Begin(run result.Run) error {
	if err := errors.Join(d.keepFailures(), d.unpublish()); err != nil {
		return err
	}
	return d.Save(run)
}

// keepFailures keeps only what bears on the results that stand: a failure on another tree does not.
func (d *Dir) keepFailures() error {
	last, lastErr := result.ReadFile(d.file(partialName))
	if lastErr == nil && last.Failed() {
		if stands, _, err := d.Load(); err == nil {
			return result.WriteFile(d.file(failuresName), stands)
		}
	}
	return nil
}

// Save stores a run in progress.
func (d *Dir) Save(run result.Run) error { return result.WriteFile(d.file(partialName), run) }

// Finish stores a run that has ended, and returns the file that holds it. A run
// that is not full replaces only results that are known not to be full.
func (d *Dir) Finish(run result.Run) (string, error) {
	if err := d.Save(run); err != nil {
		return "", err
	}
	partial, results := d.file(partialName), d.file(resultsName)
	if !run.Full() {
		old, err := result.ReadFile(results)
		if replaceable := errors.Is(err, fs.ErrNotExist) || err == nil && !old.Full(); !replaceable {
			return partial, nil
		}
		// Only a full run clears the failures that stand on this tree.
		if stands, _, err := d.Load(); err == nil && !stands.Stale(run.Input) && stands.Failed() {
			if err := result.WriteFile(d.file(failuresName), stands); err != nil {
				return "", err
			}
			return results, os.Rename(partial, results)
		}
	}
	if err := os.Rename(partial, results); err != nil {
		return "", err
	}
	return results, os.RemoveAll(d.file(failuresName))
}

// Last returns the run that began last, whether or not its results stand.
func (d *Dir) Last() (result.Run, error) {
	run, err := result.ReadFile(d.file(partialName))
	if errors.Is(err, fs.ErrNotExist) {
		return result.ReadFile(d.file(resultsName))
	}
	return run, err
}

// Load returns the results that stand, with every failure that later partial runs found.
func (d *Dir) Load() (run result.Run, path string, err error) {
	for _, name := range []string{resultsName, failuresName, partialName} {
		switch stored, err := result.ReadFile(d.file(name)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return result.Run{}, "", err
		case path == "":
			run, path = stored, d.file(name)
		default:
			run = run.WithFailuresOf(stored)
		}
	}
	if path == "" {
		return run, "", fmt.Errorf("there are no results in %s", d.Path)
	}
	return run, path, nil
}
