package gobuild

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/sets"
)

// Run is the looks around one run.
type Run struct {
	Before, After Look
	// Packages are those that its output names.
	Packages []string
}

// Sources are those of both looks: a file may be gone by the end, or be made on the way. Before a
// wrapper ran, its packages were not known, so of that look only what they need counts.
func (r Run) Sources() []Source {
	needed := map[string]bool{"": true}
	for _, folder := range r.After.folders {
		needed[folder] = true
	}
	before := slices.DeleteFunc(slices.Clone(r.Before.Sources), func(s Source) bool { return r.Before.Wrapped && !needed[s.folder] })
	return append(before, r.After.Sources...)
}

// Foreseen reports whether the first look reached all that the run was built from. Only then does
// such a look tell whether the result can be reused.
func (r Run) Foreseen() bool {
	return len(r.Before.missing(slices.Collect(maps.Keys(r.After.folders)))) == 0
}

// Gap says why a look does not show a whole build, or is empty. The first look at a wrapper takes in
// packages that it may never build, so those may be broken.
func (l Look) Gap() string {
	if l.Wrapped {
		return l.Fault
	}
	return l.gap(nil)
}

func (l Look) gap(packages []string) string {
	if names := slices.Concat(l.broken, l.missing(packages)); l.Fault == "" && len(names) > 0 {
		return "`go list` cannot load " + sortedList(names)
	}
	return l.Fault
}

// Facts are all that is judged.
type Facts struct {
	Run
	// Files are the sources, placed. Unread says why some of them could not be recorded.
	Files  []File
	Unread string
	// Root is the project's root, and Declared are the globs that allow a file, from there.
	Root     string
	Declared []string
}

// Judge takes the pass from a result that was not built from the input and declared files alone.
func Judge(result outcome.Result, f Facts) outcome.Result {
	passed := result.Outcome == outcome.Pass
	refuse := func(code reason.Code, format string, args ...any) {
		if result.Outcome == outcome.Pass {
			result.Outcome = outcome.Error
		}
		result.Reasons, result.Diagnostics = append(result.Reasons, code), append(result.Diagnostics, fmt.Sprintf(format, args...))
	}
	warn := func(format string, args ...any) {
		result.Warnings = append(result.Warnings, fmt.Sprintf(format, args...))
	}

	var declared []string
	undeclared := map[string][]string{}
	for _, file := range f.Files {
		switch {
		case file.Bound || file.Derived || file.Whole:
		case declares(f.Declared, file.Name, file.Spelled, file.Real):
			declared = append(declared, file.Name)
		default:
			undeclared[file.cause()] = append(undeclared[file.cause()], file.Name)
		}
	}
	if len(undeclared) > 0 {
		var groups []string
		for _, cause := range slices.Sorted(maps.Keys(undeclared)) {
			groups = append(groups, f.list(undeclared[cause])+" ("+cause+")")
		}
		refuse(reason.UndeclaredBuildInput, "the input itself was not tested, since Go's build also used %s; commit or remove each, or declare it in the check's `buildInputs`", strings.Join(groups, ", and "))
	}
	if !passed {
		return result
	}
	if gap := f.gap(); gap != "" {
		advice := "run `go list -deps -test` on the packages in the check's cwd to see why"
		if gap == f.Unread {
			advice = "make it readable, or move it away"
		} else if f.After.Wrapped {
			advice = "give the check the `cwd` and `env` in which it calls Go, or let `run` be `go test` itself"
		}
		refuse(reason.GoBuildUnknown, "Go cannot say what it built: %s; %s", gap, advice)
	}
	if len(declared) > 0 {
		warn("the build also used declared files that are no part of the input: %s", f.list(declared))
	}
	if names := f.changed(); len(names) > 0 {
		warn("what was built may differ from what is recorded, since these changed during the run: %s", sortedList(names))
	}
	if f.After.Wrapped {
		warn("`run` is not `go test` itself, so the flags and variables that it gives Go, and the files that it makes and deletes, are not known")
	}
	return result
}

// list names files, but counts those of a local module that has too many to show.
func (f Facts) list(names []string) string {
	const many = 10
	names = sets.Sorted(names)
	for _, module := range f.Files {
		if !module.Whole {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			below, err := filepath.Rel(module.Name, name)
			return err == nil && filepath.IsLocal(below)
		})
		if count := len(names) - len(rest); count > many {
			names = slices.Insert(rest, 0, fmt.Sprintf("%d files in %s", count, module.Name))
		}
	}
	return plain.List(names)
}

func (f Facts) gap() string {
	if gap := f.After.gap(f.Packages); gap != "" {
		return gap
	} else if gap := f.Before.gap(f.Packages); gap != "" && !f.Before.prepares {
		return "before the run, " + gap
	}
	return f.Unread
}

// changed names the variables and unbound files that differ between the looks. `go test` finds its
// files before any test runs, but a wrapper can build a file that is gone by the end: that shows
// only in the file's folder.
func (f Facts) changed() (names []string) {
	differs := func(path string) bool {
		was, known := f.Before.changed[path]
		return known && !was.Equal(f.After.changed[path])
	}
	for _, file := range f.Files {
		if !file.Bound && !file.Derived && differs(file.Path) {
			names = append(names, file.Name)
		}
		if f.After.Wrapped && differs(file.folder) {
			folder, _ := filepath.Rel(f.Root, file.folder) // both are absolute
			names = append(names, folder+"/")
		}
	}
	for _, env := range []map[string]string{f.Before.Env, f.After.Env} {
		for name := range env {
			if f.Before.Env[name] != f.After.Env[name] {
				names = append(names, name)
			}
		}
	}
	return names
}

func (f File) cause() string {
	cause := "ignored or untracked"
	if f.Outside {
		cause = "outside the input"
	} else if f.Output {
		cause = "left out by `outputs`"
	}
	if f.Constrained {
		cause += ", if `run` sets the tags for it"
	}
	return cause
}

// declares reports whether a glob matches one of a file's names, or a folder above it. No wildcard
// stands for the way out of the root: `**` does not declare ../go.work.
func declares(globs []string, names ...string) bool {
	for _, name := range names {
		exit, below := cutExit(name)
		for _, glob := range globs {
			if from, pattern := cutExit(glob); from == exit && decide.Matches([]string{pattern, pattern + "/**"}, below) {
				return true
			}
		}
	}
	return false
}

// cutExit splits off the "/", or all the "../", with which a path starts.
func cutExit(path string) (exit, below string) {
	below = strings.TrimPrefix(path, "/")
	for strings.HasPrefix(below, "../") {
		below = below[len("../"):]
	}
	return path[:len(path)-len(below)], below
}

func sortedList(names []string) string {
	return plain.List(sets.Sorted(names))
}
