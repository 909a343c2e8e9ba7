// Package gotest reads `go test -json`, and runs one named test so that nothing
// in the user's Go settings can turn a failure into a pass.
//
// Parser stands alone: it takes a stream from any source. Runner builds a test
// binary once and runs it as often as asked.
package gotest

import "strings"

// Status is how a test or package ended. The zero value is not a pass.
type Status uint8

// The statuses, weakest first: of several runs of one name, the last in this order stands.
const (
	// Unfinished means that no verdict was seen.
	Unfinished Status = iota
	Skipped
	Passed
	Failed
)

func (s Status) String() string {
	return [...]string{Unfinished: "unfinished", Skipped: "skipped", Passed: "passed", Failed: "failed"}[s]
}

// Report is what a stream said.
type Report struct {
	// Packages are in the order of their first event.
	Packages []*Package
	// BuildFailures names the packages that did not compile.
	BuildFailures []string
	// Excerpt is the start and the end of what tests and compilers printed.
	Excerpt string
	// Panic is the first line of a panic, and Fatal that of a crash of the runtime or a test timeout.
	Panic, Fatal string
	// Starved is the first line that speaks of a want of disk, memory or descriptors.
	Starved string
}

// Package is one package's part of a stream.
type Package struct {
	Path string
	// Status is Unfinished if the stream was cut short.
	Status      Status
	Cached      bool
	BuildFailed bool
	// Tests holds tests and subtests, in the order in which they started.
	Tests []*Test
	Attrs []Attr

	byName map[string]*Test
	// failedBefore keeps a failure when a stream holds several runs of the package.
	failedBefore bool
}

// Test finds a test or subtest by its full name. It returns nil if that never started.
func (p *Package) Test(name string) *Test { return p.byName[name] }

// Test is a test or subtest.
type Test struct {
	Name string
	// Status is Skipped also for a test that passed with every subtest skipped.
	Status     Status
	SkipReason string

	running                 int
	hasSubtests, subtestRan bool
	lastLine                string
}

// IsBenchmark reports whether it is a benchmark, which gets no verdict unless it fails or skips.
func (t *Test) IsBenchmark() bool { return strings.HasPrefix(t.Name, "Benchmark") }

// Attr is one call of testing.T.Attr.
type Attr struct{ Test, Key, Value string }
