// Package starter sets Surety up in a Go module: a config, an example or a driver's skeleton, and the
// library in go.mod. It only adds files. The go command alone changes go.mod and go.sum, and only on request.
package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/surety/surety/internal/config"
)

// Options says what to set up. Its paths start at the working directory.
type Options struct {
	// Library is a folder that holds Surety's source.
	Library string
	// Model is a .qnt file, whose driver goes in Dir. Without one, the example is written.
	Model, Main, Init, Step, Dir string
}

// Outcome is what was done, and what is left to do. Its paths start at Root.
type Outcome struct {
	Root    string
	Written []string
	Driver  *Driver
	// Library is what go.mod now replaces Surety with, if that was changed.
	Library string
	// NeedsLibrary says that go.mod does not have the library.
	NeedsLibrary bool
	// Undeclared is the build input that the config's go-test checks still need for the library.
	Undeclared string
	Raised     []Raise
	// Ignored are the written files that git ignores.
	Ignored []string
	// StaleWorkspace says that go.work leaves the module out, or has an older Go than it.
	StaleWorkspace bool
	// Vendored says that the module's vendor folder lacks what was added.
	Vendored bool
}

// ErrRefused is what an error wraps if the request was at fault. Nothing has then been written.
var ErrRefused = errors.New("refused")

type refusedError struct{ error }

func (refusedError) Is(target error) bool { return target == ErrRefused }

func refuse(cause error) error { return refusedError{cause} }

// Run sets up the module that holds the working directory. After an error the outcome still lists what was written.
func Run(ctx context.Context, o Options) (out Outcome, err error) {
	if out.Root, err = moduleRoot(ctx); err != nil {
		return out, err
	}
	mod, err := readGoMod(ctx, out.Root)
	if err != nil {
		return out, refuse(err)
	}
	library := ""
	if o.Library != "" {
		if library, err = libraryTarget(ctx, out.Root, o.Library); err != nil {
			return out, err
		}
	}
	target := cmp.Or(library, mod.replacement)
	input := buildInput(target)
	existing, err := loadConfig(out.Root)
	if err != nil {
		return out, err
	}
	files, err := out.plan(ctx, existing, o, input, libraryRequires(ctx, out.Root, target, mod.path))
	if err != nil {
		return out, err
	}
	if out.Written, err = writeNew(out.Root, files); err != nil {
		return out, err
	}
	out.Ignored = ignored(ctx, out.Root, out.Written)
	if library == "" {
		out.NeedsLibrary = mod.versions[libraryModule] == "" && mod.path != libraryModule
		return out, nil
	}
	if err := addLibrary(ctx, out.Root, library); err != nil {
		return out, fmt.Errorf("go.mod is as it was; mend this, and run `surety init --library` again: %w", err)
	}
	if existing != nil && slices.ContainsFunc(existing.Checks, func(c config.Check) bool {
		return c.Producer == config.ProducerGoTest && !slices.Contains(c.BuildInputs, input)
	}) {
		out.Undeclared = input
	}
	_, unvendored := os.Stat(filepath.Join(out.Root, "vendor", "modules.txt"))
	after, err := readGoMod(ctx, out.Root)
	if err != nil {
		return out, err
	}
	out.Library, out.Vendored, out.Raised = library, unvendored == nil, raised(mod, after)
	out.StaleWorkspace, err = workspaceLags(ctx, out.Root, after)
	return out, err
}

// loadConfig returns nil if the module has none.
func loadConfig(root string) (*config.Config, error) {
	if _, err := os.Lstat(filepath.Join(root, config.FileName)); errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	c, err := config.Load(root)
	if err != nil {
		return nil, refuse(fmt.Errorf("%s exists, and is never overwritten; it is not valid: %w", config.FileName, err))
	}
	return c, nil
}

func (out *Outcome) plan(ctx context.Context, existing *config.Config, o Options, buildInput string, external bool) (files []file, err error) {
	entry := ""
	switch {
	case o.Model != "":
		var source file
		if out.Driver, source, err = planDriver(ctx, out.Root, cmp.Or(existing, &config.Config{}), o, external); err != nil {
			return nil, err
		}
		files = []file{source}
		if existing == nil {
			entry, out.Driver.Entry = out.Driver.Entry, ""
		}
	case existing == nil:
		if files, err = example(out.Root); err != nil {
			return nil, err
		}
	case o.Library == "":
		return nil, refuse(errors.New(config.FileName + " exists, and is never overwritten: --model adds a driver, and --library adds the library to go.mod"))
	}
	if existing != nil {
		return files, nil
	}
	first, err := configFile(buildInput, entry)
	return append([]file{first}, files...), err
}
