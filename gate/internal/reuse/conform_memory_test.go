package reuse_test

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// stamps are two snapshots of one file, which was written again with the same bytes in between.
type stamps map[bool]*tree.Snapshot

func twoStamps(t testing.TB) stamps {
	file, both := fspath.Real(t.TempDir(), "file"), stamps{}
	for _, rewritten := range []bool{false, true} {
		require.NoError(t, os.WriteFile(file, []byte("same"), 0o600))
		snapshot, err := tree.Files(t.Context(), []string{file})
		require.NoError(t, err)
		both[rewritten] = snapshot
	}
	return both
}

// memoryWorld is the production store over a disk in memory, and a context that is only a table.
type memoryWorld struct {
	t        testing.TB
	disk     *memdisk.Disk
	stamps   stamps
	setup    setup
	check    declared.Check
	otherKey []byte

	disturbed map[string]string // by part, the kind
	rewritten map[string]bool
	looks     []func()
	other     func(ending string) []string
}

func newMemoryWorld(t testing.TB, stamps stamps) *memoryWorld {
	return &memoryWorld{t: t, disk: memdisk.New(), stamps: stamps, disturbed: map[string]string{}, rewritten: map[string]bool{}}
}

func (w *memoryWorld) arrange(s setup) {
	commit := strings.Repeat(s.choose("snapshot", "a", "b"), 40)
	w.setup, w.check = s, declared.Check{
		Check: decide.Check{
			Label: "unit", Cwd: s.choose("repository", "/work", "/moved"), Argv: []string{"compiler", s.choose("command", "1", "2")},
			Mode: receipt.Committed, Identity: commit,
		},
		Input: history.Input{Mode: receipt.Committed, ID: commit}, Timeout: time.Minute, Empirical: s.kind == "empirical",
	}
	if s.kind == "reusable" {
		w.check.Reuse = &declared.Reuse{}
	}
}

func (w *memoryWorld) swapKey() {
	key := w.disk.Files["key.json"]
	if delete(w.disk.Files, "key.json"); w.otherKey != nil {
		w.disk.Files["key.json"] = w.otherKey
	}
	w.otherKey = key
}

func (w *memoryWorld) disturb(part, kind string) func() {
	w.disturbed[part] = kind
	return func() {
		delete(w.disturbed, part)
		w.rewritten[part] = !w.rewritten[part]
	}
}

var fieldOfPart = map[string]string{
	"producer": reuse.Producer, "command": reuse.Command, "config": reuse.Config, "coverage": reuse.Coverage,
	"repository": reuse.Repository, "snapshot": reuse.Snapshot, "input": reuse.InputPrefix + "local.env",
	"tool": reuse.ToolPrefix + "compiler", "probe": reuse.ProbePrefix + "version", "env": reuse.EnvPrefix + "MODE",
}

func (w *memoryWorld) look() reuse.Context {
	if len(w.looks) > 0 {
		w.looks[0]()
		w.looks = w.looks[1:]
	}
	seen := reuse.Context{Values: map[string]string{}, Files: map[string]*tree.Snapshot{}, Unknown: map[string]string{}}
	for part, field := range fieldOfPart {
		if w.disturbed[part] == "unreadable" {
			seen.Unknown[field] = "it is unreadable"
			continue
		}
		seen.Values[field] = w.setup.choose(part, "1", "2") + w.disturbed[part]
		if part == "snapshot" || part == "input" || part == "tool" {
			seen.Files[field] = w.stamps[w.rewritten[part]]
		}
	}
	if w.setup.has("variables") {
		seen.Values[reuse.Config] += " and EXTRA"
		seen.Values[reuse.EnvPrefix+"EXTRA"] = ""
	}
	return seen
}

func (w *memoryWorld) call(c call) (refused refusal, warnings []string) {
	w.looks = c.looks
	defer func() {
		for len(w.looks) > 0 {
			w.look()
		}
	}()
	if c.reuse {
		caller := w.disk.Process()
		caller.Before = func(operation, _ string) error {
			if operation == "lock" && c.rival != nil {
				c.rival()
			}
			return nil
		}
		handle, why, err := attempt.Reuse(w.t.Context(), caller.Store(), w.check, c.independent, w.look)
		var reused *history.Attempt
		if err == nil && why == nil {
			reused, err = caller.Store().Find(handle)
		}
		switch {
		case err != nil: // the disk never fails, so this is production's answer, and one that the model lacks
			return refusal{Code: err.Error()}, nil
		case why == nil:
			return refusal{}, reused.Finish.Result.Warnings
		}
		refused = refusal{string(why.Code), why.Fields}
	}
	return refused, w.start(c.independent)(c.ending)
}

var exits = map[string]proc.Exit{
	"passed": {}, "failed": {Code: 1},
	"cancelled": {Code: -1, Signal: "SIGTERM", Interrupted: true}, "timed-out": {Code: -1, Signal: "SIGTERM", TimedOut: true},
}

// start stands in for a supervisor. What it returns ends the attempt, and gives its warnings.
func (w *memoryWorld) start(independent bool) func(ending string) []string {
	supervisor, check := w.disk.Process(), w.check
	s := supervisor.Store()
	start, before := attempt.Job{Check: check, Independent: independent}.Start(), w.look()
	if check.Reuse != nil {
		key, err := s.Key()
		require.NoError(w.t, err)
		start.Context = before.Digest(key)
	}
	handle, duty, err := s.Start(w.t.Context(), check.Subject(), start)
	require.NoError(w.t, err)
	return func(ending string) []string {
		if duty == nil {
			return nil // it joined
		}
		if ending == "lost" {
			supervisor.Kill()
			return nil
		}
		recorded, sum, err := supervisor.Record(handle, check.Check, new(exits[ending]))
		require.NoError(w.t, err)
		finish := history.Finish{Receipt: sum}
		finish.State, finish.Result = history.Conclude(recorded, func(code int) outcome.Result {
			return outcome.Result{Outcome: []outcome.Outcome{outcome.Pass, outcome.Fail}[code]}
		})
		if check.Reuse != nil && finish.State == history.Passed {
			attempt.KeepContext(&finish, s, before, w.look())
		}
		require.NoError(w.t, duty.Finish(w.t.Context(), finish))
		return finish.Result.Warnings
	}
}

func (w *memoryWorld) startOther(independent bool) { w.other = w.start(independent) }

func (w *memoryWorld) runBeside() { w.start(false)("passed") }

func (w *memoryWorld) endOther(ending string) { w.other(ending) }

func (w *memoryWorld) damage(file string) {
	chain, err := w.disk.Process().Store().Read(w.check.Subject())
	require.NoError(w.t, err)
	name := path.Join(store.Folder(chain.Latest().Origin().Attempt), file)
	w.disk.Files[name] = append(slices.Clone(w.disk.Files[name]), '\n')
}

func (w *memoryWorld) attempts() (shown []listed) {
	chains, faults := w.disk.Process().Store().All()
	require.Empty(w.t, faults)
	var all []*history.Attempt
	for _, chain := range chains {
		all = append(all, chain.Attempts...)
	}
	slices.SortFunc(all, func(a, b *history.Attempt) int { return cmp.Compare(a.Order, b.Order) })
	for _, a := range all {
		shown = append(shown, listed{string(a.State), slices.Index(all, a.Source) + 1})
	}
	return shown
}
