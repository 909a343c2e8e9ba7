package store_test

import (
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gittest"
)

// roles are what this binary does, in place of testing, when its first argument names one.
var roles = map[string]func(args []string) error{"caller": callerMain, "writer": writerMain}

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && roles[os.Args[1]] != nil {
		if err := roles[os.Args[1]](os.Args[2:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	gittest.Isolate()
	m.Run()
}

// self is the command that runs this binary in a role.
func self(t *testing.T, args ...string) []string {
	t.Helper()
	binary, err := os.Executable()
	require.NoError(t, err)
	return append([]string{binary}, args...)
}

// die ends this process as a crash would: nothing is deferred, flushed or unlocked.
func die() {
	_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	time.Sleep(time.Hour)
}
