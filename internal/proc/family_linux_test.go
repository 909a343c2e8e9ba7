package proc_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

const shortGrace = 300 * time.Millisecond

// daemon is a script that returns once a sleep has left its group, and has put its id in a file.
const daemon = `setsid sh -c 'echo $$ > pid; exec sleep 300' & until [ -s pid ]; do sleep 0.01; done; `

func daemonPID(t *testing.T, j proc.Job) int {
	text, err := os.ReadFile(j.Dir + "/pid")
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	require.NoError(t, err)
	return pid
}

func alive(pid int) bool { return syscall.Kill(pid, 0) == nil }

func TestEscapedDescendantIsNamedAndEnded(t *testing.T) {
	j, _ := job(t, daemon)
	j.Grace = shortGrace
	s := supervise(t.Context(), t, j)
	assert.True(t, s.EscapesObserved)
	assert.Equal(t, []proc.Process{{PID: daemonPID(t, j), Name: "sleep"}}, s.Escaped)
	assert.False(t, alive(daemonPID(t, j)))
}

func TestDescendantThatEndsWithinTheGraceHasNotEscaped(t *testing.T) {
	j, stdout := job(t, `setsid sh -c 'sleep 0.2; echo late' &`)
	s := supervise(t.Context(), t, j)
	assert.Empty(t, s.Escaped)
	assert.Empty(t, s.Signals)
	assert.Equal(t, "late\n", stdout.String())
}

func TestZombieHasNotEscaped(t *testing.T) {
	// The sleep stays in the group past the grace, and never reaps the child that left it.
	j, _ := job(t, `(setsid sh -c 'sleep 0.05; echo > ended' & exec sleep 1) & until [ -e ended ]; do sleep 0.01; done`)
	j.Grace = shortGrace
	assert.Empty(t, supervise(t.Context(), t, j).Escaped)
}

func TestKeptDaemonLivesOn(t *testing.T) {
	j, _ := job(t, daemon)
	j.KeepDaemons = true
	s := supervise(t.Context(), t, j)
	pid := daemonPID(t, j)
	assert.Empty(t, s.Escaped)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	var status syscall.WaitStatus
	_, err := syscall.Wait4(pid, &status, 0, nil)
	require.NoError(t, err)
	assert.Equal(t, syscall.SIGKILL, status.Signal())
}

func TestJobThatIsCutShortLeavesNoDaemon(t *testing.T) {
	for _, cause := range []error{context.Canceled, context.DeadlineExceeded} {
		j, _ := job(t, daemon+"echo ready; exec sleep 300")
		j.KeepDaemons = true
		supervise(endsOnOutput(t, &j, cause), t, j)
		assert.False(t, alive(daemonPID(t, j)), cause)
	}
}

func TestEarlierChildIsLeftAlone(t *testing.T) {
	earlier := exec.Command("sleep", "300")
	require.NoError(t, earlier.Start())
	j, _ := job(t, daemon)
	j.Grace = shortGrace
	s := supervise(t.Context(), t, j)
	assert.Equal(t, []proc.Process{{PID: daemonPID(t, j), Name: "sleep"}}, s.Escaped)
	require.NoError(t, earlier.Process.Kill())
	assert.EqualError(t, earlier.Wait(), "signal: killed")
}

func TestAToolDoesNotOutliveAKilledCaller(t *testing.T) {
	if os.Getenv("BE_THE_CALLER") != "" {
		spec := sh("echo started; exec sleep 60")
		spec.Stdout = os.Stdout
		_, err := proc.Run(t.Context(), spec)
		require.NoError(t, err)
		return
	}
	ours, theirs, err := os.Pipe()
	require.NoError(t, err)
	defer ours.Close()
	require.NoError(t, ours.SetReadDeadline(time.Now().Add(30*time.Second)))
	caller := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	caller.Env, caller.Stdout = append(os.Environ(), "BE_THE_CALLER=1"), theirs
	require.NoError(t, caller.Start())
	theirs.Close()
	line, _ := bufio.NewReader(ours).ReadString('\n')
	require.NoError(t, caller.Process.Kill())
	require.EqualError(t, caller.Wait(), "signal: killed")
	require.Equal(t, "started\n", line)
	_, err = io.ReadAll(ours)
	assert.NoError(t, err, "the tool still holds the pipe")
}
