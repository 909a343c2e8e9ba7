package ready_test

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/replay"
)

// TestAttemptsConformForReal takes each action with each of its answers, crashes, endings and
// common kinds of damage through git repositories, supervisor processes and files.
func TestAttemptsConformForReal(t *testing.T) {
	var inputs []*gittest.Repo
	for i := range 2 {
		inputs = append(inputs, newInput(t, i))
	}
	commits := []string{inputs[0].Head(), inputs[1].Head()}
	replay.Run(t, "attempts", func(t testing.TB) replay.Driver[realState] {
		w := newRealWorld(t, inputs, commits)
		s := newSession(w)
		return replay.Driver[realState]{Actions: s.actions(), State: func() (realState, error) { return w.observe(s) }}
	}, replay.Covering("reply.outcome", "fault.at", "fault.kind", "independent", "ending", "moment", "damage", "harm", "lineup", "policy"))
}

func newInput(t *testing.T, n int) *gittest.Repo {
	repo := gittest.New(t, "--template=")
	repo.Write(".gitignore", "surety.yaml\n") // so that the config can change while the input stays
	repo.Write("source.txt", strconv.Itoa(n)+"\n")
	repo.Commit()
	return repo
}

type realState struct {
	Reply   reply
	States  []string
	Verdict verdict
}

// realWorld has a checkout for each input, so that a check can still run on the one that was left.
type realWorld struct {
	t           testing.TB
	home        string
	inputs      []*gittest.Repo
	commits     []string
	now         setting
	project     gate.Project
	listener    net.Listener
	supervisors map[string]*realSupervisor
}

type realSupervisor struct {
	orders  *gob.Encoder
	reports *gob.Decoder
}

func newRealWorld(t testing.TB, inputs []*gittest.Repo, commits []string) *realWorld {
	home, err := os.MkdirTemp("", "attempts") // the test's own folder is too long a path for a socket
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(home)) })
	w := &realWorld{t: t, home: fspath.Real("", home), inputs: inputs, commits: commits, supervisors: map[string]*realSupervisor{}}
	w.project.Evidence = w.home + "/evidence"
	w.listener, err = net.Listen("unix", w.home+"/socket")
	require.NoError(t, err)
	t.Cleanup(func() { w.listener.Close() })
	return w
}

func (w *realWorld) path(name string) string { return filepath.Join(w.project.Evidence, name) }
func (w *realWorld) remove(name string)      { require.NoError(w.t, os.RemoveAll(w.path(name))) }

func (w *realWorld) read(name string) []byte {
	data, err := os.ReadFile(w.path(name))
	if !errors.Is(err, fs.ErrNotExist) {
		require.NoError(w.t, err)
	}
	return data
}

func (w *realWorld) write(name string, data []byte) {
	require.NoError(w.t, os.WriteFile(w.path(name), data, 0o600))
}

func (w *realWorld) spoil(name string) {
	w.remove(name)
	require.NoError(w.t, os.Mkdir(w.path(name), 0o700))
}

func (w *realWorld) set(now setting) {
	w.now, w.project.Dir = now, fmt.Sprintf("%s/input%d", w.home, now.input)
	if !exists(w.project.Dir) {
		require.NoError(w.t, os.CopyFS(w.project.Dir, os.DirFS(w.inputs[now.input-1].Dir)))
	}
	text := "checks:\n"
	for _, e := range now.lineup {
		text += "  - " + w.declare(e, now.declaration) + "\n"
	}
	if now.policy != "" {
		text += "policy: {" + now.policy + ": block}\n"
	}
	require.NoError(w.t, os.WriteFile(w.project.Dir+"/surety.yaml", []byte(text), 0o600))
}

func (w *realWorld) declare(e member, declaration int) string {
	return fmt.Sprintf("{label: %s, informational: %t, skipCodes: [77], run: [%q, %q, '%d']}",
		e.Check, !e.Required, w.home+"/sh", w.home+"/check.sh", declaration)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (w *realWorld) subject(check string) history.Subject {
	return history.Subject{Label: check, Input: history.Input{Mode: receipt.Committed, ID: w.commits[w.now.input-1]}}
}

type watchedDisk struct {
	store.Disk
	before func(operation, name string)
}

func (d watchedDisk) Read(name string) ([]byte, error) {
	d.before("read", name)
	return d.Disk.Read(name)
}

func (d watchedDisk) List(dir string) ([]string, error) {
	d.before("list", dir)
	return d.Disk.List(dir)
}

func (d watchedDisk) Locked(name string) (bool, error) {
	d.before("locked", name)
	return d.Disk.Locked(name)
}

func (w *realWorld) reader(before func(operation, name string)) store.Store {
	return store.Store{Disk: watchedDisk{store.Dir(w.project.Evidence), before}}
}

func (w *realWorld) start(check string, independent bool, f fault) (string, bool, error) {
	supervisor := errand{Call: "supervise", Project: w.project, Fault: f, Socket: w.listener.Addr().String()}
	run, err := w.project.Run(w.t.Context(), gate.RunOptions{Labels: []string{check}, Independent: independent, Detach: true, Supervisor: supervisor.command()})
	require.NoError(w.t, err)
	switch started := run.Attempts[0]; {
	case slices.Contains(started.Reasons, string(reason.HistoryDamaged)):
		return "", false, store.ErrDamaged
	case started.ID == "":
		return "", false, fmt.Errorf("%q", started.Diagnostics)
	case started.Joined:
		return started.ID, true, nil
	default:
		socket, err := w.listener.Accept()
		require.NoError(w.t, err)
		w.t.Cleanup(func() { socket.Close() }) // which ends the supervisor
		w.supervisors[started.ID] = &realSupervisor{gob.NewEncoder(socket), gob.NewDecoder(socket)}
		return started.ID, false, nil
	}
}

func (w *realWorld) tell(handle string, o order) {
	require.NoError(w.t, w.supervisors[handle].orders.Encode(o))
}

// hear returns a supervisor's next report. One that died says nothing.
func (w *realWorld) hear(handle string) (r report) {
	if w.supervisors[handle].reports.Decode(&r) != nil {
		return report{Error: "failed"}
	}
	return r
}

func (w *realWorld) until(done func() bool) {
	for !done() && w.t.Context().Err() == nil {
		time.Sleep(time.Millisecond)
	}
}

func (w *realWorld) awaitExit(handle string) {
	w.until(func() bool { return !store.Open(w.project.Evidence).Supervised(handle) })
}

func (w *realWorld) kill(handle string) {
	w.tell(handle, order{Do: "die"})
	w.awaitExit(handle)
}

const awaitSignal = `trap 'exit 0' TERM; : >"$0.waits"; while [ -e "$0" ]; do sleep 0.01 & wait; done`

var scripts = map[string]string{
	"pass": "exit 0", "fail": "exit 1", "error": "exit 2", "skip": "exit 77", "signal": "kill -9 $$",
	"rewrite": `text=$(cat source.txt); echo "$text" >source.txt`, "timeout": awaitSignal, "interrupt": awaitSignal,
	"logsCut": "echo unheard", "inputUnreadable": `mv .git "$0.git"; pwd >"$0.checkout"`,
}

func (w *realWorld) finish(handle, ending string, f fault) error {
	defer w.awaitExit(handle)
	script := w.home + "/check.sh"
	require.NoError(w.t, errors.Join(os.RemoveAll(w.home+"/sh"), os.RemoveAll(script+".waits"), os.WriteFile(script, []byte(scripts[ending]), 0o600)))
	if ending != "refusal" {
		require.NoError(w.t, os.Symlink("/bin/sh", w.home+"/sh"))
	}
	// A supervisor stops its command once it sees a cancel. For any other ending the command must get
	// there first, so the heads are kept from the supervisor until then.
	a, _ := store.Open(w.project.Evidence).Find(handle)
	require.NoError(w.t, os.Rename(w.path("heads"), w.path("hidden")))
	show := func() { require.NoError(w.t, os.Rename(w.path("hidden"), w.path("heads"))) }
	if ending == "logsCut" {
		f = fullLog
	}
	w.tell(handle, order{Do: "run", Fault: f})
	if scripts[ending] == awaitSignal {
		w.until(func() bool { return exists(script + ".waits") })
		if ending == "interrupt" && a != nil && a.CancelRequested {
			show()
			show = func() {}
		} else {
			w.tell(handle, order{Do: ending})
		}
	}
	r := w.hear(handle)
	if ending == "inputUnreadable" {
		require.NoError(w.t, os.Rename(script+".git", strings.TrimSpace(string(must(os.ReadFile(script+".checkout"))))+"/.git"))
	}
	if show(); r.Error == "" {
		w.tell(handle, order{Do: "append"})
		r = w.hear(handle)
	}
	return r.err()
}

func (w *realWorld) send(e errand) (string, error) {
	e.Project = w.project
	out, err := proc.Output(w.t.Context(), proc.Spec{Args: e.command()})
	if err != nil {
		return "", err
	}
	var r report
	require.NoError(w.t, json.Unmarshal(out, &r))
	return r.State, r.err()
}

func (w *realWorld) cancel(handle string, f fault) (string, error) {
	return w.send(errand{Call: "cancel", Target: handle, Fault: f})
}

func (w *realWorld) waive(check string, f fault, why string) error {
	_, err := w.send(errand{Call: "waive", Target: check, Fault: f, Reason: why})
	return err
}

func (w *realWorld) poll(handle string) (string, error) {
	a, err := w.project.Attempt(w.t.Context(), handle)
	return a.State, err
}

func (w *realWorld) list() (seen []sighting, err error) {
	h, err := w.project.History(w.t.Context())
	for _, a := range h.Attempts {
		seen = append(seen, sighting{a.ID, a.State})
	}
	if len(h.Damaged) > 0 {
		err = store.ErrDamaged
	}
	return seen, err
}

func (w *realWorld) observe(s *session) (realState, error) {
	seen, _ := w.list() // damage shows in the states
	v, err := w.project.Ready(w.t.Context(), gate.ReadyOptions{})
	state := realState{Reply: s.reply, States: s.states(seen), Verdict: verdict{Ready: v.Outcome == "ready", Finding: v.Finding, Reasons: v.Reasons}}
	for _, c := range v.Checks {
		state.Verdict.Checks = append(state.Verdict.Checks, s.reported(c))
	}
	return state, err
}

func (s *session) reported(c gate.Standing) standing {
	shown := standing{Outcome: c.Outcome, Reasons: c.Reasons, Blocks: c.Blocks, AfterFailure: c.AfterFailure}
	for _, waiver := range c.Waivers {
		s.waiver(waiver.Reason)
	}
	if c.Waiver != nil {
		shown.Waiver = s.waiver(c.Waiver.Reason)
	}
	return shown
}
