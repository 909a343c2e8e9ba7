package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
)

// peakMB is the most memory that an ended process, or any child that it waited for, held at once.
// It is an upper bound: Linux starts the count from this process's own peak.
func peakMB(state *os.ProcessState) float64 {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	if runtime.GOOS == "darwin" {
		return float64(usage.Maxrss) / 1e6
	}
	return float64(usage.Maxrss) * 1024 / 1e6
}

func TestTwoGigabytesOfOutputAreStreamed(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "out")
	cmd := exec.CommandContext(t.Context(), "surety", "run", "--cwd", t.TempDir(), "--out-dir", out, "--label", "loud",
		"--source-only", "empty", "--", "dd", "if=/dev/zero", "bs=1000000", "count=2000")
	printed, err := cmd.CombinedOutput()
	require.NoError(t, err, string(printed))
	log, err := os.Stat(filepath.Join(out, "stdout.log"))
	require.NoError(t, err)
	assert.EqualValues(t, 2e9, log.Size())
	assert.Less(t, peakMB(cmd.ProcessState), 200.0)
}

func TestVerificationOnATerminal(t *testing.T) {
	var out strings.Builder
	require.NoError(t, printVerification(&out, gate.Verification{Outcome: "rejected", Checks: []gate.CheckStatus{
		{Label: "unit", Status: "rejected", Reasons: []string{"wrong-label", "wrong-cwd"}},
		{Label: "go", Worktree: true, Status: "pending", Reasons: []string{"receipt-missing"}},
	}}))
	assert.Equal(t, "rejected  unit           wrong-label, wrong-cwd\npending   go (worktree)  receipt-missing\n\nrejected\n", out.String())
}
