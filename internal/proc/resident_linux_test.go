package proc_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

func TestAChildThatHoldsTooMuchEndsTheTool(t *testing.T) {
	t.Parallel()
	// dd fills its buffer, and then waits on a pipe that nobody reads.
	args := []string{"sh", "-c", "dd if=/dev/zero bs=32M count=1 | sleep 60"}
	_, err := proc.Run(t.Context(), proc.Spec{Args: args, Resident: 16 << 20, Timeout: time.Minute})
	require.ErrorIs(t, err, proc.ErrMemory)

	exit, err := proc.Run(t.Context(), proc.Spec{Args: []string{"sleep", "0.3"}, Resident: 16 << 20})
	require.NoError(t, err)
	require.True(t, exit.Is(0))
}
