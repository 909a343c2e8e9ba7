package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/surety/surety/internal/gittest"
)

// terminal is a project whose one check is [hold], and a pseudo-terminal to run surety on.
type terminal struct {
	t           *testing.T
	repo, work  string
	master, tty *os.File
	lines       *bufio.Scanner
	env         []string
}

func newTerminal(t *testing.T) *terminal {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write("surety.yaml", "checks: [{label: unit, run: [hold]}]\n")
	repo.Commit()
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	require.NoError(t, err)
	master := os.NewFile(uintptr(fd), "ptmx")
	t.Cleanup(func() { master.Close() })
	require.NoError(t, master.SetReadDeadline(time.Now().Add(patience/2)))
	require.NoError(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	require.NoError(t, err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { tty.Close() })
	return &terminal{t: t, repo: repo.Dir, work: t.TempDir(), master: master, tty: tty, lines: bufio.NewScanner(master)}
}

// start runs surety in the foreground, and returns a wait for its exit code.
func (term *terminal) start(args ...string) func() int {
	cmd := exec.CommandContext(term.t.Context(), "surety", args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = term.repo, term.tty, term.tty, term.tty
	cmd.Env = append(os.Environ(), "WORK="+term.work, "SURETY_EVIDENCE="+filepath.Join(term.work, "history"))
	cmd.Env = append(cmd.Env, term.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(term.t, cmd.Start())
	return func() int {
		_ = cmd.Wait() // the exit code says it all
		return cmd.ProcessState.ExitCode()
	}
}

// shows returns the next line that holds the text.
func (term *terminal) shows(text string) string {
	var passed []string
	for term.lines.Scan() {
		if strings.Contains(term.lines.Text(), text) {
			return term.lines.Text()
		}
		passed = append(passed, term.lines.Text())
	}
	require.FailNow(term.t, "never shown", "%q, only %q: %v", text, passed, term.lines.Err())
	return ""
}

func (term *terminal) release() {
	require.NoError(term.t, os.WriteFile(filepath.Join(term.work, "release"), []byte("0"), 0o600))
}

func TestOutputStreamsOnATerminal(t *testing.T) {
	term := newTerminal(t)
	exitCode := term.start("run")
	term.shows("unit: running on commit")
	term.shows("holding")
	term.release()
	term.shows("released")
	term.shows("unit: passed on commit")
	assert.Equal(t, 0, exitCode())
}

func TestDetachedAttemptOutlivesItsSessionAndStreamsToAWaiter(t *testing.T) {
	term := newTerminal(t)
	assert.Equal(t, 3, term.start("run", "--detach")())
	_, next, _ := strings.Cut(term.shows("next: "), "surety ")
	exitCode := term.start(strings.Fields(next)...)
	term.shows("holding")
	term.release()
	term.shows("unit: passed on commit")
	assert.Equal(t, 0, exitCode())
}

func TestCtrlCOnATerminalCancels(t *testing.T) {
	term := newTerminal(t)
	exitCode := term.start("run")
	term.shows("holding")
	_, err := term.master.WriteString("\x03")
	require.NoError(t, err)
	term.shows("unit: cancelled on commit")
	assert.Equal(t, 3, exitCode())
}

func TestATerminalGetsABarUnlessItAsksForNone(t *testing.T) {
	for name, c := range map[string]struct {
		env        string
		args       []string
		bar, lines bool
	}{
		"default":           {env: "NO_COLOR=", bar: true},
		"NO_COLOR":          {env: "NO_COLOR=1"},
		"dumb":              {env: "TERM=dumb"},
		"NO_COLOR, by flag": {env: "NO_COLOR=1", args: []string{"--progress"}, lines: true},
	} {
		t.Run(name, func(t *testing.T) {
			term := newTerminal(t)
			term.env = []string{"TERM=xterm", "NO_COLOR=", "GITHUB_ACTIONS=", c.env}
			config := "claims: [{id: c, statement: S, layer: example, evidence: ['test:./absent:TestIt'], notVerified: [All.]}]\n"
			require.NoError(t, os.WriteFile(filepath.Join(term.repo, "surety.yaml"), []byte(config), 0o600))
			term.start(append([]string{"check"}, c.args...)...)()
			require.NoError(t, term.tty.Close())
			var shown string
			for term.lines.Scan() {
				shown += term.lines.Text() + "\n"
			}
			require.Contains(t, shown, "INCONCLUSIVE test:./absent:TestIt")
			assert.Equal(t, c.bar, strings.ContainsAny(shown, "\r\x1b"), shown)
			assert.Equal(t, c.lines, strings.Contains(shown, "[1/1] inconclusive"), shown)
		})
	}
}
