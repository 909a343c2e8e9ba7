// Package junit reads a JUnit XML report as a stream, and holds its counts against its cases.
package junit

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxNesting = 256
	// maxFailure bounds the text that is kept of one case's failures, in bytes.
	maxFailure = 8 << 10
)

// The errors of a report that is not all there. Any other means that it is malformed.
var (
	ErrEmpty    = errors.New("it has no element")
	ErrCutShort = errors.New("it ends in the middle of its XML")
)

// Status is how a case ended. The zero value is not a pass.
type Status uint8

// The statuses. Of several signs in one case, the last in this order stands.
const (
	Passed Status = iota + 1
	Skipped
	Failed
)

// Case is one test. Suite is the name of the nearest suite around it, and File the nearest file attribute.
type Case struct {
	Name, Class, Suite, File string
	Status                   Status
	SkipReason               string
	// Failure is the start of what the report says of the case's failures.
	Failure string
}

// Sink is told what a report holds, as it is read.
type Sink struct {
	Case func(Case)
	// Failure is one that belongs to no case, and Summary a count of failures that may be those of the
	// cases. Contradiction is a sign that something went unlisted, and Warning an oddity that hides nothing.
	Failure, Summary, Contradiction, Warning func(text string)
}

// caseStatus reads the status and result attributes, by which some runners alone mark a case.
var caseStatus = map[string]Status{
	"notrun": Skipped, "disabled": Skipped, "skipped": Skipped, "suppressed": Skipped,
	"fail": Failed, "failed": Failed, "failure": Failed, "error": Failed,
}

// element is an XML element that is still open.
type element struct {
	xml.StartElement
	// suite is the name of the nearest suite around it, or its own. So for file.
	suite, file string
	// held is what has been seen within it.
	held held
	// The rest is for a case.
	status     Status
	failure    []byte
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

// reader reads one report as a stream of tokens.
type reader struct {
	sink   Sink
	source string
	open   []*element
	// pytest counts subtests that it does not list.
	pytest bool
	done   bool
}

// Read reads one report, which the sink's texts call source. After an error, what the sink got shows no success.
func Read(source string, in io.Reader, sink Sink) error {
	decoder := xml.NewDecoder(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = fromCharset
	err := (&reader{sink: sink, source: source}).read(decoder)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok && strings.HasPrefix(syntax.Msg, "unexpected EOF") {
		return ErrCutShort
	}
	return err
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

func (j *reader) read(decoder *xml.Decoder) error {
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
			} else if len(j.open) > 0 && isFailure(j.open[len(j.open)-1]) {
				j.keepFailure(token)
			}
		}
		switch {
		case errors.Is(err, io.EOF) && j.done:
			return nil
		case errors.Is(err, io.EOF):
			return ErrEmpty
		case err != nil:
			return err
		}
	}
}

func isSuite(e *element) bool { return e.Name.Local == "testsuite" || e.Name.Local == "testsuites" }

func isFailure(e *element) bool { return e.Name.Local == "failure" || e.Name.Local == "error" }

func (j *reader) keepFailure(text []byte) {
	if c := j.innermostCase(); c != nil {
		c.failure = append(c.failure, text[:min(len(text), maxFailure-len(c.failure))]...)
	}
}

func (j *reader) start(e *element) error {
	switch {
	case j.done:
		return errors.New("it has a second root element")
	case len(j.open) == 0 && !isSuite(e):
		return fmt.Errorf("its root is <%s>, not <testsuites> or <testsuite>", e.Name.Local)
	case len(j.open) >= maxNesting:
		return fmt.Errorf("it is past the nesting limit of %d", maxNesting)
	case isSuite(e):
		e.suite = e.attr("name")
		j.pytest = j.pytest || e.suite == "pytest" || e.suite == "pytest tests"
	default:
		e.suite = j.open[len(j.open)-1].suite
	}
	if e.file = e.attr("file"); e.file == "" && len(j.open) > 0 {
		e.file = j.open[len(j.open)-1].file
	}
	if j.open = append(j.open, e); isFailure(e) {
		j.keepFailure([]byte(e.attr("message") + "\n"))
	}
	return nil
}

func (j *reader) end() (err error) {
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
			c.status = Failed
		} else {
			j.sink.Failure(fmt.Sprintf("the suite %q in %s failed outside its tests: %s", e.suite, j.source, e.attr("message")))
		}
	case "skipped":
		e.held.skips++
		if c := j.innermostCase(); c != nil {
			c.status, c.todo = max(c.status, Skipped), e.attr("type") == "todo"
			if c.skipReason = e.attr("message"); c.todo {
				c.skipReason = "todo"
			}
		}
	case "flakyFailure", "flakyError":
		e.held.retries++
		if c := j.innermostCase(); c != nil {
			j.sink.Warning(c.attr("name") + " failed before the runner tried it again")
		}
	}
	if j.done = len(j.open) == 0; !j.done {
		j.open[len(j.open)-1].held.add(e.held)
	}
	return err
}

func (j *reader) innermostCase() *element {
	for i := len(j.open) - 1; i >= 0; i-- {
		if j.open[i].Name.Local == "testcase" {
			return j.open[i]
		}
	}
	return nil
}

func (j *reader) endCase(e *element) {
	marked := max(caseStatus[strings.ToLower(e.attr("status"))], caseStatus[strings.ToLower(e.attr("result"))])
	if marked == Skipped {
		e.held.skips = max(e.held.skips, 1)
	}
	s := max(Passed, marked, e.status)
	if s == Failed {
		e.held.failures = max(e.held.failures, 1)
	}
	if e.todo {
		s = Skipped // Node lets a test that is marked todo fail.
	}
	e.held.cases++
	j.sink.Case(Case{
		Name: e.attr("name"), Class: e.attr("classname"), Suite: e.suite, File: e.file,
		Status: s, SkipReason: e.skipReason, Failure: strings.ToValidUTF8(string(bytes.TrimSpace(e.failure)), ""),
	})
}
