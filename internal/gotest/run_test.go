package gotest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

// newRunner works under settings that would each change what plain go test says.
func newRunner(t *testing.T) *gotest.Runner {
	t.Helper()
	dir := fspath.Real("", t.TempDir())
	archive, err := txtar.ParseFile("testdata/module.txtar")
	require.NoError(t, err)
	require.NoError(t, txtar.Write(archive, dir))
	settings := filepath.Join(dir, "env")
	require.NoError(t, os.WriteFile(settings, []byte("GOFLAGS=-skip=Not -overlay=/missing.json\n"), 0o600))
	runner, err := gotest.NewRunner(t.Context(), filepath.Join(dir, "m"), "GOFLAGS=", "GOENV="+settings, "GOWORK="+filepath.Join(dir, "go.work"))
	require.NoError(t, err)
	t.Cleanup(runner.Close)
	return runner
}

func TestOnlyTheNamedTestsOwnSuccessIsAPass(t *testing.T) {
	binary, err := newRunner(t).Build(t.Context(), gotest.Build{Package: "."})
	require.NoError(t, err)
	for _, c := range []struct {
		test, main string
		status     gotest.Status
		reason     string
	}{
		{"TestPass", "", gotest.Passed, ""},
		{"TestSub/a+b", "", gotest.Passed, ""},
		{"TestPassNot", "", gotest.Failed, "TestPassNot failed"},
		{"TestSub", "", gotest.Failed, "TestSub failed"},
		{"TestPanic", "", gotest.Failed, "panic: wrong"},
		{"TestSkip", "", gotest.Skipped, "no database"},
		{"TestAllSkipped", "", gotest.Skipped, "every subtest was skipped"},
		{"TestNoSuch", "", gotest.Unfinished, "there is no test TestNoSuch"},
		{"TestSub/none", "", gotest.Unfinished, "there is no test TestSub/none"},
		{"TestExit", "", gotest.Unfinished, "ended in the middle"},
		{"TestQuotes", "", gotest.Unfinished, "ended in the middle"},
		{"TestFullDisk", "", gotest.Unfinished, "ran short of a resource"},
		{"TestFaults", "", gotest.Unfinished, "crashed: SIGSEGV"},
		{"TestNoTemp", "", gotest.Unfinished, "temporary folder is unusable"},
		{"TestPass", "skips", gotest.Unfinished, "ended before TestPass started"},
		{"TestPass", "objects", gotest.Unfinished, "did not end accordingly"},
		{"TestPassNot", "swallows", gotest.Unfinished, "did not end accordingly"},
	} {
		run := binary.Run(t.Context(), c.test, gotest.Options{Timeout: time.Minute, Env: []string{"MAIN=" + c.main}})
		assert.Equal(t, c.status, run.Status, "%+v: %s", c, run.Reason)
		assert.Contains(t, run.Reason, c.reason, c)
	}

	hang := binary.Run(t.Context(), "TestHang", gotest.Options{Timeout: 50 * time.Millisecond})
	assert.Equal(t, gotest.Unfinished, hang.Status)
	assert.Contains(t, hang.Reason, "timed out")

	capped := binary.Run(t.Context(), "TestFaults", gotest.Options{Timeout: time.Minute, Memory: 2 << 30})
	assert.Equal(t, gotest.Unfinished, capped.Status)
	assert.Contains(t, capped.Reason, "ran short of a resource, the 2048 MiB")

	noisy := binary.Run(t.Context(), "TestAttr", gotest.Options{Timeout: time.Minute})
	assert.Equal(t, []gotest.Attr{{Test: "TestAttr", Key: "long", Value: strings.Repeat("x", 10000)}}, noisy.Attrs)
	assert.Contains(t, noisy.Output, "bytes left out")
}

func TestBuildSaysWhyThereIsNoBinary(t *testing.T) {
	runner := newRunner(t)
	_, err := runner.Build(t.Context(), gotest.Build{Package: "./broken"})
	var failed *gotest.BuildError
	require.ErrorAs(t, err, &failed)
	assert.Contains(t, failed.Output, "undefinedName")
	_, err = runner.Build(t.Context(), gotest.Build{Package: "./empty"})
	assert.ErrorContains(t, err, "has no test files")
	_, err = runner.Build(t.Context(), gotest.Build{Package: "./gone"})
	assert.ErrorContains(t, err, "there is no package ./gone")
}

func TestLocalSourcesNamesFilesAndReplacedModules(t *testing.T) {
	sources, err := newRunner(t).LocalSources(t.Context(), gotest.Build{Package: "."})
	require.NoError(t, err)
	assert.Equal(t, []string{"../dep", "go.mod", "m_test.go"}, sources)
}

func TestAMissingTemporaryFolderStopsAllTests(t *testing.T) {
	root := t.TempDir()
	t.Setenv("TMPDIR", filepath.Join(root, "missing"))
	_, err := gotest.NewRunner(t.Context(), root)
	assert.ErrorContains(t, err, "check TMPDIR")
}
