package marker

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/surety/surety/internal/junit"
)

var junitOutcome = map[junit.Status]Outcome{junit.Passed: Passed, junit.Failed: Failed}

// JUnit adds what the report named source holds.
func (r *Reading) JUnit(source string, report io.Reader) error {
	doubt := func(text string) { r.doubt("%s", text) }
	leftToTheGate := func(string) {}
	err := junit.Read(source, report, junit.Sink{
		Case: func(c junit.Case) {
			// This is how gotestsum and pytest list code that did not build or load.
			if c.Status == junit.Failed && (c.Name == "TestMain" || strings.HasPrefix(c.Failure, "collection failure")) {
				r.doubt("%s lists %s as having failed before its tests ran", source, c.Name)
			}
			r.add(Proof{
				Test: c.Name, Class: cmp.Or(c.Class, c.Suite), File: c.File,
				Outcome: junitOutcome[c.Status], Output: cmp.Or(c.Failure, c.SkipReason),
			}, inName(c.Name))
		},
		Failure: doubt, Contradiction: doubt, Summary: leftToTheGate, Warning: leftToTheGate,
	})
	if err != nil {
		return fmt.Errorf("%s is not a JUnit report: %w", source, err)
	}
	return nil
}
