package produce

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
)

// maxText bounds each string of a result, in bytes.
const maxText = 500

// status is how a test ended. Where several tests answer to one name, the last in this order
// stands, so that a namesake's pass cannot hide a skip.
type status uint8

const (
	absent status = iota
	passed
	skipped
	failed
)

// tally is what the output said. Its size does not grow with the number of tests.
type tally struct {
	// counts is nil if the output does not say how many tests ended in each way.
	counts   *outcome.Counts
	failed   []string
	skipped  []outcome.Skip
	warnings []string
	reports  []outcome.Report
	packages []string

	// A fault makes the output unusable, a finding is a failure that it shows, and a gap
	// only keeps it from being a pass.
	faults, findings, gaps notes

	required []requirement
	// seen has a key for each requirement, and no others.
	seen map[string]status
}

// requirement is a required test as it was declared, and as the output would name it.
type requirement struct{ name, key string }

func newTally() *tally {
	return &tally{counts: &outcome.Counts{}, seen: map[string]status{}}
}

func (t *tally) require(name, key string) {
	t.required, t.seen[key] = append(t.required, requirement{name, key}), absent
}

// test counts one test. The first of its owners, such as a package or a class, goes into its listed name.
func (t *tally) test(name string, s status, skipReason string, owners ...string) {
	listed := name
	if len(owners) > 0 && owners[0] != "" {
		listed = owners[0] + ":" + name
	}
	switch s {
	case passed:
		t.counts.Passed++
	case skipped:
		t.counts.Skipped++
		t.skipped = list(t.skipped, outcome.Skip{Name: short(listed), Reason: short(skipReason)})
	default:
		t.counts.Failed++
		t.failed = list(t.failed, short(listed))
	}
	t.saw(name, s, owners...)
}

// saw credits a status to each requirement that names the test.
func (t *tally) saw(name string, s status, owners ...string) {
	if len(t.seen) == 0 {
		return
	}
	credit := func(key string) {
		if before, required := t.seen[key]; required {
			t.seen[key] = max(before, s)
		}
	}
	credit(name)
	for _, owner := range owners {
		credit(owner + ":" + name)
		credit(owner + "." + name)
	}
}

func (t *tally) unusable(code reason.Code, format string, args ...any) {
	t.faults.add(code, format, args...)
}

func (t *tally) warn(format string, args ...any) {
	t.warnings = list(t.warnings, short(fmt.Sprintf(format, args...)))
}

// notes are reasons, each once, and the diagnostics behind them.
type notes struct {
	codes []reason.Code
	texts []string
}

func (n *notes) add(code reason.Code, format string, args ...any) {
	n.join(notes{[]reason.Code{code}, []string{short(fmt.Sprintf(format, args...))}})
}

func (n *notes) join(others ...notes) {
	for _, other := range others {
		for _, code := range other.codes {
			if !slices.Contains(n.codes, code) {
				n.codes = append(n.codes, code)
			}
		}
		for _, text := range other.texts {
			n.texts = list(n.texts, text)
		}
	}
}

func (n *notes) some() bool { return len(n.codes) > 0 }

func list[T any](items []T, item T) []T {
	if len(items) >= outcome.MaxListed {
		return items
	}
	return append(items, item)
}

// short returns valid UTF-8 of at most maxText bytes. It drops the middle, since a name's most
// telling part and a diagnostic's advice come last.
func short(text string) string {
	const gap, half = "…", (maxText - len("…")) / 2
	if text = strings.ToValidUTF8(text, "\uFFFD"); len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}
