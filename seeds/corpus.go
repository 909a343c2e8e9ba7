package seeds

import (
	"testing"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/propreport"
)

// CheckCorpus fails the test for each corpus entry whose property or example names a test function
// that the source does not declare. Call it from one test of a module: a property that was deleted
// cannot speak for itself. Only `surety check` sees subtests, and whether each test ran and passed.
func CheckCorpus(t testing.TB) {
	t.Helper()
	p := projectOf(t)
	if p.corpus.File == "" {
		t.Fatalf("seeds: there is no corpus to check; name one with `corpus: FILE` in %s", config.FileName)
	}
	for _, entry := range p.corpus.Entries {
		p.checkDeclared(t, entry, "property", entry.Property.Test())
		p.checkDeclared(t, entry, "example", entry.Example.Test())
	}
}

func (p project) checkDeclared(t testing.TB, entry config.CorpusEntry, role string, test config.Test) bool {
	t.Helper()
	err := gotest.Declared(p.root, test.Package, test.Name)
	if err != nil {
		t.Errorf("%s: corpus entry %q: its %s: %s", entry.Pos, entry.ID, role, plain.Line(err.Error()))
	}
	return err == nil
}

func (s *session) replayCorpus() {
	s.t.Helper()
	for _, entry := range s.project.corpus.Entries {
		if entry.Property.Test() != s.identity {
			continue
		}
		if s.must(testCase{entry.Seed, entry.Size}, &entry).discarded() {
			s.refuse("%s: corpus entry %q is now discarded, so the generators have changed; find its fault a new seed, or remove it", entry.Pos, entry.ID)
		}
		if !s.project.checkDeclared(s.t, entry, "example", entry.Example.Test()) {
			s.t.FailNow()
		}
		s.t.Attr(propreport.KeyReplayed, entry.ID)
	}
}
