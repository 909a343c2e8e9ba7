package gobuild

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// timeout leaves Go the time to fetch a toolchain and modules.
const timeout = 10 * time.Minute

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
	values, err := gotest.Listed[T](out)
	if err != nil {
		return fmt.Errorf("`go %s` did not answer in JSON", args[0])
	}
	for _, value := range values {
		take(value)
	}
	return nil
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
