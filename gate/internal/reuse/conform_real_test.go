package reuse_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/replay"
)

// TestReuseConformsForReal takes every action, refusal and field of the sampled traces through git
// repositories, tools, probes and supervisor processes.
func TestReuseConformsForReal(t *testing.T) {
	builds := twoBuilds(t)
	replay.Run(t, "reuse", func(t testing.TB) replay.Driver[state] { return driver(newRealWorld(t, builds)) },
		replay.Covering("answer.refusal.code", "asked.named", "during.part", "during.kind", "meanwhile.kind", "ending", "rival", "sights"))
}

// realWorld is a project whose checkout lies below its config, so that editing one leaves the other as it is.
type realWorld struct {
	t       testing.TB
	home    *gittest.Repo
	work    *gittest.Repo
	builds  [2]string
	setup   setup
	project gate.Project

	// Named pipes. A paused probe or command writes to arrivals, and reads one line of its own pipe.
	arrivals        chan struct{}
	resume, release *os.File
	other           string // its handle
}

// The command and the probe take their orders from files beside the config.
const (
	commandScript = `. "$HOME/order"; echo '{"ok": true, "tests": ["first", "second"]}'`
	probeScript   = `if [ -e "$HOME/pause" ]; then echo >"$HOME/arrivals"; read -r _ <"$HOME/resume"; fi; . "$HOME/version"`
	heldOrder     = `echo >"$HOME/arrivals"; read -r order <"$HOME/release"; eval "$order"`
)

// orders end the command. Its parent is its supervisor.
var orders = map[string]string{
	"passed": ":", "failed": `echo '{"ok": false, "tests": ["first", "second"]}'; exit 1`,
	"cancelled": "kill -TERM $PPID; exec sleep 60", "timed-out": "exec sleep 60", "lost": "kill -KILL $PPID; exit",
}

func newRealWorld(t testing.TB, builds [2]string) *realWorld {
	base := fspath.Real("", t.TempDir())
	w := &realWorld{
		t: t, builds: builds, home: gittest.At(t, base+"/home"), work: gittest.At(t, base+"/home/work"),
		project: gate.Project{Dir: base + "/home", Evidence: base + "/evidence"}, arrivals: make(chan struct{}, 8),
	}
	w.work.Init()
	w.work.Write("source.txt", "1")
	w.work.Commit()
	w.home.Write("command.sh", commandScript)
	w.write("bin/version", "#!/bin/sh\n"+probeScript)
	w.resume, w.release = w.namedPipe("resume"), w.namedPipe("release")
	lines := bufio.NewScanner(w.namedPipe("arrivals"))
	go func() {
		for lines.Scan() {
			w.arrivals <- struct{}{}
		}
	}()
	t.Cleanup(func() {
		if w.other != "" {
			w.endOther("failed")
		}
	})
	return w
}

func (w *realWorld) namedPipe(name string) *os.File {
	require.NoError(w.t, syscall.Mkfifo(w.home.Path(name), 0o600))
	pipe, err := os.OpenFile(w.home.Path(name), os.O_RDWR, 0)
	require.NoError(w.t, err)
	w.t.Cleanup(func() { pipe.Close() })
	return pipe
}

func (w *realWorld) say(to *os.File, line string) {
	_, err := fmt.Fprintln(to, line)
	require.NoError(w.t, err)
}

func (w *realWorld) write(name, content string) {
	w.home.Write(name, content)
	require.NoError(w.t, os.Chmod(w.home.Path(name), 0o700))
}

// fileOfPart is the file that each part is read from.
var fileOfPart = map[string]string{"input": "local.env", "tool": "bin/compiler", "probe": "version", "snapshot": "work/source.txt"}

func (w *realWorld) arrange(s setup) {
	if s.has("snapshot") != w.setup.has("snapshot") {
		if s.has("snapshot") {
			w.work.Git("update-ref", "refs/heads/main", w.secondCommit())
		} else {
			w.work.Git("update-ref", "refs/heads/main", "main^")
		}
	}
	if dir := w.home.Path(s.choose("repository", "work", "moved")); dir != w.work.Dir {
		require.NoError(w.t, os.Rename(w.work.Dir, dir))
		w.work = gittest.At(w.t, dir)
	}
	w.setup = s
	for _, part := range []string{"input", "tool", "probe"} {
		w.write(fileOfPart[part], "echo "+s.choose(part, "1", "2"))
	}
	w.configure(s.choose("config", "10m", "11m"))
}

// secondCommit is the same commit each time that it is asked for.
func (w *realWorld) secondCommit() string {
	if _, err := w.work.Try("rev-parse", "--verify", "second"); err != nil {
		w.work.Git("tag", "second", w.work.Git("commit-tree", "-p", "HEAD", "-m", "Second", "HEAD^{tree}"))
	}
	return w.work.Git("rev-parse", "second")
}

func (w *realWorld) configure(timeout string) {
	s := w.setup
	kind := map[string]string{
		"reusable":  "reuse: {env: [" + s.choose("variables", "MODE", "MODE, EXTRA") + "], tools: [compiler], inputs: [local.env], probes: [[version]]}",
		"empirical": "empirical: true",
	}[s.kind]
	w.home.Write("surety.yaml", fmt.Sprintf(`checks:
  - label: unit
    run: [sh, ../command.sh, %s]
    cwd: %s
    env: {PATH: %q}
    timeout: %s
    producer: json
    json: {pass: ok, tests: tests, passed: tests}
    requiredTests: [%s]
    %s
`, s.choose("command", "1", "2"), filepath.Base(w.work.Dir), w.home.Path("bin")+":/usr/bin:/bin", timeout, s.choose("coverage", "first", "second"), kind))
}

func (w *realWorld) swapKey() {
	key, other := w.project.Evidence+"/key.json", w.home.Path("other-key.json")
	require.NoError(w.t, os.Rename(key, other+".next"))
	if err := os.Rename(other, key); err != nil {
		require.ErrorIs(w.t, err, os.ErrNotExist) // the store then makes one
	}
	require.NoError(w.t, os.Rename(other+".next", other))
}

func (w *realWorld) disturb(part, kind string) func() {
	name := fileOfPart[part]
	if part == "snapshot" && kind == "unreadable" {
		name = "work/.git/index"
	}
	original := w.home.Read(name)
	switch {
	case part == "snapshot" && kind == "changed":
		w.work.Write("stray.txt", "")
		return func() {
			w.work.Remove("stray.txt")
			w.home.Write(name, original)
		}
	case kind == "changed" || part == "snapshot":
		w.home.Write(name, strings.Repeat("echo 3;", 20))
	case part == "probe":
		w.home.Write(name, "exit 1")
	default:
		w.home.Remove(name)
		require.NoError(w.t, syscall.Mkfifo(w.home.Path(name), 0o700))
		return func() {
			w.home.Remove(name)
			w.write(name, original)
		}
	}
	return func() { w.home.Write(name, original) }
}

// call makes things happen in the middle of a call by pausing its probe, with which every look begins.
func (w *realWorld) call(c call) (refused refusal, warnings []string) {
	if c.ending == "timed-out" {
		w.configure("50ms")
		defer w.arrange(w.setup)
	}
	looks := c.looks
	if c.rival != nil {
		looks = []func(){func() {}, c.rival}
	}
	prepare := func() {
		w.home.Write("order", orders[c.ending])
		if len(looks) > 0 {
			w.home.Write("pause", "")
		}
	}
	prepare()
	ended := w.run(request{Reuse: c.reuse, Independent: c.independent})
	for {
		select {
		case <-w.arrivals:
			w.home.Remove("pause")
			looks[0]()
			looks = looks[1:]
			prepare()
			w.say(w.resume, "")
		case result := <-ended:
			require.NoError(w.t, result.err)
			require.NoError(w.t, os.RemoveAll(w.home.Path("pause")))
			for _, look := range looks {
				look()
			}
			if why := result.NotReused; why != nil {
				refused = refusal{why.Reason, why.Fields}
			}
			return refused, result.Warnings
		}
	}
}

func (w *realWorld) run(r request) <-chan result {
	r.Project = w.project
	build := w.builds[0]
	if w.setup.has("producer") {
		build = w.builds[1]
	}
	return startCaller(w.t, build, r, "HOME="+w.home.Dir, "MODE="+w.setup.choose("env", "1", "2"))
}

func (w *realWorld) startOther(independent bool) {
	w.home.Write("order", heldOrder)
	result := <-w.run(request{Independent: independent, Detach: true})
	require.NoError(w.t, result.err)
	w.other = result.ID
	<-w.arrivals
}

func (w *realWorld) runBeside() {
	w.home.Write("order", orders["passed"])
	result := <-w.run(request{Detach: true})
	require.NoError(w.t, result.err)
	if !result.Joined {
		require.NoError(w.t, awaitEnd(w.project, result.ID))
	}
}

func (w *realWorld) endOther(ending string) {
	w.say(w.release, orders[ending])
	require.NoError(w.t, awaitEnd(w.project, w.other))
	w.other = ""
}

func (w *realWorld) history() []gate.Attempt {
	h, err := w.project.History(w.t.Context())
	require.NoError(w.t, err)
	require.Empty(w.t, h.Damaged)
	return h.Attempts
}

func (w *realWorld) damage(file string) {
	head := w.work.Head()
	here := slices.DeleteFunc(w.history(), func(a gate.Attempt) bool { return a.Input.ID != head })
	folder := gittest.At(w.t, filepath.Dir(here[len(here)-1].Receipt))
	content := folder.Read(file)
	folder.Remove(file)
	folder.Write(file, content+"\n")
}

func (w *realWorld) attempts() (shown []listed) {
	all := w.history()
	for _, a := range all {
		shown = append(shown, listed{a.State, slices.IndexFunc(all, func(source gate.Attempt) bool { return source.ID == a.ReusedFrom }) + 1})
	}
	return shown
}
