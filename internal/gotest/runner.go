package gotest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/internal/proc"
)

const buildTimeout = 30 * time.Minute

// harmlessFlags are the GOFLAGS that change neither which code is built nor which tests run.
var harmlessFlags = []string{"mod", "modcacherw", "buildvcs", "trimpath", "p"}

// Runner builds and runs the tests below one root. It is safe for concurrent use.
type Runner struct {
	// Version is the toolchain's, as in "go1.26.0".
	Version string

	root, goroot, test2json string
	// workspace is the root's go.work, or "off".
	workspace string
	scratch   string
	env       []string
	converted conversions
}

// NewRunner prepares to run tests below root, a path with its symlinks resolved.
// Tests inherit this process's environment, overridden by env (KEY=value).
// Close removes all that the runner built.
func NewRunner(ctx context.Context, root string, env ...string) (*Runner, error) {
	scratch, err := os.MkdirTemp("", "surety")
	if err != nil {
		return nil, fmt.Errorf("tests need a temporary folder (check TMPDIR): %w", err)
	}
	r := &Runner{root: root, scratch: scratch, env: append(os.Environ(), env...)}
	if err := r.askGo(ctx); err != nil {
		r.Close()
		return nil, fmt.Errorf("tests need a working go command: %w", err)
	}
	return r, nil
}

func (r *Runner) askGo(ctx context.Context) (err error) {
	if r.scratch, err = filepath.Abs(r.scratch); err != nil {
		return err
	}
	// A workspace file anywhere else could swap code in with no file below the root changed.
	r.workspace = filepath.Join(r.root, "go.work")
	if _, err := os.Stat(r.workspace); err != nil {
		r.workspace = "off"
	}
	r.env = append(r.env, "GOWORK="+r.workspace)

	out, err := proc.Output(ctx, r.goCommand(r.root, "env", "-json", "GOFLAGS", "GOROOT", "GOVERSION"))
	if err != nil {
		return err
	}
	var settings struct{ GOFLAGS, GOROOT, GOVERSION string }
	if err := json.Unmarshal(out, &settings); err != nil {
		return fmt.Errorf("reading go env: %w", err)
	}
	r.Version, r.goroot = settings.GOVERSION, settings.GOROOT
	r.env = append(r.env, "GOFLAGS="+safeFlags(settings.GOFLAGS))

	out, err = proc.Output(ctx, r.goCommand(r.root, "tool", "-n", "test2json"))
	r.test2json = strings.TrimSpace(string(out))
	return err
}

// safeFlags is never empty, because an empty GOFLAGS falls back to `go env -w`.
func safeFlags(goflags string) string {
	kept := []string{"-count=1"}
	for flag := range strings.FieldsSeq(goflags) {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if slices.Contains(harmlessFlags, name) && !strings.ContainsAny(flag, `'"`) {
			kept = append(kept, flag)
		}
	}
	return strings.Join(kept, " ")
}

// goCommand sets PWD, since go spells every path from it and an overlay's keys must match. An
// interrupted go, linker or C compiler leaves its temporary files behind; here they go with the runner.
func (r *Runner) goCommand(dir string, args ...string) proc.Spec {
	return proc.Spec{
		Args:    append([]string{"go"}, args...),
		Dir:     dir,
		Env:     slices.Concat(r.env, []string{"PWD=" + dir, "TMPDIR=" + r.scratch, "GOTMPDIR=" + r.scratch}),
		Timeout: buildTimeout,
	}
}

// Close removes the runner's binaries and temporary folders.
func (r *Runner) Close() { _ = os.RemoveAll(r.scratch) }

// Build says how to build one package's tests.
type Build struct {
	// Package is a folder relative to the root. It may lie in a nested module.
	Package string
	Race    bool
	Tags    []string
	// Overlay maps a path relative to the root to the content that stands in for it.
	Overlay map[string][]byte
	// Define, as IMPORTPATH.NAME=VALUE with no space or quote, has the linker set a string variable.
	Define string
}

func (b Build) flags() []string {
	var flags []string
	if b.Race {
		flags = append(flags, "-race")
	}
	if len(b.Tags) > 0 {
		flags = append(flags, "-tags="+strings.Join(b.Tags, ","))
	}
	return flags
}

// BuildError means that go ran to its end and could not build the tests.
type BuildError struct{ Package, Output string }

func (e *BuildError) Error() string { return "the tests of " + e.Package + " do not build" }

// Binary is a built test binary.
type Binary struct {
	Path string

	runner *Runner
	dir    string
}

// Remove deletes the binary before the runner is closed.
func (b *Binary) Remove() { _ = os.RemoveAll(filepath.Dir(b.Path)) }

// Build compiles a package's tests. It writes nothing below the root.
func (r *Runner) Build(ctx context.Context, build Build) (*Binary, error) {
	folder, err := os.MkdirTemp(r.scratch, "")
	if err != nil {
		return nil, fmt.Errorf("building the tests of %s: %w", build.Package, err)
	}
	dir := filepath.Join(r.root, build.Package)
	binary := &Binary{Path: filepath.Join(folder, filepath.Base(dir)+".test"), runner: r, dir: dir}
	if err := r.compile(ctx, build, binary); err != nil {
		binary.Remove()
		return nil, err
	}
	return binary, nil
}

func (r *Runner) compile(ctx context.Context, build Build, binary *Binary) error {
	if info, err := os.Stat(binary.dir); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no package %s", build.Package)
	}
	folder := filepath.Dir(binary.Path)
	link := "-ldflags=-s -w"
	if build.Define != "" {
		link += " -X " + build.Define
	}
	args := append([]string{"test", "-c", "-vet=off", link, "-o", binary.Path}, build.flags()...)
	if len(build.Overlay) > 0 {
		overlay, err := r.writeOverlay(folder, build.Overlay)
		if err != nil {
			return fmt.Errorf("writing the overlay: %w", err)
		}
		args = append(args, "-overlay="+overlay)
	}
	var output Excerpt
	spec := r.goCommand(binary.dir, args...)
	spec.Stdout, spec.Stderr = &output, &output
	switch exit, err := proc.Run(ctx, spec); {
	case err != nil:
		return fmt.Errorf("building the tests of %s: %w", build.Package, err)
	case exit.Is(1):
		return &BuildError{Package: build.Package, Output: output.String()}
	case !exit.Is(0):
		return fmt.Errorf("building the tests of %s: go: %s", build.Package, exit)
	}
	_, err := os.Stat(binary.Path)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s has no test files; if they are behind a build tag, set tags", build.Package)
	}
	return err
}

func (r *Runner) writeOverlay(folder string, files map[string][]byte) (string, error) {
	overlay := struct{ Replace map[string]string }{Replace: map[string]string{}}
	for name, content := range files {
		stand := filepath.Join(folder, fmt.Sprint(len(overlay.Replace), ".go"))
		if err := os.WriteFile(stand, content, 0o600); err != nil {
			return "", err
		}
		// Go may reach the file by either spelling, and ignores a key that does not match.
		path := filepath.Join(r.root, name)
		overlay.Replace[path] = stand
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			overlay.Replace[resolved] = stand
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}
