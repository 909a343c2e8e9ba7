package gotest

import (
	"cmp"
	"errors"
	"strings"

	"github.com/surety/surety/internal/proc"
)

// The exit codes of a test binary.
const (
	exitFailed   = 1
	exitPanicked = 2
)

const noSuchTest = "there is no test "

// judge reads the named test's verdict from its own events and its binary's exit.
func judge(name string, report Report, streamErr error, exit proc.Exit) Run {
	run := Run{Output: report.Excerpt}
	var test *Test
	if len(report.Packages) == 1 {
		test = report.Packages[0].Test(name)
		for _, attr := range report.Packages[0].Attrs {
			if attr.Test == name || strings.HasPrefix(attr.Test, name+"/") {
				run.Attrs = append(run.Attrs, attr)
			}
		}
	}
	run.Missing = test == nil && exit.Is(0) && streamErr == nil
	run.PanickedAtStart = test == nil && report.Panic != "" && report.Fatal == ""
	run.Status, run.Reason = verdict(name, test, report, streamErr, exit)
	return run
}

func verdict(name string, test *Test, report Report, streamErr error, exit proc.Exit) (Status, string) {
	clean := exit.Is(0) && streamErr == nil && report.Packages[0].Status == Passed
	panicked := exit.Is(exitPanicked) && report.Panic != ""
	switch {
	case exit.Interrupted:
		return Unfinished, "interrupted"
	case streamErr != nil && !errors.Is(streamErr, ErrCutShort):
		return Unfinished, streamErr.Error()
	case clean && test == nil:
		return Unfinished, noSuchTest + name
	case clean && test.Status == Passed:
		return Passed, ""
	case clean && test.Status == Skipped:
		return Skipped, cmp.Or(test.SkipReason, "no reason was given")
	case report.Starved != "":
		return Unfinished, "the test ran short of a resource: " + report.Starved
	case report.Fatal != "":
		return Unfinished, "the test binary crashed: " + report.Fatal
	case test == nil:
		return Unfinished, "the test binary ended before " + name + " started: " + cmp.Or(report.Panic, exit.String())
	case panicked && (test.Status == Failed || test.Status == Unfinished):
		return Failed, name + " failed: " + report.Panic
	case exit.Is(exitFailed) && test.Status == Failed:
		return Failed, name + " failed"
	case test.Status == Unfinished:
		return Unfinished, "the test binary ended in the middle of " + name + ": " + exit.String()
	}
	return Unfinished, name + " " + test.Status.String() + ", but its binary did not end accordingly: " + exit.String()
}
