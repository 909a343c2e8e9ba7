package main

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/pins"
)

// stall stands in for a tool. From the NTH call that matches AT it does what a busy tool does: it
// has a child and, if it is go, a temporary folder that it never removes. It then says so on descriptor 3.
const stall = `#!/bin/sh
tool=${0##*/}
case "$tool $*" in $AT)
	echo >>"$CALLS"
	if [ $(wc -l <"$CALLS") -ge "$NTH" ]; then
		[ "$tool" != go ] || mkdir -p "${GOTMPDIR:-$TMPDIR}/go-build" "$TMPDIR/go-link"
		sleep 120 &
		echo stalled >&3
		wait
	fi
esac
PATH=${PATH#*:} exec "$tool" "$@"
`

var stalledProject = map[string]string{
	"go.mod":        "module example.com/m\n\ngo 1.26\n",
	"m.go":          "package m\n\nfunc Not(b bool) bool { return !b }\n",
	"m_test.go":     "package m\n\nimport \"testing\"\n\nfunc TestIt(*testing.T) {}\n",
	"stalled.qnt":   "module stalled { var n: int action init = n' = 0 action step = n' = n }\n",
	"specs/cart.md": "# Feature: cart\n> Scope: m.go\n## Rules\n- RULE-1: It holds\n",
	"surety.yaml": `checks: [{label: unit, run: [node, prove.js]}]
claims: [{id: c, statement: S, layer: example, evidence: ["test:./absent:TestIt", "test:.:TestIt"], notVerified: [All.]}]
`,
}

// interrupt starts a command, and sends it SIGINT once it has been stalled. Every descendant
// inherits descriptor 3, so the end of that pipe shows that none is left.
func interrupt(t *testing.T, cmd *exec.Cmd) (output string) {
	ours, theirs, err := os.Pipe()
	require.NoError(t, err)
	defer ours.Close()
	require.NoError(t, ours.SetReadDeadline(time.Now().Add(patience)))
	var printed strings.Builder
	cmd.ExtraFiles, cmd.Stdout, cmd.Stderr = []*os.File{theirs}, &printed, &printed
	require.NoError(t, cmd.Start())
	theirs.Close()
	_, stalled := bufio.NewReader(ours).ReadString('\n')
	_ = cmd.Process.Signal(os.Interrupt) // It has ended if it was never stalled.
	_, ended := io.ReadAll(ours)
	require.NoError(t, ended, "a process is left")
	_ = cmd.Wait() // The caller reads the exit code.
	require.NoError(t, stalled, "it was never stalled: %s", printed.String())
	return printed.String()
}

// contents maps each path below a folder to its content. It leaves out git's own files, and locks.
func contents(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() || strings.HasSuffix(path, "lock") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		found[path] = string(text)
		return err
	}))
	return found
}

func TestCtrlCLeavesNoProcessNoTemporaryFileAndNoResult(t *testing.T) {
	t.Parallel()
	_, err := pins.Quint(t.Context())
	require.NoError(t, err)
	tools := t.TempDir()
	for _, tool := range []string{"git", "go", "node", "npm"} {
		require.NoError(t, os.WriteFile(filepath.Join(tools, tool), []byte(stall), 0o700))
	}
	const earlier = "check --only test:./absent:TestIt --shard 1/1 --out ../earlier"
	for _, c := range []struct {
		first, args string
		at, nth     string
		env         string
		writes      []string // in the output folder, and each must tell of the interruption
	}{
		{first: "check", args: "check", at: "go test *", nth: "1", writes: []string{"partial.json", "claims.json", "junit.xml", "assurance.md", "summary.md"}},
		{args: "mutate", at: "go list *", nth: "1"},
		{args: "explore stalled.qnt", at: "node *", nth: "1"},
		{args: "run", at: "node *", nth: "1"},
		{args: "specs verify", at: "node *", nth: "1"},
		{args: "specs audit", at: "git *checkout --quiet*", nth: "1"},
		{args: "specs audit", at: "node *", nth: "1"},
		{args: "tools install", at: "npm *", nth: "1", env: "SURETY_CACHE=cache"},
		{args: "attempts export ../all.zip", at: "git *", nth: "1"},
		{args: "handoff new --out ../handoff.md", at: "git *merge-base*", nth: "1"},
		{first: earlier, args: "merge ../earlier", at: "git *ls-files*", nth: "1"},
		{first: earlier, args: "report --out ../earlier --against ../earlier", at: "git *ls-files*", nth: "2"},
	} {
		t.Run(c.args, func(t *testing.T) {
			work, aside, temporary := t.TempDir(), t.TempDir(), t.TempDir()
			repo := gittest.At(t, filepath.Join(work, "project"))
			repo.Init()
			repo.Commit()
			for name, text := range stalledProject {
				repo.Write(name, text)
			}
			repo.Commit()
			surety := func(args string) *exec.Cmd {
				cmd := exec.CommandContext(t.Context(), "surety", strings.Fields(args)...)
				cmd.Dir, cmd.Env = repo.Dir, append(os.Environ(), "TMPDIR="+temporary, "GOTMPDIR=", "SURETY_EVIDENCE="+filepath.Join(aside, "history"))
				return cmd
			}
			if c.first != "" {
				require.EqualError(t, surety(c.first).Run(), "exit status 3", "one test is absent")
			}
			before := contents(t, work)

			cmd := surety(c.args)
			cmd.Env = append(cmd.Env, "PATH="+tools+":"+os.Getenv("PATH"), "AT="+c.at, "NTH="+c.nth, "CALLS="+filepath.Join(aside, "calls"), c.env)
			assert.Contains(t, interrupt(t, cmd), "interrupt")
			assert.Equal(t, exitIncomplete, cmd.ProcessState.ExitCode())
			left, err := os.ReadDir(temporary)
			require.NoError(t, err)
			assert.Empty(t, left)
			after := contents(t, work)
			for _, file := range c.writes {
				file = "project/.surety/" + file
				assert.Contains(t, after[file], "interrupted", file)
				before[file] = after[file]
			}
			assert.Equal(t, before, after)
		})
	}
}

func TestASignalEndsTraceWhileItReads(t *testing.T) {
	t.Parallel()
	fifo := filepath.Join(t.TempDir(), "fifo")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "surety", "trace", fifo)
	require.NoError(t, cmd.Start())
	var writer *os.File
	require.Eventually(t, func() bool {
		writer, _ = os.OpenFile(fifo, os.O_WRONLY|syscall.O_NONBLOCK, 0) // It fails until there is a reader.
		return writer != nil
	}, patience, tick)
	defer writer.Close()
	// SIGINT would stay ignored if a shell had put the tests in the background.
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.EqualError(t, cmd.Wait(), "signal: terminated")
}
