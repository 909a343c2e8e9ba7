// Package marker finds the tests that say which rule they prove, in `go test -json` and in JUnit
// reports, and the file of each.
package marker

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// DefaultTier is the tier of a marker that names none.
const DefaultTier = "unit"

// Mark is what a marker says.
type Mark struct{ Feature, ID, Rule, Tier string }

// Outcome is how a marked test ended. The zero value proves nothing.
type Outcome uint8

// The outcomes.
const (
	// Unrun is a test that was skipped, or never ended.
	Unrun Outcome = iota
	Passed
	Failed
)

// Proof is one marker of one test.
type Proof struct {
	Mark
	Test    string
	Outcome Outcome
	// Package is the import path of a Go test. Class and File are as a JUnit report gives them.
	Package, Class, File string
	// Output is what a failed test printed, or why one was skipped.
	Output string

	// failedBy is the test, this or one that it runs in, whose output shows the failure.
	failedBy string
}

// Reading is what the output of a run holds.
type Reading struct {
	Proofs []Proof
	// Failures counts the tests that failed, marked or not. Unmarked holds those failures that no proof shows.
	Failures int
	Unmarked []Proof
	// Doubts say why the run's passes cannot be believed.
	Doubts   []string
	Warnings []string
	// Excerpt is the start and the end of what Go's tests and compilers printed.
	Excerpt string
}

var (
	// A feature and a tier become part of a file's name, so neither can leave its folder or hide the file.
	form    = regexp.MustCompile(`^([^\pC:/\\.][^\pC:/\\]*):(PROOF-[0-9]+):(RULE-[0-9]+)(?::(\w+))?$`)
	bracket = regexp.MustCompile(`\[proof:([^\[\]]*)\]`)
)

// inName returns the text of each marker in a test's name.
func inName(name string) []string {
	var texts []string
	for _, match := range bracket.FindAllStringSubmatch(name, -1) {
		texts = append(texts, match[1])
	}
	return texts
}

// add gives the test one proof for each distinct marker.
func (r *Reading) add(test Proof, markers []string) {
	var marks []Mark
	for _, text := range markers {
		parts := form.FindStringSubmatch(text)
		if parts == nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s has the marker %.200q, which proves nothing; write FEATURE:PROOF-N:RULE-N, and perhaps :TIER", test.Test, text))
		} else if test.Mark = (Mark{parts[1], parts[2], parts[3], cmp.Or(parts[4], DefaultTier)}); !slices.Contains(marks, test.Mark) {
			marks, r.Proofs = append(marks, test.Mark), append(r.Proofs, test)
		}
	}
	if test.Outcome == Failed {
		if r.Failures++; len(marks) == 0 {
			r.Unmarked = append(r.Unmarked, test)
		}
	}
}

func (r *Reading) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}

func (m Mark) text() string { return strings.Join([]string{m.Feature, m.ID, m.Rule}, ":") }
