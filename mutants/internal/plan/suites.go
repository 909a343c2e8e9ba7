package plan

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/mutants/internal/reach"
	"github.com/surety/surety/mutants/internal/source"
)

// named returns the only tests that may kill, if the selection limits them.
func (p *Plan) named() []config.Test {
	tests := slices.Clone(p.selection.OnlyTests)
	for _, model := range p.config.Models {
		if p.selection.ReplayOnly && !model.Replay.IsZero() {
			tests = append(tests, model.Replay)
		}
	}
	return tests
}

func (p *Plan) checkTests(context.Context) error {
	s := p.selection
	switch {
	case s.ReplayOnly && len(s.OnlyTests) > 0, len(s.Tests) > 0 && (s.ReplayOnly || len(s.OnlyTests) > 0):
		return usage("choose one way to name tests: more packages, single tests, or only the replays")
	case s.ReplayOnly && len(p.named()) == 0:
		return usage("no model in %s declares a replay", config.FileName)
	}
	return nil
}

// Suites returns the tests that may kill a group's mutants. With all, it also returns those of
// packages that have selected files but no mutants.
func (p *Plan) Suites(ctx context.Context, group *Group, all bool) ([]*reach.Suite, error) {
	mutated := map[string]bool{}
	for _, m := range group.Mutants {
		mutated[m.Package.Folder] = true
	}
	for _, file := range group.Files {
		mutated[folderOf(file.Name)] = mutated[folderOf(file.Name)] || all
	}
	packages := slices.DeleteFunc(slices.Clone(group.Packages), func(pkg *source.Package) bool { return !mutated[pkg.Folder] })
	offer := p.wholeSuites
	if len(p.named()) > 0 {
		offer = p.namedSuites
	}
	suites, err := offer(ctx, group.Tags, packages)
	if errors.Is(err, source.ErrNoPackage) {
		return nil, UsageError{err}
	} else if err != nil {
		return nil, err
	}
	turns := map[string]*sync.RWMutex{}
	for _, suite := range suites {
		if turns[suite.Build.Package] == nil {
			turns[suite.Build.Package] = &sync.RWMutex{}
		}
		suite.Turn, suite.Excluded = turns[suite.Build.Package], p.excludedFrom(suite)
	}
	return slices.DeleteFunc(suites, func(s *reach.Suite) bool { return len(s.Judges) == 0 }), nil
}

func (p *Plan) excludedFrom(suite *reach.Suite) map[string][]string {
	folders := map[string][]string{}
	for _, folder := range suite.Judges {
		for _, entry := range p.entries[folder] {
			for _, test := range entry.ExcludeTests {
				if test.Package == suite.Build.Package {
					folders[test.Name] = append(folders[test.Name], folder)
				}
			}
		}
	}
	return folders
}

// wholeSuites gives each package its own tests and those that were added for it, where they import it.
func (p *Plan) wholeSuites(ctx context.Context, tags []string, packages []*source.Package) ([]*reach.Suite, error) {
	added, err := p.match(ctx, p.selection.Dir, tags, p.selection.Tests...)
	if err != nil {
		return nil, err
	}
	offered := map[string][]*source.Package{}
	for _, pkg := range packages {
		folders := append([]string{pkg.Folder}, added...)
		for _, entry := range p.entries[pkg.Folder] {
			for _, test := range entry.ExcludeTests {
				if _, err := p.match(ctx, p.module.Root, tags, test.Package); err != nil {
					return nil, fmt.Errorf("%s: excludeTests: %w", entry.Pos, err)
				}
			}
			more, err := p.match(ctx, p.module.Root, tags, entry.Tests...)
			if err != nil {
				return nil, fmt.Errorf("%s: tests: %w", entry.Pos, err)
			}
			folders = append(folders, more...)
		}
		for _, folder := range sets.Sorted(folders) {
			offered[folder] = append(offered[folder], pkg)
		}
	}
	folders := slices.Sorted(maps.Keys(offered))
	linked, err := p.module.Linked(ctx, tags, folders)
	if err != nil {
		return nil, err
	}
	var suites []*reach.Suite
	for _, folder := range folders {
		suites = append(suites, &reach.Suite{Build: gotest.Build{Package: folder, Tags: tags}, Judges: among(offered[folder], linked[folder])})
	}
	return suites, nil
}

// namedSuites builds each named test as the config asks.
func (p *Plan) namedSuites(ctx context.Context, tags []string, packages []*source.Package) ([]*reach.Suite, error) {
	var suites []*reach.Suite
	byBuild := map[string]*reach.Suite{}
	for _, test := range p.named() {
		race, own := p.config.BuildOf(test)
		build := gotest.Build{Package: test.Package, Race: race, Tags: sets.Sorted(tags, own)}
		key := fmt.Sprintln(build.Package, race, strings.Join(build.Tags, ","))
		if byBuild[key] == nil {
			linked, err := p.module.Linked(ctx, build.Tags, []string{test.Package})
			if err != nil {
				return nil, err
			} else if len(linked) == 0 {
				return nil, fmt.Errorf("there is no test %s: its package has no test files", test)
			}
			// The folder's name is not looked up: a symlink may have changed its spelling.
			byBuild[key] = &reach.Suite{Build: build, Judges: among(packages, slices.Concat(slices.Collect(maps.Values(linked))...))}
			suites = append(suites, byBuild[key])
		}
		byBuild[key].Only = sets.Sorted(byBuild[key].Only, []string{test.Name})
	}
	return suites, nil
}

func among(packages []*source.Package, importPaths []string) []string {
	var folders []string
	for _, pkg := range packages {
		if slices.Contains(importPaths, pkg.ImportPath) {
			folders = append(folders, pkg.Folder)
		}
	}
	return folders
}
