package produce

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
)

// linked reads an attempt that leaves two good reports, a failing one, and links, given as name and target.
func linked(t *testing.T, glob string, others []OtherReport, links ...string) outcome.Result {
	t.Helper()
	root, spec := t.TempDir(), junitSpec()
	spec.Reports, spec.OtherReports = []string{glob}, others
	reader := Before(t.Context(), spec, Setting{Root: root, Cwd: root})
	write(t, root, "out/a/r.xml", goodSuite)
	write(t, root, "good/r.xml", goodSuite)
	write(t, root, "bad/r.xml", `<testsuite><testcase name="b"><failure/></testcase></testsuite>`)
	for link := range slices.Chunk(links, 2) {
		path := filepath.Join(root, link[0])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.Symlink(link[1], path))
	}
	return reader.Read(0, "")
}

func TestReportsBehindLinksCount(t *testing.T) {
	for _, glob := range []string{"out/*/r.xml", "out/**/*.xml", "out/**", "out/{a,b}/*.xml", "o*/?/r.xml"} {
		assert.Equal(t, "fail tests-failed", brief(t, linked(t, glob, nil, "out/b", "../bad")), glob)
		assert.Equal(t, &outcome.Counts{Passed: 2}, linked(t, glob, nil, "out/b", "../good").Tests, glob)
		assert.Equal(t, &outcome.Counts{Passed: 1}, linked(t, glob, nil, "out/b", "a").Tests, "%s: one report by two names", glob)
	}
}

func TestEndlessLinksAreAnError(t *testing.T) {
	cycle := []string{"out/a/up", "..", "out/a/self", "."}
	assert.Equal(t, "pass", brief(t, linked(t, "out/*/r.xml", nil, cycle...)))
	assert.Equal(t, "error output-unreadable", brief(t, linked(t, "out/**/*.xml", nil, cycle...)))

	var forks []string
	for i := range 20 {
		next := fmt.Sprintf("../%d", i+1)
		forks = append(forks, fmt.Sprintf("out/%d/left", i), next, fmt.Sprintf("out/%d/right", i), next)
	}
	result := linked(t, "out/**/*.xml", nil, forks...)
	require.Equal(t, "error output-unreadable", brief(t, result))
	assert.Contains(t, result.Diagnostics[0], "the limit of 1000")
}

func TestAnotherChecksReportIsAnError(t *testing.T) {
	const shared = "error report-shared"
	for glob, want := range map[string]string{"good/*.xml": shared, "**/a/r.xml": shared, "alias/r.xml": shared, "bad/*.xml": "pass", "out/*.xml": "pass"} {
		result := linked(t, "out/*/r.xml", []OtherReport{{Label: "api", Glob: glob}}, "out/b", "../good", "alias", "out/a")
		require.Equal(t, want, brief(t, result), glob)
		if want == shared {
			assert.Contains(t, result.Diagnostics[0], "the check api; give each check its own file")
		}
	}
}
