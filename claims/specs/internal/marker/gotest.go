package marker

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/surety/surety/internal/gotest"
)

var goOutcome = map[gotest.Status]Outcome{gotest.Passed: Passed, gotest.Failed: Failed}

// GoTest adds what a stream of `go test -json` holds. A text that does not start as one adds nothing.
func (r *Reading) GoTest(stream io.ReadSeeker) error {
	crashed := map[string]bool{}
	parser := gotest.Parser{Printed: func(pkg, _, line string) {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			crashed[pkg] = true
		}
	}}
	if _, err := io.Copy(&parser, stream); err != nil {
		return err
	}
	report, err := parser.Finish()
	if err != nil && len(report.Packages)+len(report.BuildFailures) > 0 {
		r.doubt("%v", err)
	}
	for _, path := range report.BuildFailures {
		r.doubt("%s does not build", path)
	}
	first := len(r.Proofs)
	r.Excerpt = report.Excerpt
	for _, pkg := range report.Packages {
		r.goPackage(pkg, crashed[pkg.Path])
	}
	return addOutput(stream, r.Proofs[first:])
}

func (r *Reading) goPackage(pkg *gotest.Package, crashed bool) {
	has := func(status gotest.Status) bool {
		return slices.ContainsFunc(pkg.Tests, func(t *gotest.Test) bool { return t.Status == status && !t.IsBenchmark() })
	}
	switch {
	case pkg.Cached:
		r.doubt("the result of %s is from Go's cache; pass -count=1", pkg.Path)
		return
	case pkg.Status != gotest.Failed:
	case pkg.BuildFailed:
		r.doubt("the tests of %s were not built", pkg.Path)
	case crashed || has(gotest.Unfinished):
		r.doubt("a panic, a timeout or an exit cut the tests of %s short", pkg.Path)
	case !has(gotest.Failed):
		r.doubt("%s failed outside its tests, as in TestMain or init", pkg.Path)
	}
	attributes := map[string][]string{}
	for _, attr := range pkg.Attrs {
		if attr.Key == "proof" {
			attributes[attr.Test] = append(attributes[attr.Test], attr.Value)
		}
	}
	for _, test := range pkg.Tests {
		proof := Proof{Test: test.Name, Package: pkg.Path, Outcome: goOutcome[test.Status], Output: test.SkipReason}
		r.add(proof, append(attributes[test.Name], inName(ownName(pkg, test.Name))...))
	}
	// A test that failed because its subtest did is no failure of its own.
	r.Unmarked = slices.DeleteFunc(r.Unmarked, func(name string) bool {
		return slices.ContainsFunc(pkg.Tests, func(t *gotest.Test) bool {
			return t.Status == gotest.Failed && strings.HasPrefix(t.Name, name+"/")
		})
	})
}

// ownName is a subtest's name without its parent's, whose markers are the parent's alone.
func ownName(pkg *gotest.Package, name string) string {
	for i := strings.LastIndex(name, "/"); i > 0; i = strings.LastIndex(name[:i], "/") {
		if pkg.Test(name[:i]) != nil {
			return name[i+1:]
		}
	}
	return name
}

// addOutput reads the stream again for what the failed proofs and their subtests printed, so that
// the output of the others is never held.
func addOutput(stream io.ReadSeeker, proofs []Proof) error {
	type test struct{ pkg, name string }
	outputs := map[test]*gotest.Excerpt{}
	for _, p := range proofs {
		if p.Outcome == Failed {
			outputs[test{p.Package, p.Test}] = &gotest.Excerpt{}
		}
	}
	if len(outputs) == 0 {
		return nil
	}
	parser := gotest.Parser{Printed: func(pkg, name, line string) {
		for end := len(name); end > 0; end = strings.LastIndex(name[:end], "/") {
			if output := outputs[test{pkg, name[:end]}]; output != nil {
				_, _ = io.WriteString(output, line) // An excerpt takes everything.
			}
		}
	}}
	_, unwound := stream.Seek(0, io.SeekStart)
	_, unread := io.Copy(&parser, stream)
	for i, p := range proofs {
		if p.Outcome == Failed {
			proofs[i].Output = outputs[test{p.Package, p.Test}].String()
		}
	}
	return errors.Join(unwound, unread)
}
