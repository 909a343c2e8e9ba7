package produce

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/surety/surety/gate/internal/reason"
)

var errNoRoot = errors.New("it has no element")

// caseStatus reads the status and result attributes, by which some runners alone mark a case.
var caseStatus = map[string]status{
	"notrun": skipped, "disabled": skipped, "skipped": skipped, "suppressed": skipped,
	"fail": failed, "failed": failed, "failure": failed, "error": failed,
}

// element is an XML element that is still open.
type element struct {
	xml.StartElement
	// suite is the name of the nearest suite around it, or its own.
	suite string
	// held is what has been seen within it.
	held held
	// The rest is for a case.
	status     status
	skipReason string
	todo       bool
}

// attr takes the last of repeated attributes.
func (e *element) attr(name string) (value string) {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}

// junit reads one report as a stream of tokens.
type junit struct {
	*tally
	source string
	open   []*element
	// pytest counts subtests that it does not list.
	pytest bool
	done   bool
}

func (t *tally) readJUnit(source string, in io.Reader) {
	decoder := xml.NewDecoder(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = fromCharset
	err := (&junit{tally: t, source: source}).read(decoder)
	syntax, _ := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, errNoRoot):
		t.unusable(reason.OutputMissing, "%s is empty; find what stopped the command from writing it", source)
	case syntax != nil && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		t.unusable(reason.OutputCutShort, "%s ends in the middle of its XML; find what stopped the command", source)
	case err != nil:
		t.unusable(reason.OutputMalformed, "%s is not a JUnit report: %v; check the runner's reporter and the globs in reports", source, err)
	}
}

func fromCharset(label string, in io.Reader) (io.Reader, error) {
	// If this declaration could be read, the byte-order mark has had the text decoded.
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return in, nil
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(in), nil
}

func (j *junit) read(decoder *xml.Decoder) error {
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = j.start(&element{StartElement: token})
		case xml.EndElement:
			err = j.end()
		case xml.Comment:
			j.nodeSummary(string(token))
		case xml.CharData:
			if len(j.open) == 0 && len(bytes.TrimSpace(token)) > 0 {
				err = errors.New("it has text outside any element")
			}
		}
		switch {
		case errors.Is(err, io.EOF) && j.done:
			return nil
		case errors.Is(err, io.EOF):
			return errNoRoot
		case err != nil:
			return err
		}
	}
}

func isSuite(e *element) bool { return e.Name.Local == "testsuite" || e.Name.Local == "testsuites" }

func (j *junit) start(e *element) error {
	switch {
	case j.done:
		return errors.New("it has a second root element")
	case len(j.open) == 0 && !isSuite(e):
		return fmt.Errorf("its root is <%s>, not <testsuites> or <testsuite>", e.Name.Local)
	case len(j.open) >= maxNesting:
		return errTooDeep
	case isSuite(e):
		e.suite = e.attr("name")
		j.pytest = j.pytest || e.suite == "pytest" || e.suite == "pytest tests"
	default:
		e.suite = j.open[len(j.open)-1].suite
	}
	j.open = append(j.open, e)
	return nil
}

func (j *junit) end() (err error) {
	e := j.open[len(j.open)-1]
	j.open = j.open[:len(j.open)-1]
	switch e.Name.Local {
	case "testsuites", "testsuite":
		err = j.checkCounts(e)
		e.held.suites++
	case "testcase":
		j.endCase(e)
	case "failure", "error", "rerunFailure", "rerunError":
		e.held.failures++
		if c := j.innermostCase(); c != nil {
			c.status = failed
		} else {
			j.findings.add(reason.TestsFailed, "the suite %q in %s failed outside its tests: %s", e.suite, j.source, e.attr("message"))
		}
	case "skipped":
		e.held.skips++
		if c := j.innermostCase(); c != nil {
			c.status, c.todo = max(c.status, skipped), e.attr("type") == "todo"
			if c.skipReason = e.attr("message"); c.todo {
				c.skipReason = "todo"
			}
		}
	case "flakyFailure", "flakyError":
		e.held.retries++
		if c := j.innermostCase(); c != nil {
			j.warn("%s failed before the runner tried it again", c.attr("name"))
		}
	}
	if j.done = len(j.open) == 0; !j.done {
		j.open[len(j.open)-1].held.add(e.held)
	}
	return err
}

func (j *junit) innermostCase() *element {
	for i := len(j.open) - 1; i >= 0; i-- {
		if j.open[i].Name.Local == "testcase" {
			return j.open[i]
		}
	}
	return nil
}

func (j *junit) endCase(e *element) {
	marked := max(caseStatus[strings.ToLower(e.attr("status"))], caseStatus[strings.ToLower(e.attr("result"))])
	if marked == skipped {
		e.held.skips = max(e.held.skips, 1)
	}
	s := max(passed, marked, e.status)
	if s == failed {
		e.held.failures = max(e.held.failures, 1)
	}
	if e.todo {
		s = skipped // Node lets a test that is marked todo fail.
	}
	e.held.cases++
	name, owners := e.attr("name"), []string{cmp.Or(e.attr("classname"), e.suite), e.suite}
	j.test(name, s, e.skipReason, owners...)
	// A test also answers to its name without parameters, as in test_put[empty] or put().
	if i := strings.IndexAny(name, "[("); i > 0 {
		j.saw(name[:i], s, owners...)
	}
}
