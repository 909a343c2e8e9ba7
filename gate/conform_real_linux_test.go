package gate_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/replay"
)

// TestGateConformsForReal takes every action, pick and reason code of the model through
// git repositories, processes and files. Only Linux can see the descendants that the model lets escape.
func TestGateConformsForReal(t *testing.T) {
	replay.Run(t, "gate", func(t testing.TB) replay.Driver[gateState] { return gateDriver(newRealWorld(t)) },
		replay.Covering("declared", "truth.request", "truth.obstacles", "truth.events", "truth.descendant", "truth.ending",
			"truth.edit", "truth.damage", "truth.sibling", "recorded.reasons", "judgement.reasons", "judgement.overall"))
}

// realWorld is a checkout and an evidence folder in home, and beside them the files that steer the command.
type realWorld struct {
	t             testing.TB
	home, control string
	repo          *gittest.Repo
	at            site

	orders, hold *os.File // named pipes; a descendant lives until hold is closed
	answers      chan string
	recorder     *recorder
	leader       string // its process id
	descendant   string
	vanished     bool
	gate         receipt.Gate
	sibling      bool
}

const original = "original\n"

func newRealWorld(t testing.TB) *realWorld {
	base := fspath.Real("", t.TempDir())
	w := &realWorld{t: t, home: base + "/home", control: base + "/control", answers: make(chan string, 8)}
	w.repo = gittest.At(t, w.home+"/work")
	w.repo.Init()
	for _, name := range editedFile {
		w.repo.Write(name, original)
	}
	w.repo.Write("other.txt", original)
	w.at = site{
		cwd: w.repo.Dir, executable: w.control + "/sh", otherExecutable: w.control + "/other/sh",
		args: []string{testdataPath("check.sh"), w.control}, commit: w.repo.Commit(),
		worktree: hexOf("0"), fingerprint: hexOf("0"), // until a run needs the true ones
	}
	require.NoError(t, os.MkdirAll(w.control+"/other", 0o700))
	require.NoError(t, os.MkdirAll(w.home+"/evidence", 0o700))
	w.orders, w.hold = w.namedPipe("orders"), w.namedPipe("hold")
	answers := bufio.NewScanner(w.namedPipe("answers"))
	go func() {
		for answers.Scan() {
			w.answers <- answers.Text()
		}
	}()
	return w
}

func testdataPath(name string) string { return fspath.Real("", "testdata/conform/"+name) }

func (w *realWorld) namedPipe(name string) *os.File {
	path := filepath.Join(w.control, name)
	require.NoError(w.t, syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	require.NoError(w.t, err)
	w.t.Cleanup(func() { pipe.Close() })
	return pipe
}

// digests reads the input as it is now, for a check that is bound by content.
func (w *realWorld) digests(check decide.Check) (worktree, fingerprint string) {
	in, fault := input.Locate(w.t.Context(), w.repo.Dir, check.Mode)
	require.Nil(w.t, fault)
	s, fault := in.Snapshot(w.t.Context(), check)
	require.Nil(w.t, fault)
	return decide.WorktreeID(s.Head, s.IndexFingerprint, s.Fingerprint), s.Fingerprint
}

// prepare makes the declared input, and then the other one that the run may be asked for.
func (w *realWorld) prepare(s scene) {
	check := s.requested(w.at)
	if check.Mode == receipt.Worktree {
		w.repo.Write("staged.txt", "")
		w.repo.Git("add", "staged.txt")
		w.repo.Write("other.txt", "edited\n")
		w.repo.Write("draft.txt", "")
		w.at.worktree, _ = w.digests(check)
	} else if s.pinned {
		_, w.at.fingerprint = w.digests(s.declared(w.at))
	}
	switch {
	case s.request == "otherFiles":
		w.repo.Write("draft.txt", "")
	case s.request == "otherIdentity" && check.Mode == receipt.Worktree:
		w.repo.Write("draft.txt", "edited\n")
		w.at.otherWorktree, _ = w.digests(check)
	case s.request == "otherIdentity":
		w.at.otherCommit = w.repo.Commit()
	}
}

func (w *realWorld) start(s scene) {
	w.prepare(s)
	r := recording{Check: s.requested(w.at), OutDir: w.home + "/evidence/unit", Interrupted: s.has("interrupt")}
	program, env := "/bin/sh", []string(nil)
	// In this order no obstacle gets in the way of making a later one.
	for _, obstacle := range []struct {
		name string
		make func()
	}{
		{"otherHead", func() { w.repo.Commit() }},
		{"flagged", func() { w.repo.Git("update-index", "--assume-unchanged", "other.txt") }},
		{"submodule", func() { w.repo.Git("update-index", "--add", "--cacheinfo", "160000,"+w.at.commit+",vendored") }},
		{"staged", func() { w.repo.Git("update-index", "--chmod=+x", "sub/source.txt") }},
		{"edited", func() { w.repo.Write("sub/source.txt", strings.ToUpper(original)) }},
		{"untracked", func() { w.repo.Write("notes.txt", "") }},
		{"onlyOutputs", func() {
			for _, name := range []string{".git", "other.txt", "sub/source.txt", "notes.txt", "draft.txt"} {
				require.NoError(w.t, os.RemoveAll(w.repo.Path(name)))
			}
		}},
		{"filter", func() {
			w.repo.Write(".git/info/attributes", "*.txt filter=shout\n")
			w.repo.Git("config", "filter.shout.clean", "tr a-z A-Z")
		}},
		{"brokenIndex", func() { w.repo.Write(".git/index", strings.Repeat("not an index", 9)) }},
		{"foreignRoot", func() { w.repo.Git("config", "core.worktree", w.control) }},
		{"noCheckout", func() { w.repo.Remove(".git") }},
		{"noGit", func() { env = []string{"PATH=" + w.control} }},
		{"outDirInside", func() { r.OutDir = w.repo.Path("sub/out") }},
		{"noExecutable", func() { program = w.control + "/absent" }},
		{"notExecutable", func() { program = testdataPath("check.sh") }},
		{"badExecutable", func() { program = testdataPath("not-a-program") }},
	} {
		if s.has(obstacle.name) {
			obstacle.make()
		}
	}
	require.NoError(w.t, os.Symlink(program, r.Check.Argv[0]))
	w.recorder = startRecorder(w.t, r, env...)
	select {
	case w.leader = <-w.answers:
	case <-w.recorder.done:
		w.gate = w.recorder.wait(w.t)
	}
}

func (w *realWorld) say(to *os.File, line string) {
	_, err := fmt.Fprintln(to, line)
	require.NoError(w.t, err)
}

// order has the command run a line of shell, which answers once it has taken effect.
func (w *realWorld) order(line string) {
	w.say(w.orders, line)
	<-w.answers
}

func (w *realWorld) disturb(event string) {
	switch event {
	case "sourceEdited", "generatedEdited":
		w.rewrite(editedFile[event], strings.ToUpper(original))
	case "created":
		w.repo.Write("sub/new.txt", "")
	case "added":
		w.repo.Write("sub/added.txt", "")
		w.repo.Git("add", "sub/added.txt")
	case "committed":
		w.repo.Git("update-ref", "HEAD", w.repo.Git("commit-tree", "-p", "HEAD", "-m", "Later", "HEAD^{tree}"))
	case "vanished":
		require.NoError(w.t, os.Rename(w.repo.Dir, w.home+"/gone"))
		w.vanished = true
	case "diskFull":
		w.order(fmt.Sprintf("head -c %d /dev/zero; answer", diskBytes+1))
	}
}

func (w *realWorld) restore(event string) { w.rewrite(editedFile[event], original) }

// rewrite keeps the file's size and modification time.
func (w *realWorld) rewrite(name, content string) {
	info, err := os.Stat(w.repo.Path(name))
	require.NoError(w.t, err)
	w.repo.Write(name, content)
	require.NoError(w.t, os.Chtimes(w.repo.Path(name), info.ModTime(), info.ModTime()))
}

func (w *realWorld) spawn(descendant string) {
	w.descendant = descendant
	w.order(map[bool]string{true: "setsid "}[descendant == "daemon"] + `sh -c 'exec <"$0"; echo >&4; exec cat' "$control/hold" >/dev/null 2>&1 &`)
}

func (w *realWorld) end(ending string) {
	if last, own := map[string]string{"exitZero": "exit 0", "exitOne": "exit 1", "killed": "kill -9 $$"}[ending]; own {
		w.say(w.orders, last)
		for exists("/proc/" + w.leader) {
			time.Sleep(time.Millisecond)
		}
		switch w.descendant {
		case "brief":
			require.NoError(w.t, w.hold.Close())
		case "lingering":
			w.say(w.recorder.stdin, "timeout")
		}
	} else {
		cause, trapped := strings.CutSuffix(ending, "Trapped")
		if trapped {
			w.order("trap 'exit 0' TERM; answer; while :; do sleep 0.02; done")
		}
		w.say(w.recorder.stdin, cause)
	}
	w.gate = w.recorder.wait(w.t)
	if w.vanished {
		require.NoError(w.t, os.Rename(w.home+"/gone", w.repo.Dir))
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (w *realWorld) observe() (bool, receipt.Gate) { return exists(w.control + "/launched"), w.gate }
