package bench_test

import (
	"testing"
)

// BenchmarkGoBuild times a go-test check against the same command with its exit code alone read.
// The test is one empty function, so that running it hides nothing.
func BenchmarkGoBuild(b *testing.B) {
	surety, repo, evidence := buildSurety(b), project(b, 0), b.TempDir()
	repo.Write("go.mod", "module m\n\ngo 1.26\n")
	repo.Write("m_test.go", "package m\n\nimport \"testing\"\n\nfunc TestNothing(*testing.T) {}\n")
	repo.Write("surety.yaml", `checks:
  - {label: listed, run: &test [go, test, -count=1, -json, ./...], producer: go-test}
  - {label: plain, run: *test}
`)
	repo.Commit()
	timed(b, repo.Dir, surety, "run", "--evidence", evidence)
	race(b, repo.Dir, always(surety, "run", "plain", "--evidence", evidence), always(surety, "run", "listed", "--evidence", evidence))
}
