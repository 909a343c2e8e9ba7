package produce

import (
	"slices"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/config"
)

// conclude is the one place where an outcome is decided. It is a pass only if nothing stands against it.
func conclude(t *tally, exitCode int, spec Spec) outcome.Result {
	result := outcome.Result{ExitCode: &exitCode, Warnings: t.warnings, Failed: t.failed, Skipped: t.skipped, Reports: t.reports}
	var findings, gaps, exit, why notes
	findings.join(t.findings)
	gaps.join(t.gaps)
	if spec.Producer != config.ProducerExitCode && !t.faults.some() {
		result.Tests = t.counts
		if t.counts != nil && t.counts.Failed > 0 {
			findings.add(reason.TestsFailed, "%d of %d tests failed", t.counts.Failed, t.counts.Passed+t.counts.Failed+t.counts.Skipped)
		}
		gaps.join(coverage(t, findings.some()))
	}

	finding, skip := slices.Contains(spec.FindingCodes, exitCode), slices.Contains(spec.SkipCodes, exitCode)
	switch {
	case exitCode == 0:
	case finding:
		exit.add(reason.FindingExitCode, "the command exited %d, its code for a finding; read its logs", exitCode)
	case skip:
		exit.add(reason.SkipExitCode, "the command exited %d, its code for having assessed nothing", exitCode)
	default:
		exit.add(reason.UndeclaredExitCode, "the command exited %d, which is in neither findingCodes nor skipCodes; read its logs", exitCode)
	}

	switch {
	case skip && exit.some() && !findings.some() && len(t.failed) == 0:
		result.Outcome, why = outcome.Skipped, exit
	case t.faults.some():
		result.Outcome = outcome.Error
		why.join(t.faults, gaps, exit)
	case findings.some():
		result.Outcome = outcome.Fail
		why.join(findings, gaps)
		if exitCode == 0 {
			result.Warnings = list(slices.Clone(t.warnings), "the command exited 0 in spite of the failure")
		}
	case gaps.some() || exit.some() && !finding:
		result.Outcome = outcome.Error
		why.join(gaps, exit)
	case exit.some():
		result.Outcome, why = outcome.Fail, exit
	default:
		result.Outcome = outcome.Pass
	}
	result.Reasons, result.Diagnostics = why.codes, why.texts
	return result
}

// coverage finds what did not run. After a failure, that nothing passed needs no words.
func coverage(t *tally, hasFailure bool) (gaps notes) {
	switch {
	case hasFailure || t.counts != nil && t.counts.Passed > 0:
	case t.counts != nil && t.counts.Skipped > 0:
		gaps.add(reason.AllTestsSkipped, "every test was skipped; give the tests what they need to run")
	default:
		gaps.add(reason.NoTests, "no test ran; check the command's paths and filters")
	}
	for _, test := range t.required {
		switch t.seen[test.key] {
		case absent:
			gaps.add(reason.RequiredTestMissing, "the required test %s is not among those that passed; run it, or mend its name in requiredTests", test.name)
		case skipped:
			gaps.add(reason.RequiredTestSkipped, "the required test %s was skipped; give it what it needs to run", test.name)
		}
	}
	return gaps
}
