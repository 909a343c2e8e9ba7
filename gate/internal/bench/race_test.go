// Package bench_test times the surety command, each use beside its baseline.
package bench_test

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// buildSurety builds the program that users run.
func buildSurety(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "surety")
	timed(b, ".", "go", "build", "-o", path, "../../../cmd/surety")
	return path
}

// cost is what one command took. CPU time includes its children's.
type cost struct{ wallMS, cpuMS, peakMB float64 }

func timed(b *testing.B, dir string, argv ...string) cost {
	var stderr strings.Builder
	cmd := exec.CommandContext(b.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	require.NoError(b, err, stderr.String())
	state := cmd.ProcessState
	usage, _ := state.SysUsage().(*syscall.Rusage)
	peak := float64(usage.Maxrss) / 1e6
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{wall.Seconds() * 1e3, (state.UserTime() + state.SystemTime()).Seconds() * 1e3, peak}
}

// command gives the arguments for one more run.
type command func() []string

func always(argv ...string) command { return func() []string { return argv } }

// race runs a command and its baseline in turn, so that both meet the same load, and reports medians.
func race(b *testing.B, dir string, baseline, argv command) {
	samples := map[string][]float64{}
	var peak float64
	for b.Loop() {
		own, base := timed(b, dir, argv()...), timed(b, dir, baseline()...)
		for unit, value := range map[string]float64{
			"ms": own.wallMS, "cpu-ms": own.cpuMS, "baseline-ms": base.wallMS, "baseline-cpu-ms": base.cpuMS,
			"x-baseline": own.wallMS / base.wallMS, "x-baseline-cpu": own.cpuMS / base.cpuMS,
		} {
			samples[unit] = append(samples[unit], value)
		}
		peak = max(peak, own.peakMB)
	}
	for unit, values := range samples {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(0, "ns/op") // it would be the sum of both
}
