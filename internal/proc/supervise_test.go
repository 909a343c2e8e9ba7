package proc_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

// job has all the time it needs, and prints to the builder.
func job(t *testing.T, script string) (proc.Job, *strings.Builder) {
	var stdout strings.Builder
	return proc.Job{
		Path: "/bin/sh", Args: []string{"sh", "-c", script}, Dir: t.TempDir(), Env: os.Environ(),
		Stdout: &stdout, Stderr: os.Stderr, Timeout: time.Minute, Grace: time.Minute,
	}, &stdout
}

func supervise(ctx context.Context, t *testing.T, job proc.Job) proc.Supervised {
	t.Helper()
	s, err := proc.Supervise(ctx, job)
	require.NoError(t, err)
	assert.True(t, s.GroupEmpty)
	return s
}

// endsOnOutput is a context that ends, with this cause, once the job has printed.
func endsOnOutput(t *testing.T, job *proc.Job, cause error) context.Context {
	ctx, cancel := context.WithCancelCause(t.Context())
	t.Cleanup(func() { cancel(nil) })
	job.Stdout = writerFunc(func([]byte) error { cancel(cause); return nil })
	return ctx
}

func TestSuperviseDeliversAllOutput(t *testing.T) {
	j, stdout := job(t, "cat; echo first; echo second > /dev/stdout; head -c 3000000 /dev/zero; exit 4")
	s := supervise(t.Context(), t, j)
	assert.Equal(t, proc.Exit{Code: 4}, s.Exit)
	assert.Empty(t, s.Signals)
	require.NoError(t, s.OutputErr)
	assert.Equal(t, "first\nsecond\n", strings.TrimRight(stdout.String(), "\x00"))
	assert.Equal(t, 3000013, stdout.Len())
}

func TestSuperviseReportsLostOutput(t *testing.T) {
	full := errors.New("full")
	j, _ := job(t, "echo out")
	j.Stdout = writerFunc(func([]byte) error { return full })
	assert.ErrorIs(t, supervise(t.Context(), t, j).OutputErr, full)
}

func TestSuperviseReportsAFailedStart(t *testing.T) {
	j, _ := job(t, "")
	j.Path = j.Dir + "/none"
	_, err := proc.Supervise(t.Context(), j)
	assert.ErrorIs(t, err, syscall.ENOENT)
}

func TestSuperviseWaitsForTheGroup(t *testing.T) {
	j, stdout := job(t, "(while kill -0 $$ 2>/dev/null; do sleep 0.01; done; sleep 0.2; echo late) &")
	s := supervise(t.Context(), t, j)
	assert.True(t, s.Exit.Is(0))
	assert.False(t, s.Outlived)
	assert.Empty(t, s.Signals)
	assert.Equal(t, "late\n", stdout.String())
}

func TestSIGKILLFollowsSIGTERM(t *testing.T) {
	j, _ := job(t, "trap '' TERM; echo ready; exec sleep 300")
	j.Grace = 500 * time.Millisecond
	s := supervise(endsOnOutput(t, &j, context.DeadlineExceeded), t, j)
	assert.Equal(t, proc.Exit{Code: -1, Signal: "SIGKILL", TimedOut: true}, s.Exit)
	assert.Equal(t, []string{"SIGTERM", "SIGKILL"}, s.Signals)
}

func TestGroupThatOutlivesTheDeadlineIsEnded(t *testing.T) {
	j, _ := job(t, "(while kill -0 $$ 2>/dev/null; do sleep 0.01; done; echo alone; exec sleep 300) &")
	s := supervise(endsOnOutput(t, &j, context.DeadlineExceeded), t, j)
	assert.Equal(t, proc.Exit{}, s.Exit)
	assert.True(t, s.Lingered)
	assert.True(t, s.Outlived)
	assert.Equal(t, []string{"SIGTERM"}, s.Signals)
}

func TestInterruptAfterTheLeaderExitedZero(t *testing.T) {
	j, _ := job(t, "(while kill -0 $$ 2>/dev/null; do sleep 0.01; done; echo alone; exec sleep 300) &")
	s := supervise(endsOnOutput(t, &j, context.Canceled), t, j)
	assert.Equal(t, proc.Exit{Interrupted: true}, s.Exit)
	assert.False(t, s.Outlived)
}
