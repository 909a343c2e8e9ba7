package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/cli"
)

// Tests judges a call of `quint test` that was to run the tests with these unqualified names. Quint
// exits 0 when any definition matched, so each test must be among those that it says passed.
func Tests(want []string, report cli.Report) Finding {
	if report.Stage == cli.StageTesting && len(report.Failed) > 0 {
		return Finding{Outcome: result.Fail, Reason: "quint test failed: " + plain.List(report.Failed)}
	}
	if report.Stage != cli.StageTesting || !report.Clean {
		return Unknown(fmt.Errorf("quint test stopped: %w", report.Err()))
	}
	passed := slices.Clone(report.Passed)
	var missing []string
	for _, name := range want {
		i := slices.IndexFunc(passed, func(p string) bool { return p == name || strings.HasSuffix(p, "::"+name) })
		if i < 0 {
			missing = append(missing, name)
		} else {
			passed = slices.Delete(passed, i, i+1)
		}
	}
	switch {
	case len(missing) > 0:
		return Finding{Reason: "quint test did not run " + plain.List(missing)}
	case len(want) == 0:
		return Finding{Reason: "quint test was given no test to run"}
	}
	return Finding{Outcome: result.Pass}
}
