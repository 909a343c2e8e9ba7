package proving

import (
	"fmt"
	"slices"

	"github.com/surety/surety/gate"
)

// firstSignalCode is the least exit code by which a shell, or timeout, says that a command did not end by itself.
const firstSignalCode = 124

var (
	// failing are the gate's reasons that a failed test can explain.
	failing = []string{"tests-failed", "finding-exit-code", "undeclared-exit-code"}
	// idle are its reasons for an attempt that ran no test, and found nothing wrong.
	idle = []string{"no-tests", "all-tests-skipped", "skip-exit-code"}
)

func only(reasons, allowed []string) bool {
	return len(reasons) > 0 && !slices.ContainsFunc(reasons, func(reason string) bool { return !slices.Contains(allowed, reason) })
}

func ranNothing(a gate.Attempt) bool { return a.State == "error" && only(a.Reasons, idle) }

// disbelief says why an attempt's passes cannot be believed, given how many failed tests its output
// names. It is pure, and empty only if the attempt passed, ran nothing, or failed by its tests alone.
func disbelief(a gate.Attempt, failures int) []string {
	if a.Tests != nil {
		failures += a.Tests.Failed
	}
	switch {
	case a.State == "passed", ranNothing(a):
		return nil
	case a.State != "failed" && a.State != "error", a.ExitCode == nil, !only(a.Reasons, failing):
		if len(a.Diagnostics) > 0 {
			return a.Diagnostics
		}
		return []string{fmt.Sprintf("the attempt ended as %s: %v", a.State, a.Reasons)}
	case failures == 0:
		return []string{fmt.Sprintf("it failed with exit code %d, and no failing test explains that", *a.ExitCode)}
	case *a.ExitCode >= firstSignalCode:
		return []string{fmt.Sprintf("it exited %d, as after a timeout or a signal", *a.ExitCode)}
	}
	return nil
}
