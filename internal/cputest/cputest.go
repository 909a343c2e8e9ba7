// Package cputest gives benchmarks the CPU time that has been used, which is steadier than the clock.
package cputest

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Used is the user and system time of this process and of the children that it has waited for.
func Used(tb testing.TB) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		require.NoError(tb, syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
