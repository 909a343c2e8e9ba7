package mutants_test

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
	"github.com/surety/surety/mutants"
)

type seededCase struct {
	name, test string
	// mutant swaps the operands of join, where it says nothing else.
	mutant  config.Mutant
	outcome result.Outcome
	reason  string
}

func seededCases() []seededCase {
	cases := []seededCase{
		{"killed", "TestJoin", config.Mutant{}, result.Pass, "killed by ./cmd/x:TestJoin"},
		{"behind a tag", "TestThree", config.Mutant{File: "cmd/x/tagged.go", Search: "return 3", Replace: "return 4"}, result.Pass, "killed by"},
		{"no assertion", "TestNoAssertion", config.Mutant{}, result.Fail, "survived"},
		{"another test's mutant", "TestJoin", config.Mutant{Search: "&T{n: dep.One}", Replace: "&T{n: -dep.One}"}, result.Fail, "survived"},
		{"no match", "TestJoin", config.Mutant{Search: "a - b"}, result.Inconclusive, "matches nothing"},
		{"two matches", "TestJoin", config.Mutant{Search: "return"}, result.Inconclusive, "more than once in cmd/x/main.go (lines 7 and 9)"},
		{"no file", "TestJoin", config.Mutant{File: "gone.go"}, result.Inconclusive, "cannot read"},
		{"does not compile", "TestJoin", config.Mutant{Replace: "a - b"}, result.Inconclusive, "does not compile"},
		{"not imported", "TestJoin", config.Mutant{File: "unused/unused.go", Search: "2", Replace: "3"}, result.Inconclusive, "is not compiled into"},
		{"no such test", "TestNoSuch", config.Mutant{}, result.Inconclusive, "there is no test"},
		{"skipped test", "TestSkipped", config.Mutant{}, result.Inconclusive, "does not pass on clean source (skipped)"},
		{"failing test", "TestBroken", config.Mutant{}, result.Inconclusive, "does not pass on clean source (failed)"},
		{"test that passes once", "TestOnlyTheFirstTime", config.Mutant{}, result.Inconclusive, "and then did not"},
		{"loops", "TestJoin", config.Mutant{Search: "return a + b", Replace: "for {}", Timeout: 200 * time.Millisecond}, result.Inconclusive, "timed out"},
	}
	if runtime.GOOS == "linux" { // Only Linux enforces the cap.
		allocates := config.Mutant{Search: "return a + b", Replace: "return string(make([]byte, 3<<30)[:len(a)])"}
		cases = append(cases, seededCase{"allocates past the cap", "TestJoin", allocates, result.Inconclusive, "ran short of a resource"})
	}
	return cases
}

func TestOnlyARepeatableFailureOfTheNamedTestIsAKill(t *testing.T) {
	dir := fspath.Real("", t.TempDir())
	archive, err := txtar.ParseFile("testdata/module.txtar")
	require.NoError(t, err)
	require.NoError(t, txtar.Write(archive, dir))
	c := &config.Config{Root: filepath.Join(dir, "m")}
	before, err := tree.Directory(t.Context(), c.Root, tree.Options{})
	require.NoError(t, err)

	// Under -cover, go would silently ignore the overlay.
	runner, err := gotest.NewRunner(t.Context(), c.Root, "GOFLAGS=-cover")
	require.NoError(t, err)
	defer runner.Close()
	build := gotest.Build{Package: "./cmd/x", Tags: []string{"extra"}}
	binary, err := runner.Build(t.Context(), build)
	require.NoError(t, err)

	for _, tc := range seededCases() {
		m := tc.mutant
		m.File, m.Search, m.Replace = cmp.Or(m.File, "cmd/x/main.go"), cmp.Or(m.Search, "a + b"), cmp.Or(m.Replace, "b + a")
		m.ID, m.KilledBy = "m", config.Test{Package: build.Package, Name: tc.test}
		clean := &mutants.Baseline{Build: build, Binary: binary, Run: binary.Run(t.Context(), tc.test, gotest.Options{Timeout: time.Minute})}
		r := mutants.Try(t.Context(), runner, c, m, clean)
		assert.Equal(t, tc.outcome, r.Outcome, tc.name)
		assert.Contains(t, r.Reason, tc.reason, tc.name)
		assert.Equal(t, tc.outcome == result.Pass, r.KilledBy != "", tc.name)
	}

	// What breaks the test for good, between two mutants of one baseline, does not kill the second.
	clean := &mutants.Baseline{Build: build, Binary: binary, Run: binary.Run(t.Context(), "TestUnlocked", gotest.Options{Timeout: time.Minute})}
	m := config.Mutant{ID: "m", File: "cmd/x/main.go", Search: "a + b", Replace: "b + a", KilledBy: config.Test{Package: build.Package, Name: "TestUnlocked"}}
	assert.Equal(t, result.Pass, mutants.Try(t.Context(), runner, c, m, clean).Outcome)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "locked"), nil, 0o600))
	m.Replace = "a + b /* only a comment */"
	assert.Contains(t, mutants.Try(t.Context(), runner, c, m, clean).Reason, "passed on clean source, and then did not")

	after, err := tree.Directory(t.Context(), c.Root, tree.Options{})
	require.NoError(t, err)
	assert.Empty(t, append(tree.Changed(before, after), tree.Touched(before, after)...))
}
