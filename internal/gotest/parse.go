package gotest

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
)

// With these limits a stream of any length is read in bounded memory.
const (
	maxLine = 4 << 20
	// maxKept bounds the names and attributes held for one stream.
	maxKept     = 256 << 20
	keptPerItem = 256
	maxReason   = 300
)

// ErrCutShort means that a stream ended before some package's verdict.
var ErrCutShort = errors.New("the output of go test was cut short")

var (
	cachedLine = regexp.MustCompile(`^ok\s+\S+\s+\(cached\)`)
	// signalLine opens the runtime's report of a signal that it could not turn into a panic.
	signalLine = regexp.MustCompile(`^SIG(SEGV|BUS|ABRT|ILL|TRAP|FPE): `)
	starvation = []string{"no space left on device", "disk quota exceeded", "cannot allocate memory", "out of memory", "too many open files"}
)

type event struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
	Key, Value                    string
}

// Parser reads the `go test -json` stream that is written to it. The zero value is ready.
type Parser struct {
	// Printed, if set, is told each line that a package or one of its tests printed.
	Printed func(pkg, test, line string)

	report   Report
	packages map[string]*Package
	pending  []byte // a line of the stream whose end has not come
	// printed is a line of one package's output whose end has not come.
	printed map[*Package][]byte
	excerpt Excerpt
	lines   int
	kept    int
	err     error
}

// Write never fails, so that the producer is never blocked. Finish reports faults.
func (p *Parser) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0 && p.err == nil; {
		part, after, complete := bytes.Cut(rest, []byte("\n"))
		if len(p.pending)+len(part) > maxLine {
			p.err = fmt.Errorf("line %d of go test's output is past the line limit of %d MiB", p.lines+1, maxLine>>20)
			break
		}
		p.pending, rest = append(p.pending, part...), after
		if complete {
			p.line(p.pending)
			p.pending = p.pending[:0]
		}
	}
	return len(data), nil
}

// Finish returns what the stream said. With an error, the report is only what
// came before the fault and shows no success. An empty stream is cut short.
func (p *Parser) Finish() (Report, error) {
	whole := len(p.pending) == 0 && len(p.report.Packages)+len(p.report.BuildFailures) > 0
	for _, pkg := range p.report.Packages {
		p.printedLine(pkg, "", string(p.printed[pkg]))
		whole = whole && pkg.Status != Unfinished
		for _, test := range pkg.Tests {
			if test.running > 0 && test.Status != Failed {
				test.Status = Unfinished
				whole = whole && (pkg.Status == Failed || test.IsBenchmark())
			}
		}
	}
	p.report.Excerpt = p.excerpt.String()
	if p.err == nil && !whole {
		p.err = ErrCutShort
	}
	return p.report, p.err
}

func (p *Parser) line(line []byte) {
	p.lines++
	var e event
	if err := json.Unmarshal(line, &e); err != nil || e.Action == "" {
		p.err = fmt.Errorf("line %d is not an event of go test -json: %.80q", p.lines, line)
		return
	}
	switch e.Action {
	case "build-output":
		p.excerpt.add(e.Output)
	case "build-fail":
		p.report.BuildFailures = append(p.report.BuildFailures, p.keep(e.ImportPath))
	case "run":
		p.start(p.pkg(e.Package), e.Test)
	case "output":
		p.output(p.pkg(e.Package), e)
	case "attr":
		p.attr(p.pkg(e.Package), e.Test, e.Key, e.Value)
	case "pass":
		p.end(e, Passed)
	case "fail":
		p.end(e, Failed)
	case "skip":
		p.end(e, Skipped)
	case "start":
		p.pkg(e.Package).Status = Unfinished
	}
}

func (p *Parser) keep(text string) string {
	if p.kept += keptPerItem + len(text); p.kept > maxKept {
		p.err = fmt.Errorf("the tests' names and attributes are past the limit of %d MiB", maxKept>>20)
	}
	return text
}

func (p *Parser) pkg(path string) *Package {
	if p.packages == nil {
		p.packages, p.printed = map[string]*Package{}, map[*Package][]byte{}
	}
	if p.packages[path] == nil {
		p.packages[path] = &Package{Path: p.keep(path), byName: map[string]*Test{}}
		p.report.Packages = append(p.report.Packages, p.packages[path])
	}
	return p.packages[path]
}

func (p *Parser) start(pkg *Package, name string) {
	if pkg.byName[name] == nil {
		pkg.byName[name] = &Test{Name: p.keep(name)}
		pkg.Tests = append(pkg.Tests, pkg.byName[name])
	}
	pkg.byName[name].running++
}

func (p *Parser) attr(pkg *Package, test, key, value string) {
	pkg.Attrs = append(pkg.Attrs, Attr{Test: p.keep(test), Key: p.keep(key), Value: p.keep(value)})
}

func (p *Parser) end(e event, status Status) {
	pkg := p.pkg(e.Package)
	if e.Test == "" {
		pkg.failedBefore = pkg.failedBefore || status == Failed
		if pkg.Status = status; pkg.failedBefore {
			pkg.Status = Failed
		}
		pkg.BuildFailed = pkg.BuildFailed || e.FailedBuild != ""
		return
	}
	test := pkg.byName[e.Test]
	if test == nil || test.running == 0 {
		// A verdict for a test that is not running counts only against it.
		if status != Failed {
			return
		}
		p.start(pkg, e.Test)
		test = pkg.byName[e.Test]
	}
	test.running--
	switch {
	case status == Skipped:
		test.SkipReason = p.keep(test.lastLine)
	case status == Passed && test.hasSubtests && !test.subtestRan:
		status, test.SkipReason = Skipped, "every subtest was skipped"
	case status == Passed && idleFuzzTarget(test):
		status, test.SkipReason = Skipped, "the fuzz target ran no seed input"
	}
	test.Status, test.lastLine = max(test.Status, status), ""
	// A subtest's own name may hold slashes, so any prefix may be its parent.
	for i, c := range e.Test {
		if c != '/' {
			continue
		}
		if parent := pkg.byName[e.Test[:i]]; parent != nil && parent.running > 0 {
			parent.hasSubtests, parent.subtestRan = true, parent.subtestRan || status != Skipped
		}
	}
}

// idleFuzzTarget holds for a fuzz target that had no seed input, and was not being fuzzed.
func idleFuzzTarget(test *Test) bool {
	return strings.HasPrefix(test.Name, "Fuzz") && !strings.Contains(test.Name, "/") &&
		!test.hasSubtests && !strings.HasPrefix(test.lastLine, "fuzz: elapsed")
}

// output joins the pieces into which test2json cuts a long line.
func (p *Parser) output(pkg *Package, e event) {
	p.printed[pkg] = append(p.printed[pkg], e.Output...)
	if line := p.printed[pkg]; strings.HasSuffix(e.Output, "\n") || len(line) > maxLine {
		p.printedLine(pkg, e.Test, string(line))
		p.printed[pkg] = nil
	}
}

func (p *Parser) printedLine(pkg *Package, testName, line string) {
	// test2json makes no event of an attribute over 4 KiB, and passes it on with its marker byte.
	if before, long, ok := strings.Cut(line, "\x16=== ATTR  "); ok {
		if fields := strings.SplitN(strings.TrimSuffix(long, "\n"), " ", 3); len(fields) == 3 {
			p.attr(pkg, fields[0], fields[1], fields[2])
		}
		line = before
	}
	text := strings.TrimSpace(line)
	if text == "" || hasPrefix(text, "=== ", "--- PASS: ", "--- SKIP: ") {
		return
	}
	p.excerpt.add(line)
	if p.Printed != nil {
		p.Printed(pkg.Path, testName, line)
	}
	pkg.Cached = pkg.Cached || testName == "" && cachedLine.MatchString(line)
	short := strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxReason)], ""))
	if test := pkg.byName[testName]; test != nil && test.running > 0 {
		test.lastLine = short
	}
	note := func(first *string, seen bool) {
		if seen && *first == "" {
			*first = short
		}
	}
	note(&p.report.Fatal, hasPrefix(line, "fatal error: ", "panic: test timed out") || signalLine.MatchString(line))
	note(&p.report.Panic, hasPrefix(line, "panic: "))
	for _, phrase := range starvation {
		note(&p.report.Starved, strings.Contains(line, phrase))
	}
}

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
