package record_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/internal/gittest"
)

// No test here is parallel, because a recorder reaps every child of its process.
func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func request(t *testing.T, script string) (record.Request, *gittest.Repo) {
	repo := gittest.New(t)
	repo.Write("a.txt", "one\n")
	return record.Request{
		Check:  decide.Check{Label: "unit", Cwd: repo.Dir, Argv: []string{"sh", "-c", script}, Mode: receipt.Committed, Identity: repo.Commit()},
		OutDir: filepath.Join(t.TempDir(), "unit"), Timeout: time.Minute,
	}, repo
}

// recorded also holds the receipt on disk to the parser and to the published schema.
func recorded(ctx context.Context, t *testing.T, req record.Request) (*receipt.Receipt, string) {
	t.Helper()
	result, err := record.Run(ctx, req)
	require.NoError(t, err)
	data, err := os.ReadFile(filepath.Join(req.OutDir, receipt.File))
	require.NoError(t, err)
	require.NoError(t, gatetest.Schema(t, "receipt.v1.json")(data))
	r, codes := receipt.Decode(data)
	require.Empty(t, codes)
	return r, strings.Join(result.Explanations, "\n")
}

func TestRealReceiptsFitThePublishedSchema(t *testing.T) {
	asItIs := func(*record.Request) {}
	sourceOnly := func(req *record.Request) { req.Check.Mode, req.Check.Identity = receipt.SourceOnly, "archive" }
	for _, c := range []struct {
		script string
		change func(*record.Request)
		want   []reason.Code
	}{
		{"echo out", asItIs, []reason.Code{}},
		{"echo out", sourceOnly, []reason.Code{}},
		{"touch a.txt", func(req *record.Request) { req.Check.AllowRewrite, req.Check.AllowDaemons = []string{"*"}, true }, []reason.Code{}},
		{"touch a.txt; exit 255", asItIs, []reason.Code{"child-nonzero-exit", "input-touched"}},
		{"echo > b.txt", sourceOnly, []reason.Code{"source-input-changed"}},
		{"rm -rf .git", asItIs, []reason.Code{"input-state-unavailable"}},
		{"sleep 30", func(req *record.Request) { req.Timeout = time.Millisecond }, []reason.Code{"timed-out", "child-signalled"}},
		{"", func(req *record.Request) { req.Check.Identity = "main" }, []reason.Code{"expected-sha-not-full-hex"}},
		{"", func(req *record.Request) { req.Check.Cwd = t.TempDir() }, []reason.Code{"not-a-git-checkout"}},
		{"", func(req *record.Request) { req.Check.Argv = []string{"./none"} }, []reason.Code{"executable-not-found"}},
	} {
		req, _ := request(t, c.script)
		c.change(&req)
		r, _ := recorded(t.Context(), t, req)
		assert.Equal(t, c.want, r.Gate.Reasons, c.script)
	}
}

func TestContextThatEndedBeforeTheLaunch(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for _, ctx := range []context.Context{cancelled, expired} {
		req, repo := request(t, "echo > ran")
		r, _ := recorded(ctx, t, req)
		assert.Equal(t, receipt.Gate{Outcome: receipt.Fail, Reasons: []reason.Code{"interrupted"}}, r.Gate)
		assert.NoFileExists(t, repo.Path("ran"))
	}
}

func TestArgumentThatIsNotUTF8(t *testing.T) {
	req, _ := request(t, "echo \xff")
	_, err := record.Run(t.Context(), req)
	require.ErrorContains(t, err, "invalid-arguments")
	assert.NoDirExists(t, req.OutDir)
}

func TestOutputIsEchoedAndLogged(t *testing.T) {
	req, _ := request(t, "echo out; echo error >&2")
	var stdout, stderr strings.Builder
	req.Stdout, req.Stderr = &stdout, &stderr
	r, _ := recorded(t.Context(), t, req)
	assert.Equal(t, []string{"out\n", "error\n"}, []string{stdout.String(), stderr.String()})
	assert.Equal(t, []int64{4, 6}, []int64{r.Logs.Stdout.Bytes, r.Logs.Stderr.Bytes})
}

func TestSuggestedGlobsAllowTheTouchedFiles(t *testing.T) {
	req, repo := request(t, "touch ./*")
	repo.Write("[id] {x}.go", "")
	repo.Write("two\nlines", "")
	req.Check.Identity = repo.Commit()
	_, explanation := recorded(t.Context(), t, req)
	assert.Contains(t, explanation, `two\nlines; if that is meant, pass --allow-rewrite '\[id\] \{x\}.go' --allow-rewrite a.txt --allow-rewrite 'two?lines'`)

	req.Check.AllowRewrite, req.OutDir = []string{`\[id\] \{x\}.go`, "a.txt", "two?lines"}, req.OutDir+"2"
	r, _ := recorded(t.Context(), t, req)
	assert.Equal(t, receipt.Pass, r.Gate.Outcome)
}

func TestManyTouchedFilesKeepTheReceiptSmall(t *testing.T) {
	req, repo := request(t, "touch ./*")
	for i := range 149 {
		repo.Write(strings.Repeat("b", i+1), "")
	}
	req.Check.Identity = repo.Commit()
	r, explanation := recorded(t.Context(), t, req)
	assert.Len(t, r.Input.Touched, 100)
	assert.Contains(t, explanation, "and 140 more; if that is meant, pass --allow-rewrite GLOB")
}
