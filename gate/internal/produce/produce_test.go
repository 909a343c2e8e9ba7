package produce

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/config"
)

func write(t *testing.T, root, name, text string) string {
	t.Helper()
	path := filepath.Join(root, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// attempt stands for a command that prints stdout, writes each name and text of files, and exits.
func attempt(t *testing.T, spec Spec, exitCode int, stdout string, files ...string) outcome.Result {
	t.Helper()
	root := t.TempDir()
	reader := Before(t.Context(), spec, Setting{Root: root, Cwd: root})
	for file := range slices.Chunk(files, 2) {
		write(t, root, file[0], file[1])
	}
	return reader.Read(exitCode, write(t, t.TempDir(), "stdout.log", stdout))
}

// brief is the outcome and its reasons, as in "error no-tests". It also checks what every result promises.
func brief(t *testing.T, r outcome.Result) string {
	t.Helper()
	require.NotNil(t, r.ExitCode)
	require.Equal(t, r.Outcome == outcome.Pass, len(r.Reasons) == 0)
	require.Equal(t, r.Outcome == outcome.Pass, len(r.Diagnostics) == 0)
	require.LessOrEqual(t, max(len(r.Diagnostics), len(r.Warnings), len(r.Failed), len(r.Skipped), len(r.Reports)), outcome.MaxListed)
	texts := slices.Concat(r.Diagnostics, r.Warnings, r.Failed)
	for _, skip := range r.Skipped {
		texts = append(texts, skip.Name, skip.Reason)
	}
	for _, text := range texts {
		require.True(t, utf8.ValidString(text) && len(text) <= maxText, "%q", text)
	}
	words := []string{string(r.Outcome)}
	for _, code := range r.Reasons {
		words = append(words, string(code))
	}
	return strings.Join(words, " ")
}

func TestExitCodesMeanWhatWasDeclared(t *testing.T) {
	scanner := Spec{Producer: config.ProducerExitCode, FindingCodes: []int{2}, SkipCodes: []int{77}}
	for code, want := range map[int]string{
		0: "pass", 2: "fail finding-exit-code", 77: "skipped skip-exit-code",
		1: "error undeclared-exit-code", 127: "error undeclared-exit-code",
	} {
		result := attempt(t, scanner, code, "")
		assert.Equal(t, want, brief(t, result), code)
		assert.Equal(t, code, *result.ExitCode)
		assert.Nil(t, result.Tests)
	}
	assert.Equal(t, "error unknown-producer", brief(t, attempt(t, Spec{}, 0, "")))
}

func TestExitCodeAndReportMustAgree(t *testing.T) {
	spec := Spec{Producer: config.ProducerJUnit, FindingCodes: []int{1}, SkipCodes: []int{5}}
	const (
		finding    = " finding-exit-code"
		undeclared = " undeclared-exit-code"
		skip       = "skipped skip-exit-code"
		fail       = "fail tests-failed"
	)
	for name, c := range map[string]struct {
		fill func(*tally)
		want [4]string
	}{
		"passed":  {func(t *tally) { t.test("a", passed, "") }, [4]string{"pass", "fail" + finding, skip, "error" + undeclared}},
		"failed":  {func(t *tally) { t.test("a", passed, ""); t.test("b", failed, "") }, [4]string{fail, fail, fail, fail}},
		"nothing": {func(*tally) {}, [4]string{"error no-tests", "error no-tests" + finding, skip, "error no-tests" + undeclared}},
		"skipped": {
			func(t *tally) { t.test("a", skipped, "") },
			[4]string{"error all-tests-skipped", "error all-tests-skipped" + finding, skip, "error all-tests-skipped" + undeclared},
		},
		"unusable": {
			func(t *tally) { t.test("a", passed, ""); t.unusable(reason.OutputCutShort, "cut") },
			[4]string{"error output-cut-short", "error output-cut-short" + finding, skip, "error output-cut-short" + undeclared},
		},
	} {
		for i, code := range []int{0, 1, 5, 9} {
			tally := newTally()
			c.fill(tally)
			assert.Equal(t, c.want[i], brief(t, conclude(tally, code, spec)), "%s, exit %d", name, code)
		}
	}
}

func TestResultsAreBounded(t *testing.T) {
	tally, long := newTally(), strings.Repeat("é\xff", 1000)
	for range 1000 {
		tally.test(long, failed, "", "owner")
		tally.test(long, skipped, long)
		tally.require(long, "absent")
		tally.warn("%s", long)
	}
	result := conclude(tally, 0, Spec{Producer: config.ProducerJUnit})
	assert.Equal(t, "fail tests-failed required-test-missing", brief(t, result))
	assert.Equal(t, &outcome.Counts{Failed: 1000, Skipped: 1000}, result.Tests)
	assert.Len(t, result.Failed, outcome.MaxListed)
	assert.Contains(t, result.Diagnostics[1], "mend its name in requiredTests")
}
