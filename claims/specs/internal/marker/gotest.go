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
	firstProof, firstUnmarked := len(r.Proofs), len(r.Unmarked)
	r.Excerpt = report.Excerpt
	for _, pkg := range report.Packages {
		r.goPackage(pkg, crashed[pkg.Path])
	}
	return errors.Join(addOutput(stream, r.Proofs[firstProof:]), addOutput(stream, r.Unmarked[firstUnmarked:]))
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
	// A failed subtest fails its parents, so only the deepest failure is a test's own.
	byItself := map[string]bool{}
	for _, test := range pkg.Tests {
		byItself[test.Name] = test.Status == gotest.Failed
	}
	for _, test := range pkg.Tests {
		if test.Status == gotest.Failed {
			for _, parent := range lineage(test.Name)[1:] {
				byItself[parent] = false
			}
		}
	}
	firstProof, firstUnmarked := len(r.Proofs), len(r.Unmarked)
	for _, test := range pkg.Tests {
		proof := Proof{Test: test.Name, Package: pkg.Path, Outcome: goOutcome[test.Status], Output: test.SkipReason, failedBy: test.Name}
		// A subtest may assert on its parent's T, or leave that to its parent's clean-up.
		for _, name := range lineage(test.Name) {
			if byItself[name] && proof.Outcome == Passed {
				proof.Outcome, proof.failedBy = Failed, name
			}
		}
		r.add(proof, append(attributes[test.Name], inName(ownName(pkg, test.Name))...))
	}
	shown := map[string]bool{}
	for _, p := range r.Proofs[firstProof:] {
		shown[p.failedBy] = shown[p.failedBy] || p.Outcome == Failed
	}
	r.Unmarked = append(r.Unmarked[:firstUnmarked], slices.DeleteFunc(r.Unmarked[firstUnmarked:], func(p Proof) bool {
		return !byItself[p.Test] || slices.ContainsFunc(lineage(p.Test), func(name string) bool { return shown[name] })
	})...)
}

// lineage is a test's name, and then that of each test which it may run in.
func lineage(name string) []string {
	names := []string{name}
	for end := strings.LastIndex(name, "/"); end > 0; end = strings.LastIndex(name[:end], "/") {
		names = append(names, name[:end])
	}
	return names
}

// ownName is a subtest's name without its parent's, whose markers are the parent's alone.
func ownName(pkg *gotest.Package, name string) string {
	for _, parent := range lineage(name)[1:] {
		if pkg.Test(parent) != nil {
			return name[len(parent)+1:]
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
			outputs[test{p.Package, p.failedBy}] = &gotest.Excerpt{}
		}
	}
	if len(outputs) == 0 {
		return nil
	}
	parser := gotest.Parser{Printed: func(pkg, name, line string) {
		for _, within := range lineage(name) {
			if output := outputs[test{pkg, within}]; output != nil {
				_, _ = io.WriteString(output, line) // An excerpt takes everything.
			}
		}
	}}
	_, unwound := stream.Seek(0, io.SeekStart)
	_, unread := io.Copy(&parser, stream)
	for i, p := range proofs {
		if p.Outcome == Failed {
			proofs[i].Output = outputs[test{p.Package, p.failedBy}].String()
		}
	}
	return errors.Join(unwound, unread)
}
