package proc_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

// No test in this package is parallel, because Supervise reaps every child of the process.

func sh(script string) proc.Spec { return proc.Spec{Args: []string{"sh", "-c", script}} }

// writerFunc lets a test act when a process has printed, instead of sleeping.
type writerFunc func([]byte) error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f(p) }

func TestRunReportsHowAToolEnded(t *testing.T) {
	for script, want := range map[string]string{"true": "exit 0", "exit 7": "exit 7", "kill -9 $$": "ended by SIGKILL"} {
		exit, err := proc.Run(t.Context(), sh(script))
		require.NoError(t, err)
		assert.Equal(t, want, exit.String())
		assert.Equal(t, script == "true", exit.Is(0))
	}
	exit, err := proc.Run(t.Context(), proc.Spec{Args: []string{"surety-no-such-tool"}})
	require.ErrorIs(t, err, proc.ErrNotFound)
	assert.False(t, exit.Is(0))
}

func TestRunTimesOut(t *testing.T) {
	spec := sh("exec sleep 30")
	spec.Timeout = 10 * time.Millisecond
	exit, err := proc.Run(t.Context(), spec)
	require.NoError(t, err)
	assert.Equal(t, "timed out", exit.String())
}

func TestInterruptedToolThatExitsZeroHasNotPassed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	spec := sh("trap 'exit 0' TERM; echo ready; while :; do sleep 0.05; done")
	spec.Stdout = writerFunc(func([]byte) error { cancel(); return nil })
	exit, err := proc.Run(ctx, spec)
	require.NoError(t, err)
	assert.Equal(t, proc.Exit{Interrupted: true}, exit)
	assert.False(t, exit.Is(0))

	exit, err = proc.Run(ctx, sh("true"))
	require.NoError(t, err)
	assert.Equal(t, proc.Exit{Code: -1, Interrupted: true}, exit)
}

func TestRunReportsLostOutput(t *testing.T) {
	full := errors.New("full")
	spec := sh("echo out")
	spec.Stdout = writerFunc(func([]byte) error { return full })
	_, err := proc.Run(t.Context(), spec)
	assert.ErrorIs(t, err, full)
}

func TestOutput(t *testing.T) {
	spec := sh(`read line; echo "$line $WORD $(pwd)"`)
	spec.Stdin, spec.Env, spec.Dir = strings.NewReader("one\n"), []string{"WORD=two"}, "/"
	out, err := proc.Output(t.Context(), spec)
	require.NoError(t, err)
	assert.Equal(t, "one two /\n", string(out))

	_, err = proc.Output(t.Context(), sh("echo why >&2; exit 3"))
	assert.EqualError(t, err, "sh -c echo why >&2; exit 3: exit 3: why")
}
