// Package plan turns a selection and the config into mutants, and the tests that may kill them.
package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/mutants/internal/changed"
	"github.com/surety/surety/mutants/internal/generate"
	"github.com/surety/surety/mutants/internal/source"
)

// Selection says which mutants are generated, and which tests may kill them.
type Selection struct {
	// Dir is the folder in which Packages and Tests are read; by default the root.
	Dir string
	// Packages are patterns. Without any, they are those of Files or IDs, else the config's, else ./... .
	// What the config says of a package holds however it was selected.
	Packages []string
	Tags     []string
	// Files (slash paths below the root), IDs and Since (a git revision) each narrow the mutants, if set.
	Files, IDs []string
	Since      string

	// Tests are patterns of more packages whose tests may kill.
	Tests []string
	// OnlyTests, if set, are the only tests that may kill.
	OnlyTests []config.Test
	// ReplayOnly makes the models' declared replays the only tests that may kill.
	ReplayOnly bool
}

// UsageError means that the selection or the config is at fault.
type UsageError struct{ Cause error }

func (e UsageError) Error() string { return e.Cause.Error() }
func (e UsageError) Unwrap() error { return e.Cause }

func usage(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Plan is the selected mutants.
type Plan struct {
	Groups []*Group
	// Skipped maps each file that is not mutated, though its package is, to the reason.
	Skipped map[string]string

	module    source.Module
	config    *config.Config
	selection Selection
	// entries holds, by folder, what the config says of a package.
	entries map[string][]*config.MutatedPackage
}

// Group is packages that are built with the same tags, and so can share test binaries.
type Group struct {
	Tags     []string
	Packages []*source.Package
	// Files are the selected ones, whether or not they have mutants.
	Files   []*source.File
	Mutants []*generate.Mutant
}

// Make generates the selected mutants, and checks the config's declarations against them.
func Make(ctx context.Context, module source.Module, c *config.Config, selection Selection) (*Plan, error) {
	selection.Dir = fspath.Real("", cmp.Or(selection.Dir, c.Root))
	p := &Plan{Skipped: map[string]string{}, module: module, config: c, selection: selection, entries: map[string][]*config.MutatedPackage{}}
	for _, step := range []func(context.Context) error{p.checkTests, p.readConfig, p.load, p.generate, p.checkDeclared, p.narrow} {
		if err := step(ctx); ctx.Err() != nil {
			return nil, context.Cause(ctx)
		} else if errors.Is(err, source.ErrNoPackage) || errors.Is(err, changed.ErrUnknown) {
			return nil, UsageError{err}
		} else if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Plan) match(ctx context.Context, dir string, tags []string, patterns ...string) ([]string, error) {
	var folders []string
	for _, pattern := range patterns {
		matched, err := p.module.Match(ctx, dir, tags, pattern)
		if err != nil {
			return nil, err
		}
		folders = append(folders, matched...)
	}
	return sets.Sorted(folders), nil
}

func (p *Plan) readConfig(ctx context.Context) error {
	for i := range p.config.Mutate.Packages {
		entry := &p.config.Mutate.Packages[i]
		folders, err := p.match(ctx, p.module.Root, sets.Sorted(p.selection.Tags, entry.Tags), entry.Package)
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Pos, err)
		}
		for _, folder := range folders {
			p.entries[folder] = append(p.entries[folder], entry)
		}
	}
	return nil
}

// folders returns the selected packages.
func (p *Plan) folders(ctx context.Context) ([]string, error) {
	s := p.selection
	tags := s.Tags
	for _, entry := range p.config.Mutate.Packages {
		tags = sets.Sorted(tags, entry.Tags)
	}
	var holders []string
	for _, file := range s.Files {
		holders = append(holders, folderOf(file))
	}
	for _, id := range s.IDs {
		if generate.FileOf(id) == "" {
			return nil, usage("%q is not a mutant's id; surety mutate --list shows them", id)
		}
		holders = append(holders, folderOf(generate.FileOf(id)))
	}
	switch {
	case len(s.Packages) > 0:
		return p.match(ctx, s.Dir, tags, s.Packages...)
	case len(holders) > 0:
		return p.match(ctx, p.module.Root, tags, sets.Sorted(holders)...)
	case len(p.entries) > 0:
		return slices.Sorted(maps.Keys(p.entries)), nil
	}
	return p.match(ctx, s.Dir, tags, "./...")
}

func folderOf(file string) string {
	if dir := path.Dir(file); dir != "." {
		return "./" + dir
	}
	return "."
}

func (p *Plan) load(ctx context.Context) error {
	folders, err := p.folders(ctx)
	if err != nil {
		return err
	}
	byTags := map[string][]string{}
	for _, folder := range folders {
		tags := sets.Sorted(p.selection.Tags)
		for _, entry := range p.entries[folder] {
			tags = sets.Sorted(tags, entry.Tags)
		}
		key := strings.Join(tags, " ")
		byTags[key] = append(byTags[key], folder)
	}
	for _, key := range slices.Sorted(maps.Keys(byTags)) {
		group := &Group{Tags: strings.Fields(key)}
		if group.Packages, err = p.module.Load(ctx, group.Tags, byTags[key]); err != nil {
			return err
		}
		p.Groups = append(p.Groups, group)
	}
	return nil
}
