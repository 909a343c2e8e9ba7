package produce

import (
	"errors"
	"io"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/gotest"
)

// A test that never ended, in a package that failed, was running at a panic or a timeout.
var goStatus = map[gotest.Status]status{
	gotest.Passed: passed, gotest.Skipped: skipped, gotest.Failed: failed, gotest.Unfinished: failed,
}

func (t *tally) readGoTest(source string, in io.Reader) {
	var stream gotest.Parser
	size, readErr := io.Copy(&stream, in)
	report, err := stream.Finish()
	switch {
	case readErr != nil:
		t.unusable(reason.OutputUnreadable, "cannot read %s: %v", source, readErr)
	case size == 0:
		t.unusable(reason.OutputMissing, "%s is empty; the command must print the events of go test -json, and stderr may say why it did not", source)
	case errors.Is(err, gotest.ErrCutShort):
		t.unusable(reason.OutputCutShort, "%s ends before every test and package has a verdict; find what stopped go test, or cut its output", source)
	case err != nil:
		t.unusable(reason.OutputMalformed, "%v; pass -json to go test, and let nothing else print to %s", err, source)
	}

	for _, path := range report.BuildFailures {
		t.findings.add(reason.BuildFailed, "%s does not build; the compiler's words are in %s", path, source)
	}
	for _, pkg := range report.Packages {
		t.packages = append(t.packages, pkg.Path)
		before := t.counts.Failed
		for _, test := range pkg.Tests {
			if test.Status != gotest.Unfinished || pkg.Status == gotest.Failed && !test.IsBenchmark() {
				t.test(test.Name, goStatus[test.Status], test.SkipReason, pkg.Path)
			}
		}
		switch {
		case pkg.BuildFailed:
			t.findings.add(reason.BuildFailed, "the tests of %s were not built", pkg.Path)
		case pkg.Status == gotest.Failed && t.counts.Failed == before:
			t.findings.add(reason.TestsFailed, "%s failed outside its tests, as in TestMain or init; read %s", pkg.Path, source)
		}
		if pkg.Cached {
			t.gaps.add(reason.TestsCached, "the result of %s is from Go's cache; pass -count=1", pkg.Path)
		}
	}
	if report.Starved != "" && (t.counts.Failed > 0 || t.findings.some()) {
		t.warn("the tests may have run short of a resource: %s", report.Starved)
	}
}
