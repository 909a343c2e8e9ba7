// Package gobuild finds what a run of `go test` is built from, and judges whether that is the
// check's input. [Setting.Look] asks Go and the file system; [Judge] is pure.
//
// No text from Go leaves this package but paths and import paths: any other may hold a variable's value.
package gobuild

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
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

// timeout leaves Go the time to fetch a toolchain and modules.
const timeout = 10 * time.Minute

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

// asker takes one look.
type asker struct {
	Setting
	command
	Look
	// here is the folder in which Go runs, goMod its module's file, and cache the module cache.
	here, goMod, cache string
	// overlay maps a path to the file that Go reads in its place, or to "" if there is none.
	overlay map[string]string
	// mains has the folder of each main module, by its go.mod.
	mains map[string]string
}

func (a *asker) ask(ctx context.Context) error {
	if err := a.askEnv(ctx); err != nil {
		return err
	}
	flag := func(name string) string { return a.flag(a.Look.Env["GOFLAGS"], name) }
	flags := slices.Clone(a.flags)
	if flag("mod") == "mod" {
		// The same files, but a look must not rewrite go.mod.
		flags, a.prepares = append(flags, "-mod=readonly"), true
	}
	if err := a.readOverlay(flag("overlay")); err != nil {
		return err
	}
	if work := a.Look.Env["GOWORK"]; filepath.IsAbs(work) {
		a.add(Source{Path: work, Field: workField})
		a.addIfThere(Source{Path: work + ".sum", Field: workField, Derived: true})
		// Each module of a workspace has a say in the versions, even if nothing imports it.
		err := each(ctx, a, func(m module) { a.addModule(&m, "") }, slices.Concat([]string{"list", "-m", "-json"}, flags)...)
		if err != nil {
			return err
		}
	}
	for _, pattern := range a.patterns {
		if stem, _, wild := strings.Cut(pattern, "..."); wild && (strings.HasPrefix(stem, ".") || filepath.IsAbs(stem)) {
			a.searched = append(a.searched, a.abs(filepath.Dir(stem+"_")))
		} else if wild || pattern == "all" || pattern == "work" {
			a.searched = append(a.searched, filepath.Dir(a.goMod))
		}
	}
	err := each(ctx, a, a.addPackage, slices.Concat([]string{"list", "-e", "-deps", "-test", "-json=" + listedFields}, flags, []string{"--"}, a.patterns)...)
	if err != nil {
		return err
	}
	return a.addLocalModules(ctx)
}

func (a *asker) askEnv(ctx context.Context) error {
	names := slices.AppendSeq(slices.Concat([]string{"env", "-json", "GOMOD", "GOMODCACHE"}, freeForm), maps.Keys(closed))
	err := each(ctx, a, func(env map[string]string) {
		a.goMod, a.cache = env["GOMOD"], env["GOMODCACHE"]
		maps.DeleteFunc(env, func(name, value string) bool { return value == "" || name == "GOMOD" || name == "GOMODCACHE" })
		a.Look.Env = env
	}, names...)
	if err == nil && a.Look.Env["GOVERSION"] == "" {
		return errors.New("`go env` names no version of Go")
	}
	return err
}

// each runs Go, and hands on each JSON value that it prints.
func each[T any](ctx context.Context, a *asker, take func(T), args ...string) error {
	path, missing := record.FindExecutable(a.program, a.Cwd, record.Variable(a.Setting.Env, "PATH"))
	if missing != "" {
		return fmt.Errorf("there is no %s on the check's PATH", a.program)
	}
	start := []string{path}
	if a.dir != "" {
		start = append(start, "-C", a.dir)
	}
	out, err := proc.Output(ctx, proc.Spec{Args: append(start, args...), Dir: a.Cwd, Env: append([]string{}, a.Setting.Env...), Timeout: timeout})
	if err != nil {
		return fmt.Errorf("`go %s` failed", args[0])
	}
	for decoder := jsontext.NewDecoder(bytes.NewReader(out)); ; {
		var value T
		if err := json.UnmarshalDecode(decoder, &value); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("`go %s` did not answer in JSON", args[0])
		}
		take(value)
	}
}

func (a *asker) abs(path string) string { return absFrom(a.here, path) }

func absFrom(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// readOverlay counts every replacement as a source, since one may stand for a file of Go's own.
func (a *asker) readOverlay(path string) error {
	if path == "" {
		return nil
	}
	var file struct{ Replace map[string]string }
	text, err := os.ReadFile(a.abs(path))
	if err != nil || json.Unmarshal(text, &file, json.MatchCaseInsensitiveNames(true)) != nil {
		return errors.New("the file of -overlay cannot be read")
	}
	a.add(Source{Path: a.abs(path), Field: overlayField})
	overlay := map[string]string{}
	for from, to := range file.Replace {
		if overlay[a.abs(from)] = to; to != "" {
			a.add(Source{Path: a.abs(to), Field: overlayField})
		}
	}
	a.overlay = overlay
	return nil
}

func (a *asker) add(source Source) {
	if _, replaced := a.overlay[source.Path]; !replaced {
		a.Sources = append(a.Sources, source)
		a.stamp(source.Path)
	}
}

func (a *asker) addIfThere(source Source) {
	if !a.stamp(source.Path).IsZero() {
		a.add(source)
	}
}

// stamp is zero for a file that is not there.
func (a *asker) stamp(path string) time.Time {
	if _, known := a.changed[path]; !known {
		if at, there := tree.ChangeTime(path); there {
			a.changed[path] = at
		}
	}
	return a.changed[path]
}

// Hiders are the go.mod files that keep some of these absolute files from a pattern such as ./...
func (l Look) Hiders(files []string) (hiders []Source) {
	seen := map[string]bool{}
	for _, file := range files {
		for _, top := range l.searched {
			below, inside := strings.CutPrefix(filepath.Dir(file), top+"/")
			if !inside || filepath.Ext(file) != ".go" {
				continue
			}
			for name := range strings.SplitSeq(below, "/") {
				if top = filepath.Join(top, name); hiddenFromPatterns(name) {
					break
				} else if seen[top] {
					continue
				}
				seen[top] = true
				if info, err := os.Stat(filepath.Join(top, "go.mod")); err == nil && !info.IsDir() {
					hiders = append(hiders, Source{Path: filepath.Join(top, "go.mod")})
				}
			}
		}
	}
	return hiders
}

func hiddenFromPatterns(folder string) bool {
	return folder == "testdata" || strings.HasPrefix(folder, ".") || strings.HasPrefix(folder, "_")
}
