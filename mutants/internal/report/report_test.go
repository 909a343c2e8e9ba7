package report

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/result"
)

func TestOutcome(t *testing.T) {
	of := func(statuses ...Status) (mutants []Mutant) {
		for _, status := range statuses {
			mutants = append(mutants, Mutant{ID: string(status), Status: status})
		}
		return mutants
	}
	flaky, known := []Test{{Unreliable: "failed"}}, map[string]bool{"survived": true}
	for name, tc := range map[string]struct {
		report Report
		known  map[string]bool
		want   result.Outcome
	}{
		"none":                  {Report{}, nil, result.Inconclusive},
		"none alive":            {Report{Mutants: of(Killed, TimedOut, Unviable, Equivalent)}, nil, result.Pass},
		"none finished":         {Report{Mutants: of(TimedOut, Unviable)}, nil, result.Inconclusive},
		"untried":               {Report{Mutants: of(Killed, "")}, nil, result.Inconclusive},
		"uncovered":             {Report{Mutants: of(Killed, Uncovered)}, nil, result.Fail},
		"known":                 {Report{Mutants: of(Survived)}, known, result.Pass},
		"known and new":         {Report{Mutants: of(Survived, Uncovered)}, known, result.Fail},
		"flaky test":            {Report{Mutants: of(Killed), Tests: flaky}, nil, result.Inconclusive},
		"flaky test, and alive": {Report{Mutants: of(Survived), Tests: flaky}, nil, result.Fail},
		"stale":                 {Report{Mutants: of(Killed), Stale: []string{"x"}}, nil, result.Fail},
	} {
		tc.report.Conclude(tc.known)
		assert.Equal(t, tc.want, tc.report.Outcome, name)
	}
}

func TestSpansAndDiffs(t *testing.T) {
	text := NewText("a.go", []byte("a\r\n\tf(😀,\r\n\t)\r\nx + y"))
	assert.Equal(t, Span{File: "a.go", Line: 2, Column: 6, EndLine: 3, EndColumn: 3}, text.Span(10, 15))
	assert.Equal(t, "@@ -2,2 +1,0 @@\n-\tf(😀,\n-\t)\n", text.Diff(4, 15, ""))
	assert.Equal(t, "@@ -4,1 +4,1 @@\n-x + y\n+x - y\n", text.Diff(19, 20, "-"))
}
