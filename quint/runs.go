package quint

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/internal/outline"
)

// testRun is what the model's own tests showed.
type testRun struct {
	finding judge.Finding
	passed  int
	// detail is Quint's account of the failures.
	detail string
}

// Test passes if each of the model's `run` definitions without parameters ran and passed, whatever
// its name. Without any it passes on the typecheck alone, says so, and does not call Quint.
func (m *Model) Test(ctx context.Context) result.Result {
	m.testing.Lock()
	defer m.testing.Unlock()
	run := m.tested
	if run == nil {
		run = m.runTests(ctx)
		if ctx.Err() == nil {
			m.tested = run
		}
	}
	r := m.result(result.KindModel, m.config.Name, run.finding)
	r.Detail = run.detail
	r.Bounds = map[string]int{"samples": m.testSamples()}
	r.Counts = map[string]int{"tests": run.passed}
	return r
}

// testSamples is how often Quint repeats a test that makes a random choice.
func (m *Model) testSamples() int { return max(1, m.bounds.Samples) }

func (m *Model) runTests(ctx context.Context) *testRun {
	suites, stranded := m.outline.Suites(m.main, m.sources.Modules())
	run := &testRun{finding: judge.Finding{Outcome: result.Pass}}
	if len(stranded) > 0 {
		run.finding = judge.Finding{Reason: "no module with values for all its constants can see the tests " + plain.List(stranded)}
	} else if len(suites) == 0 {
		run.finding.Reason = "zero tests ran, as the model has none: only the typecheck passed"
	}
	for _, suite := range suites {
		finding, detail := m.runSuite(ctx, suite)
		switch finding.Outcome {
		case result.Pass:
			run.passed += len(suite.Tests)
		case result.Fail:
			run.finding, run.detail = finding, detail
			return run
		default:
			run.finding = finding
		}
	}
	return run
}

func (m *Model) runSuite(ctx context.Context, suite outline.Suite) (finding judge.Finding, detail string) {
	flags := []string{
		"--main=" + suite.Main, fmt.Sprintf("--match=^(%s)$", strings.Join(suite.Tests, "|")),
		"--max-samples=" + strconv.Itoa(m.testSamples()), "--seed=" + batch.Seed(m.seed, m.config.Name, "test"),
	}
	text, err := m.inSandbox(func(box sandbox) ([]byte, error) {
		report, _, err := box.call(ctx, cli.DefaultTimeout, "test", flags...)
		if err != nil {
			return nil, err
		}
		if finding = judge.Tests(suite.Tests, report); finding.Outcome != result.Fail {
			return nil, nil
		}
		// The report names the failed tests, but only the console says where and why. The finding
		// stands without that.
		out, _ := cli.Run(ctx, cli.Call{Args: slices.Concat([]string{"test", box.input}, flags), Dir: box.root, Console: true})
		return []byte(strings.ReplaceAll(string(out.Stdout), box.root+"/", "")), nil
	})
	if err != nil {
		return judge.Unknown(err), ""
	}
	return finding, plain.Text(strings.TrimSpace(string(text)))
}
