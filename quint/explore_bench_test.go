package quint_test

import (
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
	"github.com/surety/surety/quint/internal/cli"
)

const leaseFile = "testdata/lease.qnt"

// rate is work done in a second, of wall time and of CPU time.
type rate struct{ wall, cpu float64 }

func usage(b *testing.B, who int) (cpu time.Duration, peakMB float64) {
	var u syscall.Rusage
	require.NoError(b, syscall.Getrusage(who, &u))
	peakMB = float64(u.Maxrss) / 1e6
	if runtime.GOOS == "linux" {
		peakMB *= 1024
	}
	return time.Duration(u.Utime.Nano() + u.Stime.Nano()), peakMB
}

// exploreRate counts transitions. With a warm cache, all but a few milliseconds are the search.
func exploreRate(b *testing.B, main string, counts ...int) rate {
	_, err := quint.Explore(b.Context(), leaseFile, quint.ExploreOptions{Main: main, MaxStates: 1})
	require.NoError(b, err)
	runtime.GC()
	before, _ := usage(b, syscall.RUSAGE_SELF)
	start := time.Now()
	e, err := quint.Explore(b.Context(), leaseFile, quint.ExploreOptions{Main: main, Invariants: []string{"writesOrdered"}})
	wall := time.Since(start)
	after, _ := usage(b, syscall.RUSAGE_SELF)
	require.NoError(b, err)
	require.Equal(b, result.Pass, e.Outcome, e.Reason)
	require.Equal(b, counts, []int{e.States, e.Transitions, e.Depth})
	return rate{float64(e.Transitions) / wall.Seconds(), float64(e.Transitions) / (after - before).Seconds()}
}

var quintSummary = regexp.MustCompile(`(?s)\[ok\] No violation found \((\d+)ms.*average=([\d.]+)`)

// simulateRate counts steps. Wall time is what Quint reports for the simulation alone, and CPU time
// is that of the call less that of a call with one sample.
func simulateRate(b *testing.B, main string) rate {
	const samples = 5000
	call := func(samples int) ([]byte, time.Duration) {
		before, _ := usage(b, syscall.RUSAGE_CHILDREN)
		out, err := cli.Run(b.Context(), cli.Call{Console: true, Args: []string{
			"run", leaseFile, "--main=" + main, "--invariant=writesOrdered", "--seed=1", "--max-steps=20", "--max-samples=" + strconv.Itoa(samples),
		}})
		require.NoError(b, err)
		after, _ := usage(b, syscall.RUSAGE_CHILDREN)
		return out.Stdout, after - before
	}
	_, startUp := call(1)
	text, cpu := call(samples)
	summary := quintSummary.FindSubmatch(text)
	require.NotNil(b, summary, "%s", text)
	milliseconds, _ := strconv.ParseFloat(string(summary[1]), 64)
	states, _ := strconv.ParseFloat(string(summary[2]), 64)
	steps := samples * (states - 1)
	return rate{steps / milliseconds * 1000, steps / (cpu - startUp).Seconds()}
}

// BenchmarkExplore takes turns with Quint's simulator, so that both meet the same load, and reports medians.
func BenchmarkExplore(b *testing.B) {
	rounds := map[string][]float64{}
	for b.Loop() {
		ours, theirs := exploreRate(b, "lease_medium", 82_392, 468_066, 16), simulateRate(b, "lease_medium")
		for unit, figure := range map[string]float64{
			"transitions/s": ours.wall, "quint-steps/s": theirs.wall, "x-wall": ours.wall / theirs.wall,
			"transitions/cpu-s": ours.cpu, "quint-steps/cpu-s": theirs.cpu, "x-cpu": ours.cpu / theirs.cpu,
		} {
			rounds[unit] = append(rounds[unit], figure)
		}
	}
	for unit, figures := range rounds {
		slices.Sort(figures)
		b.ReportMetric(figures[len(figures)/2], unit)
	}
}

// BenchmarkExploreLarge also checks the known answer that is too slow for a test.
func BenchmarkExploreLarge(b *testing.B) {
	var r rate
	for b.Loop() {
		r = exploreRate(b, "lease_large", 3_504_423, 20_794_335, 22)
	}
	_, peak := usage(b, syscall.RUSAGE_SELF)
	b.ReportMetric(r.wall, "transitions/s")
	b.ReportMetric(r.cpu, "transitions/cpu-s")
	b.ReportMetric(peak, "peak-MB")
}
