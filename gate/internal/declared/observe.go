package declared

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// Observe reads the context of a reusable check. Probes come first and the input last, so that
// what changes while a probe runs is seen.
func (c Check) Observe(ctx context.Context) reuse.Context {
	command, config, coverage := c.parts()
	o := c.newObserver()
	o.Values[reuse.Command], o.Values[reuse.Config], o.Values[reuse.Coverage] = command, config, coverage
	o.note(reuse.Producer, o.producer)
	for _, name := range c.passedOn() {
		// The pair, or nothing: an empty variable is not an unset one.
		o.Values[reuse.EnvPrefix+name] = list(slices.DeleteFunc(slices.Clone(o.env), func(pair string) bool { return !strings.HasPrefix(pair, name+"=") })...)
	}
	for _, argv := range c.Reuse.Probes {
		o.note(reuse.ProbePrefix+plain.Command(argv...), func(field string) error { return o.probe(ctx, field, argv) })
	}
	for _, name := range append([]string{c.Argv[0]}, c.Reuse.Tools...) {
		o.note(reuse.ToolPrefix+name, func(field string) error { return o.tool(ctx, field, name) })
	}
	for _, glob := range c.Reuse.Inputs {
		o.note(reuse.InputPrefix+glob, func(field string) error { return o.glob(ctx, field, glob) })
	}
	build := c.WithBuild(ctx).build
	o.note(reuse.Snapshot, func(field string) error { return o.input(ctx, field) })
	o.observeBuild(ctx, build)
	return o.Context
}

// ObserveAround is Observe around a run. The receipt judges which files of the input were
// touched, since the check may allow some.
func (c Check) ObserveAround(ctx context.Context) reuse.Context {
	seen := c.Observe(ctx)
	delete(seen.Files, reuse.Snapshot)
	return seen
}

type observer struct {
	reuse.Context
	check Check
	env   []string
}

func (c Check) newObserver() observer {
	return observer{check: c, env: c.Environ(), Context: reuse.Context{
		Values: map[string]string{}, Files: map[string]*tree.Snapshot{}, Unknown: map[string]string{},
	}}
}

func (o observer) note(field string, read func(field string) error) {
	if _, done := o.Values[field]; done {
		return
	}
	if err := read(field); err != nil {
		o.Unknown[field] = err.Error()
	}
}

func (o observer) input(ctx context.Context, field string) error {
	now, b := o.check, newBinder()
	snapshot := b.identify(ctx, &now, b.locate(ctx, &now))
	if snapshot == nil {
		return now.Fault
	}
	if code := decide.Refusal(now.Check, decide.Preflight{Input: snapshot}); code != "" {
		return errors.New(string(code)) // what could not run cannot be reused
	}
	o.Values[reuse.Repository] = list(now.Root, now.InputRoot)
	// A commit does not fix the bytes: git may convert line endings, or overlook modes.
	o.Values[field], o.Files[field] = list(string(now.Input.Mode), now.Input.ID, snapshot.Fingerprint), snapshot
	return nil
}

func (o observer) producer(field string) error {
	build, err := suretyBuild()
	if err == nil {
		o.Values[field] = list(o.check.Produce.Producer, produce.Version, build, runtime.GOOS, runtime.GOARCH)
	}
	return err
}

const suretyModule = "github.com/surety/surety"

// suretyBuild is Surety's version, also where it is a library. A build of edited source has no
// version of its own, and is known by its program file.
func suretyBuild() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == suretyModule && m.Replace == nil && strings.HasPrefix(m.Version, "v") && !strings.HasSuffix(m.Version, "+dirty") {
				return m.Version, nil
			}
		}
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(self)
	if err != nil {
		return "", err
	}
	return list(strconv.FormatInt(info.Size(), 10), strconv.FormatInt(info.ModTime().UnixNano(), 10)), nil
}

func (o observer) find(name string) (string, error) {
	path, fault := record.FindExecutable(name, o.check.Cwd, record.Variable(o.env, "PATH"))
	if fault != "" {
		return "", errors.New(string(fault))
	}
	return path, nil
}

const (
	probeTimeout  = time.Minute
	maxProbeBytes = 16 << 20
)

// goWorkFolder is in what `go env` prints, and is new on every call.
var goWorkFolder = regexp.MustCompile(`/go-build[0-9]+=`)

func (o observer) probe(ctx context.Context, field string, argv []string) error {
	path, err := o.find(argv[0])
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &probeOutput{stop: stop}, &probeOutput{stop: stop}
	exit, err := proc.Run(ctx, proc.Spec{
		Args: append([]string{path}, argv[1:]...), Dir: o.check.Cwd, Env: o.env,
		Stdout: stdout, Stderr: stderr, Timeout: probeTimeout,
	})
	switch {
	case stdout.overflowed || stderr.overflowed:
		return fmt.Errorf("its output is over the probe limit of %d MiB", maxProbeBytes>>20)
	case err != nil:
		return err
	case !exit.Is(0):
		return errors.New(exit.String()) // its output may hold a variable's value
	}
	o.Values[field] = list(goWorkFolder.ReplaceAllString(stdout.text.String(), "/go-build="), stderr.text.String())
	return nil
}

// probeOutput stops a probe that says too much.
type probeOutput struct {
	text       strings.Builder
	overflowed bool
	stop       func()
}

func (p *probeOutput) Write(data []byte) (int, error) {
	if p.overflowed = p.overflowed || p.text.Len()+len(data) > maxProbeBytes; p.overflowed {
		p.stop()
		return len(data), nil
	}
	return p.text.Write(data)
}
