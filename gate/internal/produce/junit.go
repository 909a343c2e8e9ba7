package produce

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/junit"
)

var junitStatus = map[junit.Status]status{junit.Passed: passed, junit.Skipped: skipped, junit.Failed: failed}

func (t *tally) readJUnit(source string, in io.Reader) {
	finding := func(text string) { t.findings.add(reason.TestsFailed, "%s", text) }
	err := junit.Read(source, in, junit.Sink{
		Case:    t.junitCase,
		Failure: finding,
		Summary: finding,
		Warning: func(text string) { t.warn("%s", text) },
		Contradiction: func(text string) {
			t.gaps.add(reason.CountsContradicted, "%s; the runner's logs may say what is missing", text)
		},
	})
	switch {
	case errors.Is(err, junit.ErrEmpty):
		t.unusable(reason.OutputMissing, "%s is empty; find what stopped the command from writing it", source)
	case errors.Is(err, junit.ErrCutShort):
		t.unusable(reason.OutputCutShort, "%s ends in the middle of its XML; find what stopped the command", source)
	case err != nil:
		t.unusable(reason.OutputMalformed, "%s is not a JUnit report: %v; check the runner's reporter and the globs in reports", source, err)
	}
}

func (t *tally) junitCase(c junit.Case) {
	s, owners := junitStatus[c.Status], []string{cmp.Or(c.Class, c.Suite), c.Suite}
	t.test(c.Name, s, c.SkipReason, owners...)
	// A test also answers to its name without parameters, as in test_put[empty] or put().
	if i := strings.IndexAny(c.Name, "[("); i > 0 {
		t.saw(c.Name[:i], s, owners...)
	}
}
