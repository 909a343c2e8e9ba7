package produce

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/internal/digest"
)

func TestReportsMustBeFresh(t *testing.T) {
	const stale, unreadable = "error report-stale", "error output-unreadable"
	report := func(path string) error { return os.WriteFile(path, []byte(goodSuite), 0o600) }
	nothing := func(string) error { return nil }
	dated := func(offset time.Duration) func(string) error {
		return func(path string) error {
			require.NoError(t, report(path))
			return os.Chtimes(path, time.Time{}, time.Now().Add(offset))
		}
	}
	for name, c := range map[string]struct {
		before, during func(path string) error
		want           string
	}{
		"written":                 {nothing, report, "pass"},
		"written again, the same": {report, report, "pass"},
		"left":                    {report, nothing, stale},
		"left, dated ahead":       {dated(time.Hour), nothing, stale},
		"left, with a new mode":   {report, func(path string) error { return os.Chmod(path, 0o400) }, stale},
		"restored from a cache":   {nothing, dated(-time.Minute), stale},
		"left beside a new one":   {report, func(path string) error { return report(path + ".xml") }, stale},
		"removed":                 {report, os.Remove, "error output-missing"},
		"a folder":                {nothing, func(path string) error { return os.Mkdir(path, 0o700) }, "error output-missing"},
		"a FIFO":                  {nothing, func(path string) error { return syscall.Mkfifo(path, 0o600) }, unreadable},
		"a link to nothing":       {nothing, func(path string) error { return os.Symlink("gone", path) }, unreadable},
		"too large":               {report, func(path string) error { return os.Truncate(path, junitLimit+1) }, "error output-too-large"},
	} {
		root := t.TempDir()
		path := filepath.Join(root, "out/r.xml")
		require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
		require.NoError(t, c.before(path))
		reader := Before(t.Context(), junitSpec(), Setting{Root: root, Cwd: root})
		require.NoError(t, c.during(path))
		assert.Equal(t, c.want, brief(t, reader.Read(0, "")), name)
	}
}

func TestStalenessAllowsForTheClockTick(t *testing.T) {
	r := Reader{start: time.Unix(1001, 500_000_000)}
	for written, want := range map[time.Time]bool{
		r.start.Add(-9 * time.Millisecond): false, r.start.Add(-100 * time.Millisecond): true,
		time.Unix(1000, 0): false, time.Unix(998, 0): true,
	} {
		assert.Equal(t, want, r.isStale("r.xml", written), written)
	}
}

func TestEachGlobMustMatch(t *testing.T) {
	spec := junitSpec()
	spec.Reports = []string{"out/**/*.xml", "out/a.xml"}
	result := attempt(t, spec, 0, "", "out/a.xml", goodSuite, "out/deep/b.xml", goodSuite+"\n")
	assert.Equal(t, "pass", brief(t, result))
	assert.Equal(t, &outcome.Counts{Passed: 2}, result.Tests)
	assert.Equal(t, []outcome.Report{
		{Path: "out/a.xml", SHA256: digest.Bytes([]byte(goodSuite))},
		{Path: "out/deep/b.xml", SHA256: digest.Bytes([]byte(goodSuite + "\n"))},
	}, result.Reports)

	result = attempt(t, spec, 0, "", "out/deep/b.xml", goodSuite)
	assert.Equal(t, "error output-missing", brief(t, result))
	assert.Contains(t, result.Diagnostics[0], "no file matches out/a.xml")
	assert.Nil(t, result.Tests)
}
