// Package lean runs the pinned Lean on a fresh copy of a Lake project. So nothing is written to the
// user's tree, and no product of an earlier build can stand in for a source.
package lean

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/proc"
)

// Workspace is a copy of a project.
type Workspace struct {
	dir string
	// prefix holds Lean's bin and lib.
	prefix string
}

// Copy writes the sources to dir, which the caller owns. It fails without the pinned Lean.
func Copy(ctx context.Context, sources Sources, dir string) (*Workspace, error) {
	tool, err := pins.Lean(ctx)
	if err != nil {
		return nil, err
	}
	if err := sources.write(dir); err != nil {
		return nil, fmt.Errorf("copying the Lean project: %w", err)
	}
	return &Workspace{dir: dir, prefix: tool.Path}, nil
}

var leanVariable = regexp.MustCompile(`^(LEAN|LAKE|ELAN)(_|$)`)

// Command runs one of Lean's own programs in the copy. The user's Lean and Lake variables can
// bring in other modules or cached builds, so only those that bound resources are kept.
func (w *Workspace) Command(program string, args ...string) proc.Spec {
	bin := filepath.Join(w.prefix, "bin")
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return leanVariable.MatchString(name) && name != "LEAN_STACK_SIZE_KB" && name != "LEAN_NUM_THREADS"
	})
	env = append(env, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "LAKE_ARTIFACT_CACHE=false", "LAKE_CACHE_DIR=")
	return proc.Spec{Args: append([]string{filepath.Join(bin, program)}, args...), Dir: w.dir, Env: env}
}

// Lake runs a command of Lake's, and returns all that it printed.
func (w *Workspace) Lake(ctx context.Context, args ...string) (proc.Exit, string, error) {
	var log bytes.Buffer
	spec := w.Command("lake", append([]string{"--no-ansi", "--no-cache", "--keep-toolchain"}, args...)...)
	spec.Stdout, spec.Stderr = &log, &log
	exit, err := proc.Run(ctx, spec)
	// The copy's path would make each run's log another.
	return exit, strings.ReplaceAll(strings.TrimSpace(log.String()), w.dir+"/", ""), err
}

// Build builds Lake targets. A warning is an error.
func (w *Workspace) Build(ctx context.Context, targets ...string) (proc.Exit, string, error) {
	return w.Lake(ctx, append([]string{"build", "--wfail", "--quiet"}, targets...)...)
}

// Add writes more files to the copy.
func (w *Workspace) Add(files Sources) error { return files.write(w.dir) }
