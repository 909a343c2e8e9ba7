package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gittest"
)

// BenchmarkRun times `surety run -- true` on 50,000 files against one pass of sha256sum.
func BenchmarkRun(b *testing.B) {
	surety := buildSurety(b)
	gittest.Isolate()
	for _, size := range []int{100, 4 << 10, 16 << 10} {
		b.Run(fmt.Sprintf("bytes=%d", size), func(b *testing.B) {
			repo := gittest.New(b)
			for i := range 50_000 {
				// Content repeats so that the commit has few objects to write.
				repo.Write(fmt.Sprintf("part%d/package%d/file%d.go", i/2500, i/50, i), fmt.Sprintf("%03d", i%997)+strings.Repeat("x", size-3))
			}
			head := repo.Commit()
			race(b, repo.Dir, "git ls-files -z | xargs -0 sha256sum", func() []string {
				return []string{surety, "run", "--cwd", ".", "--out-dir", b.TempDir() + "/out", "--label", "true", "--expected-sha", head, "--", "true"}
			})
		})
	}
}

// BenchmarkVerify times `surety verify` on 1,000 receipts against sha256sum on the same files.
func BenchmarkVerify(b *testing.B) {
	surety := buildSurety(b)
	for _, size := range []int{100, 256 << 10} {
		b.Run(fmt.Sprintf("log=%d", size), func(b *testing.B) {
			dir, input := b.TempDir(), b.TempDir()
			script := fmt.Sprintf("head -c %d /dev/zero", size)
			checks := make([]string, 1000)
			for i := range checks {
				label := fmt.Sprint("check", i)
				timed(b, dir, surety, "run", "--cwd", input, "--out-dir", label, "--label", label, "--source-only", "empty", "--", "sh", "-c", script)
				checks[i] = fmt.Sprintf(`{"label": %q, "cwd": %q, "command": {"executable": "sh", "args": ["-c", %q]}, "sourceOnly": "empty", "resultFile": %q}`,
					label, input, script, label+"/result.json")
			}
			require.NoError(b, os.WriteFile(dir+"/manifest.json", []byte(`{"checks": [`+strings.Join(checks, ",")+`]}`), 0o600))
			race(b, dir, "sha256sum manifest.json */result.json */stdout.log */stderr.log", func() []string {
				return []string{surety, "verify", "--manifest", "manifest.json"}
			})
		})
	}
}

// buildSurety builds the program that users run: the test binary is larger and slower to start.
func buildSurety(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "surety")
	timed(b, ".", "go", "build", "-o", path, ".")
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
	return cost{wall.Seconds() * 1e3, (state.UserTime() + state.SystemTime()).Seconds() * 1e3, peakMB(state)}
}

// race runs a command and its baseline in turn, so that both meet the same load, and reports medians.
func race(b *testing.B, dir, baseline string, argv func() []string) {
	samples := map[string][]float64{}
	var peak float64
	for b.Loop() {
		own, base := timed(b, dir, argv()...), timed(b, dir, "sh", "-c", baseline)
		for unit, value := range map[string]float64{
			"ms": own.wallMS, "cpu-ms": own.cpuMS, "baseline-ms": base.wallMS, "baseline-cpu-ms": base.cpuMS, "x-baseline": own.wallMS / base.wallMS,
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
