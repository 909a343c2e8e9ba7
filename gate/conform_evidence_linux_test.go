package gate_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
)

// This file is what happens to a real run's evidence: tampering, and verifying.

func (w *realWorld) change(path string, change func([]byte) []byte) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, change(data), 0o600)
}

func (w *realWorld) editReceipt(edit string) {
	require.NoError(w.t, w.change(w.home+"/evidence/unit/"+receipt.File, func(data []byte) []byte { return edited(w.t, data, edit) }))
}

func (w *realWorld) damageFolder(d damage) {
	folder := w.home + "/evidence/unit"
	path := filepath.Join(folder, map[string]string{"stdout": receipt.StdoutLog, "receipt": receipt.File, "stderr": receipt.StderrLog, "logs": receipt.StderrLog}[d.File])
	aside := w.control + "/aside"
	var err error
	switch d.Kind {
	case "movedTogether":
		err = os.Rename(w.home, w.home+"-moved")
		w.home += "-moved"
		w.at.cwd = w.home + "/work"
	case "movedAlone":
		w.at.cwd = w.home + "/elsewhere"
		err = os.Rename(w.repo.Dir, w.at.cwd)
	case "linked":
		err = os.Link(path, aside)
	case "appended":
		err = w.change(path, func(data []byte) []byte { return append(data, '\n') })
	case "rewritten":
		err = w.change(path, bytes.ToUpper)
	case "padded":
		err = w.change(path, func(data []byte) []byte { return append(data, bytes.Repeat([]byte(" "), receipt.MaxBytes)...) })
	default:
		err = errors.Join(os.Rename(path, aside), map[string]func() error{
			"deleted":   func() error { return nil },
			"symlink":   func() error { return os.Symlink(aside, path) },
			"directory": func() error { return os.Mkdir(path, 0o700) },
			"pipe":      func() error { return syscall.Mkfifo(path, 0o600) },
			"file":      func() error { return os.WriteFile(path, nil, 0o600) },
			"oneFile":   func() error { return os.Link(filepath.Join(folder, receipt.StdoutLog), path) },
		}[d.Kind]())
	}
	require.NoError(w.t, err)
}

func (w *realWorld) siblingCheck() decide.Check {
	return decide.Check{
		Label: "sibling", Cwd: w.control + "/other", Argv: []string{"/bin/sh", "-c", `exit "$CODE"`},
		Mode: receipt.SourceOnly, Identity: "next door",
	}
}

func (w *realWorld) declareSibling(status string) {
	w.sibling = true
	if code, ran := map[string]string{"verified": "0", "rejected": "1"}[status]; ran {
		startRecorder(w.t, recording{Check: w.siblingCheck(), OutDir: w.home + "/evidence/sibling"}, "CODE="+code).wait(w.t)
	}
}

type manifestCheck struct {
	Label   string `json:"label"`
	Cwd     string `json:"cwd"`
	Command struct {
		Executable string   `json:"executable"`
		Args       []string `json:"args"`
	} `json:"command"`
	ExpectedSHA  string   `json:"expectedSha,omitzero"`
	SourceOnly   string   `json:"sourceOnly,omitzero"`
	Worktree     string   `json:"worktree,omitzero"`
	Fingerprint  string   `json:"fingerprint,omitzero"`
	Outputs      []string `json:"outputs,omitzero"`
	AllowRewrite []string `json:"allowRewrite,omitzero"`
	AllowDaemons bool     `json:"allowDaemons,omitzero"`
	ResultFile   string   `json:"resultFile"`
}

func (w *realWorld) inManifest(check decide.Check) manifestCheck {
	cwd, err := filepath.Rel(w.home+"/evidence", check.Cwd)
	require.NoError(w.t, err)
	entry := manifestCheck{
		Label: check.Label, Cwd: cwd, ResultFile: check.Label + "/" + receipt.File,
		Fingerprint: check.Fingerprint, Outputs: check.Outputs, AllowRewrite: check.AllowRewrite, AllowDaemons: check.AllowDaemons,
	}
	entry.Command.Executable, entry.Command.Args = check.Argv[0], check.Argv[1:]
	switch check.Mode {
	case receipt.Committed:
		entry.ExpectedSHA = check.Identity
	case receipt.Worktree:
		entry.Worktree = check.Identity
	case receipt.SourceOnly:
		entry.SourceOnly = check.Identity
	}
	return entry
}

func (w *realWorld) verify(s scene) judgement {
	checks := []manifestCheck{w.inManifest(s.declared(w.at))}
	if w.sibling {
		checks = append(checks, w.inManifest(w.siblingCheck()))
	}
	data, err := json.Marshal(map[string][]manifestCheck{"checks": checks})
	require.NoError(w.t, err)
	path := w.home + "/evidence/manifest.json"
	require.NoError(w.t, os.WriteFile(path, data, 0o600))
	v, err := gate.Project{}.Verify(w.t.Context(), path)
	require.NoError(w.t, err)
	return judgement{Status: v.Checks[0].Status, Overall: v.Outcome, Reasons: setOf(v.Checks[0].Reasons)}
}
