package junit

import (
	"fmt"
	"strconv"
	"strings"
)

// held counts what lies within an element, at any depth.
type held struct {
	suites, cases, failures, skips int
	// retries are failed runs of a test that then passed. Surefire counts each as a test and a failure.
	retries int
}

func (h *held) add(more held) {
	*h = held{h.suites + more.suites, h.cases + more.cases, h.failures + more.failures, h.skips + more.skips, h.retries + more.retries}
}

// checkCounts holds a suite's attributes against its cases. A count that is too high means that
// something went unlisted. One that is too low hides nothing, and Node's leave out nested suites.
func (j *reader) checkCounts(suite *element) error {
	says := map[string]int{}
	for _, a := range suite.Attr {
		switch name := a.Name.Local; name {
		case "tests", "failures", "errors", "skipped":
			n, err := strconv.ParseUint(strings.TrimSpace(a.Value), 10, 31)
			if err != nil && a.Value != "" {
				return fmt.Errorf("%s=%q is not a count", name, a.Value)
			}
			says[name] = max(says[name], int(n))
		}
	}
	atMost := func(what string, said, listed int) {
		if said > listed {
			j.contradicted("the suite %q counts %d %s, and lists %d", suite.suite, said, what, listed)
		}
	}
	atMost("failures and errors", says["failures"]+says["errors"], suite.held.failures+suite.held.retries)
	atMost("skipped tests", says["skipped"], suite.held.skips)
	tests, counted := says["tests"]
	if !j.pytest {
		atMost("tests", tests, suite.held.cases+suite.held.retries)
	}
	if counted && tests != suite.held.cases && suite.held.suites == 0 && (j.pytest || tests < suite.held.cases) {
		j.sink.Warning(fmt.Sprintf("%s: the suite %q counts %d tests, and lists %d", j.source, suite.suite, tests, suite.held.cases))
	}
	return nil
}

// nodeSummary reads the comments with which Node ends a report. They alone show that a test failed
// after its subtests passed, or that what is listed as a case is an empty suite.
func (j *reader) nodeSummary(comment string) {
	what, number, _ := strings.Cut(strings.TrimSpace(comment), " ")
	n, err := strconv.Atoi(number)
	if err != nil || len(j.open) != 1 {
		return
	}
	root := j.open[0].held
	switch {
	case (what == "fail" || what == "cancelled") && n > 0:
		j.sink.Summary(fmt.Sprintf("the summary in %s says %s %d", j.source, what, n))
	case what == "pass" && n == 0 && root.failures == 0 && root.cases > root.skips:
		j.contradicted("its summary says that no test passed, and it lists one that did")
	}
}

func (j *reader) contradicted(format string, args ...any) {
	j.sink.Contradiction(j.source + ": " + fmt.Sprintf(format, args...))
}
