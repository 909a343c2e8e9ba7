// Package gobuild finds what a run of `go test` is built from, and judges whether that is the
// check's input. [Setting.Look] asks Go and the file system; [Judge] is pure.
//
// No text from Go leaves this package but paths and import paths: any other may hold a variable's value.
package gobuild

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

// Setting is where and how a check's command runs.
type Setting struct {
	Cwd  string // absolute
	Argv []string
	Env  []string // all of the command's environment
}

// Look is what Go says of a build at one moment.
type Look struct {
	// Wrapped says that the command is not `go test` itself, so that its flags are not known.
	Wrapped bool
	// Fault says why Go gave no answer.
	Fault string
	// Env has the variables that affect the build and are not empty.
	Env     map[string]string
	Sources []Source

	// prepares says that the command may itself make what the build needs.
	prepares bool
	// folders has the folder of each package that was found, by import path. broken has the
	// packages that could not be loaded.
	folders map[string]string
	broken  []string
	// searched are the folders below which a pattern looked for packages.
	searched []string
	// changed says when each source, and each folder that holds some, last changed.
	changed map[string]time.Time
}

// Source is a file that a build reads, and that neither a module's checksum nor Go's version pins.
type Source struct {
	Path string // absolute, as Go spells it
	// Field is the field that holds it. It is empty for a file of the module in which Go runs.
	Field string
	// Derived says that Go writes the file itself where it is missing.
	Derived bool
	// Whole says that Path is the folder of a local module. Its code may read any file there as it
	// runs, so all of them are recorded. Only those that Go builds from, sources of their own, are judged.
	Whole bool
	// Included says that an #include names it. Outside the input it is taken for the system's.
	Included bool
	// Constrained says that only a tag which a wrapper sets would put it in the build.
	Constrained bool
	// folder is that of the package which needs it, or empty if all do.
	folder string
}

// Look asks about the packages that the command names. For a wrapper those are all below its folder.
func (s Setting) Look(ctx context.Context) Look {
	c := parseCommand(s.Argv)
	if !c.direct {
		c.patterns = []string{"./..."}
	}
	return s.look(ctx, c)
}

// LookFor asks about the packages that a wrapper's output names. One that Go does not find from the
// check's folder is looked for in the modules among these absolute files.
func (s Setting) LookFor(ctx context.Context, packages, files []string) Look {
	c := parseCommand(s.Argv)
	c.patterns = packages
	l := s.look(ctx, c)
	missing := l.missing(packages)
	if len(missing) == 0 || l.Env == nil {
		return l
	}
	homes := homesOf(missing, files)
	for _, dir := range slices.Sorted(maps.Keys(homes)) {
		c.dir, c.patterns = dir, homes[dir]
		l.broken = slices.DeleteFunc(l.broken, func(name string) bool { return slices.Contains(c.patterns, name) })
		more := s.look(ctx, c)
		if more.Fault != "" {
			return more
		}
		l.Sources, l.broken = append(l.Sources, more.Sources...), append(l.broken, more.broken...)
		maps.Copy(l.folders, more.folders)
		maps.Copy(l.changed, more.changed)
	}
	return l
}

// homesOf sorts packages by the folder of the module that has the longest part of their path.
func homesOf(packages, files []string) map[string][]string {
	modules, homes := map[string]string{}, map[string][]string{}
	for _, file := range files {
		if dir := filepath.Dir(file); filepath.Base(file) == "go.mod" && !hiddenFromPatterns(filepath.Base(dir)) {
			modules[gotest.ImportPath(dir)] = dir
		}
	}
	for _, name := range packages {
		for module := name; module != "." && module != "/"; module = filepath.Dir(module) {
			if dir, found := modules[module]; found {
				homes[dir] = append(homes[dir], name)
				break
			}
		}
	}
	return homes
}

func (l Look) missing(packages []string) []string {
	return slices.DeleteFunc(slices.Clone(packages), func(name string) bool { return l.folders[name] != "" })
}

func (s Setting) look(ctx context.Context, c command) Look {
	a := asker{Setting: s, command: c, mains: map[string]string{}, Look: Look{
		Wrapped: !c.direct, prepares: !c.direct, folders: map[string]string{}, changed: map[string]time.Time{},
	}}
	a.here = fspath.Real(s.Cwd, c.dir)
	if err := a.ask(ctx); err != nil {
		a.Fault = err.Error()
	}
	return a.Look
}
