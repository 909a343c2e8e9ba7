package declared

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// Observe reads the context of a reusable check, its input included.
func (c Check) Observe(ctx context.Context) reuse.Context {
	now, b := c, newBinder()
	snapshot := b.identify(ctx, &now, b.locate(ctx, &now))
	seen := now.ObserveAround(ctx)
	if snapshot == nil {
		seen.Unknown[reuse.Snapshot] = now.Fault.Error()
	} else {
		seen.Stamps[reuse.Snapshot] = snapshot.Stamps()
	}
	return seen
}

// ObserveAround is Observe around a run. It takes the input as declared, since the receipt vouches for that.
func (c Check) ObserveAround(ctx context.Context) reuse.Context {
	command, config, coverage := c.parts()
	o := observer{check: c, env: c.Environ(), Context: reuse.Context{
		Values: map[string]string{
			reuse.Producer: list(c.Produce.Producer, produce.Version, suretyVersion(), runtime.GOOS, runtime.GOARCH),
			reuse.Command:  command, reuse.Config: config, reuse.Coverage: coverage,
			reuse.Repository: c.InputRoot, reuse.Snapshot: list(string(c.Input.Mode), c.Input.ID),
		},
		Stamps: map[string]string{}, Unknown: map[string]string{},
	}}
	for _, name := range c.passedOn() {
		// The pair, or nothing: an empty variable is not an unset one.
		o.Values[reuse.EnvPrefix+name] = list(slices.DeleteFunc(slices.Clone(o.env), func(pair string) bool { return !strings.HasPrefix(pair, name+"=") })...)
	}
	for _, name := range append([]string{c.Argv[0]}, c.Reuse.Tools...) {
		o.note(reuse.ToolPrefix+name, func(field string) error { return o.tool(ctx, field, name) })
	}
	for _, glob := range c.Reuse.Inputs {
		o.note(reuse.InputPrefix+glob, func(field string) error { return o.glob(ctx, field, glob) })
	}
	for _, argv := range c.Reuse.Probes {
		o.note(reuse.ProbePrefix+plain.Command(argv...), func(field string) error { return o.probe(ctx, field, argv) })
	}
	return o.Context
}

func suretyVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}

type observer struct {
	reuse.Context
	check Check
	env   []string
}

func (o observer) note(field string, read func(field string) error) {
	if _, done := o.Values[field]; done {
		return
	}
	if err := read(field); err != nil {
		o.Unknown[field] = err.Error()
	}
}

func (o observer) find(name string) (string, error) {
	path, fault := record.FindExecutable(name, o.check.Cwd, record.Variable(o.env, "PATH"))
	if fault != "" {
		return "", errors.New(string(fault))
	}
	return path, nil
}

func (o observer) tool(ctx context.Context, field, name string) error {
	path, err := o.find(name)
	if err != nil {
		return err
	}
	return o.files(ctx, field, []string{path})
}

// glob covers the files that match, and all that lie in a folder that matches. None is a value too.
func (o observer) glob(ctx context.Context, field, glob string) error {
	var paths []string
	root := os.DirFS(o.check.Root)
	collect := func(match string, _ fs.DirEntry) error {
		paths = append(paths, filepath.Join(o.check.Root, match))
		return ctx.Err()
	}
	err := doublestar.GlobWalk(root, glob, func(match string, entry fs.DirEntry) error {
		if info, err := fs.Stat(root, match); err == nil && info.IsDir() && !strings.HasSuffix(glob, "**") {
			return doublestar.GlobWalk(root, path.Join(quoteGlob(match), "**"), collect, doublestar.WithFailOnIOErrors())
		}
		return collect(match, entry)
	}, doublestar.WithFailOnIOErrors())
	if err != nil {
		return err
	}
	slices.Sort(paths)
	return o.files(ctx, field, slices.Compact(paths))
}

// files follows symlinks, since the command would.
func (o observer) files(ctx context.Context, field string, paths []string) error {
	var names, targets []string
	for _, path := range paths {
		target, err := filepath.EvalSymlinks(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var info fs.FileInfo
		if err == nil {
			info, err = os.Stat(target)
		}
		switch {
		case err != nil:
			return err
		case info.Mode().IsRegular():
			targets = append(targets, target)
		case !info.IsDir():
			return fmt.Errorf("%s is not a regular file", path)
		}
		names = append(names, path, target)
	}
	snapshot, err := tree.Files(ctx, targets)
	if err == nil {
		o.Values[field], o.Stamps[field] = list(list(names...), snapshot.Fingerprint), snapshot.Stamps()
	}
	return err
}

const probeTimeout = time.Minute

// goWorkFolder is in what `go env` prints, and is new on every call.
var goWorkFolder = regexp.MustCompile(`/go-build[0-9]+=`)

func (o observer) probe(ctx context.Context, field string, argv []string) error {
	path, err := o.find(argv[0])
	if err != nil {
		return err
	}
	var stdout, stderr strings.Builder
	exit, err := proc.Run(ctx, proc.Spec{
		Args: append([]string{path}, argv[1:]...), Dir: o.check.Cwd, Env: o.env,
		Stdout: &stdout, Stderr: &stderr, Timeout: probeTimeout,
	})
	if err != nil {
		return err
	} else if !exit.Is(0) {
		return errors.New(exit.String()) // its output may hold a variable's value
	}
	o.Values[field] = list(goWorkFolder.ReplaceAllString(stdout.String(), "/go-build="), stderr.String())
	return nil
}
