package gate_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// memoryWorld hands package decide the facts that git, processes and files would give it.
type memoryWorld struct {
	t       testing.TB
	at      site
	run     decide.Run
	child   proc.Supervised
	after   *tree.Snapshot
	edits   []string
	started bool
	gate    receipt.Gate
	found   decide.Evidence
	sibling []decide.Judgement

	descendant string
}

func hexOf(digit string) string { return strings.Repeat(digit, 64) }

func newMemoryWorld(t testing.TB) *memoryWorld {
	return &memoryWorld{
		t:     t,
		at:    memorySite(),
		found: decide.Evidence{Dir: "/site/evidence/unit", Receipt: decide.File{Fault: decide.Missing}},
	}
}

func (w *memoryWorld) start(s scene) {
	check := s.requested(w.at)
	seen := preflight(s, w.at)
	w.run = decide.Run{
		Check: check, CwdFromReceipt: "../.." + strings.TrimPrefix(check.Cwd, "/site"),
		Timeout: time.Minute, Started: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		Before: seen.Input, Refusal: decide.Refusal(check, seen), Interrupted: s.has("interrupt"),
		Logs: receipt.Logs{
			Stdout: receipt.Log{File: receipt.StdoutLog, Bytes: 4, SHA256: hexOf("1")},
			Stderr: receipt.Log{File: receipt.StderrLog, Bytes: 5, SHA256: hexOf("2")},
		},
	}
	if seen.ExecutableFault == "" {
		w.run.Executable, w.run.ExecutableSHA256 = new("/bin/"+check.Argv[0]), new(hexOf("3"))
	}
	if w.run.Refusal == "" && s.has("badExecutable") {
		w.run.Refusal = reason.LaunchFailed + "ENOEXEC"
	}
	w.started = w.run.Refusal == "" && !w.run.Interrupted
	if !w.started {
		w.seal(!seen.OutDirInside)
	} else if seen.Input != nil {
		w.after = new(*seen.Input)
	}
}

func (w *memoryWorld) disturb(event string) {
	switch event {
	case "sourceEdited", "generatedEdited":
		if w.reads(editedFile[event]) {
			w.edits = append(w.edits, editedFile[event])
		}
	case "created":
		if w.run.Check.Mode != receipt.Committed {
			w.after.Count, w.after.Fingerprint = w.after.Count+1, hexOf("6")
		}
		if w.run.Check.Mode != receipt.SourceOnly {
			w.after.Untracked = append(w.after.Untracked, "sub/new.txt")
		}
	case "added":
		w.after.Staged, w.after.IndexFingerprint = append(w.after.Staged, "sub/added.txt"), hexOf("7")
	case "committed":
		w.after.Head = strings.Repeat("d", 40)
	case "vanished":
		w.after = nil
	case "diskFull":
		w.child.OutputErr = errors.New("no space left on device")
	}
}

func (w *memoryWorld) restore(event string) {
	w.edits = slices.DeleteFunc(w.edits, func(path string) bool { return path == editedFile[event] })
	if w.reads(editedFile[event]) {
		w.run.Touched = append(w.run.Touched, editedFile[event])
	}
}

// reads reports whether a snapshot takes in the file.
func (w *memoryWorld) reads(path string) bool { return !decide.Matches(w.run.Check.Outputs, path) }

func (w *memoryWorld) spawn(descendant string) { w.descendant = descendant }

var leaderExits = map[string]proc.Exit{
	"exitZero":         {},
	"exitOne":          {Code: 1},
	"killed":           {Code: -1, Signal: "SIGKILL"},
	"timeout":          {Code: -1, Signal: "SIGTERM", TimedOut: true},
	"timeoutTrapped":   {TimedOut: true},
	"interrupt":        {Code: -1, Signal: "SIGTERM", Interrupted: true},
	"interruptTrapped": {Interrupted: true},
}

func (w *memoryWorld) end(ending string) {
	c := &w.child
	c.PID, c.Exit, c.Duration, c.GroupEmpty, c.EscapesObserved = 41, leaderExits[ending], 2*time.Second, true, true
	term := []string{"SIGTERM"}
	switch {
	case c.Exit.TimedOut || c.Exit.Interrupted:
		c.Signals = term
	case w.descendant == "brief":
		c.Lingered = true
	case w.descendant == "lingering":
		c.Lingered, c.Outlived, c.Signals = true, true, term
	case w.descendant == "daemon" && !w.run.Check.AllowDaemons:
		c.Escaped, c.Signals = []proc.Process{{PID: 42, Name: "cat"}}, term
	}
	w.run.Child, w.run.After = c, w.after
	if w.after == nil {
		w.run.Touched = nil
	} else if len(w.edits) > 0 {
		w.after.Fingerprint = hexOf("8")
	}
	w.seal(true)
}

func (w *memoryWorld) seal(written bool) {
	r := decide.Seal(w.run)
	if w.gate = r.Gate; !written {
		return
	}
	var err error
	w.found.Bytes, err = receipt.Encode(r)
	require.NoError(w.t, err)
	file := func(inode uint64, log receipt.Log) decide.File {
		return decide.File{Links: 1, ID: [2]uint64{1, inode}, Size: log.Bytes, SHA256: log.SHA256}
	}
	w.found.Receipt, w.found.Stdout, w.found.Stderr = file(1, receipt.Log{}), file(2, w.run.Logs.Stdout), file(3, w.run.Logs.Stderr)
}

func (w *memoryWorld) editReceipt(edit string) { w.found.Bytes = edited(w.t, w.found.Bytes, edit) }

func (w *memoryWorld) damageFolder(d damage) {
	file := map[string]*decide.File{"stdout": &w.found.Stdout, "stderr": &w.found.Stderr, "receipt": &w.found.Receipt, "folder": &w.found.Receipt}[d.File]
	faults := map[string]decide.Fault{
		"deleted": decide.Missing, "symlink": decide.Symlink, "directory": decide.Directory,
		"pipe": decide.NotRegular, "padded": decide.TooLarge, "file": decide.PathNotDirectory,
	}
	if d.File == "folder" {
		faults["symlink"] = decide.PathSymlink
	}
	switch d.Kind {
	case "movedTogether":
		w.at.cwd, w.found.Dir = "/moved/work", "/moved/evidence/unit"
	case "movedAlone":
		w.at.cwd = "/site/elsewhere"
	case "oneFile":
		w.found.Stdout.Links = 2
		w.found.Stderr = w.found.Stdout
	case "linked":
		file.Links = 2
	case "appended":
		file.Size, file.SHA256 = file.Size+1, hexOf("9")
	case "rewritten":
		file.SHA256 = hexOf("9")
	default:
		*file = decide.File{Fault: faults[d.Kind]}
	}
}

func (w *memoryWorld) declareSibling(status string) {
	other, s := newMemoryWorld(w.t), scene{mode: receipt.SourceOnly}
	if ending, ran := map[string]string{"verified": "exitZero", "rejected": "exitOne"}[status]; ran {
		other.start(s)
		other.end(ending)
	}
	w.sibling = []decide.Judgement{decide.Verify(s.declared(other.at), other.found)}
}

func (w *memoryWorld) verify(s scene) judgement {
	j := decide.Verify(s.declared(w.at), w.found)
	overall := decide.Overall(append([]decide.Judgement{j}, w.sibling...))
	return judgement{Status: string(j.Status), Overall: string(overall), Reasons: setOf(j.Reasons)}
}

func (w *memoryWorld) observe() (bool, receipt.Gate) { return w.started, w.gate }
