package publish_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/publish"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// assessed has one claim for each outcome, whose every text is the given one.
func assessed(text string, outcomes ...result.Outcome) (*config.Config, claims.Assessment) {
	c, input := &config.Config{}, result.Input{Tree: "T", Config: "C"}
	run := result.Run{State: result.Finished, Profile: config.ProfileCI, Seed: "1", Input: input}
	for i, outcome := range outcomes {
		r := result.New(result.KindTest, fmt.Sprintf(".:Test%d", i)).With(outcome, text)
		r.Tree, r.Detail, r.Reproduce = "T", text, text
		run.Planned, run.Results = append(run.Planned, r.ID), append(run.Results, r)
		c.Claims = append(c.Claims, config.Claim{
			ID: fmt.Sprint("c", i), Statement: text, Area: text, Layer: config.LayerExample, Evidence: []string{r.ID},
			NotVerified: []string{text}, Sources: []config.Source{{File: "f", Quote: text}},
		})
	}
	return c, claims.Assess(c, run, input)
}

func written(t *testing.T, c *config.Config, a claims.Assessment) func(name string) []byte {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, publish.Write(dir, c, a))
	return func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return data
	}
}

type junit struct {
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Cases    []struct {
		Name    string `xml:"name,attr"`
		Trouble []struct {
			XMLName xml.Name
			Message string `xml:"message,attr"`
		} `xml:",any"`
	} `xml:"testsuite>testcase"`
}

func TestJUnitIsGreenOnlyForAPass(t *testing.T) {
	c, a := assessed("why", result.Pass, result.Fail, result.Inconclusive, result.Skipped)
	var got junit
	require.NoError(t, xml.Unmarshal(written(t, c, a)(outdir.JUnitName), &got))
	troubles := map[string]string{}
	for _, test := range got.Cases {
		for _, trouble := range test.Trouble {
			troubles[test.Name] += trouble.XMLName.Local
		}
	}
	assert.Equal(t, map[string]string{
		"outcome": "failure", "test:.:Test1": "failure", "test:.:Test2": "error", "test:.:Test3": "skipped",
		"c1": "failure", "c2": "error", "c3": "error",
	}, troubles)
	assert.Equal(t, [2]int{3, 3}, [2]int{got.Failures, got.Errors})

	c, a = assessed("why")
	require.NoError(t, xml.Unmarshal(written(t, c, a)(outdir.JUnitName), &got))
	assert.Equal(t, [2]int{0, 1}, [2]int{got.Failures, got.Errors}, "nothing ran")
}

func TestJUnitSaysThatARunWasPartial(t *testing.T) {
	c, full := assessed("why", result.Pass)
	assert.NotContains(t, string(written(t, c, full)(outdir.JUnitName)), "partial")
	shard, narrowed, cut := full, full, full
	shard.Shard, narrowed.Selection.Claims, cut.Gap = &result.Shard{}, []string{"c0"}, "interrupted"
	for _, a := range []claims.Assessment{shard, narrowed, cut} {
		assert.Contains(t, string(written(t, c, a)(outdir.JUnitName)), `<skipped message="this is a partial run`)
	}
}

func TestThePageSaysAllThatAProofNeeds(t *testing.T) {
	c, a := assessed("why", result.Pass)
	c.Claims[0].Layer = config.LayerProof
	assert.Regexp(t, "Layer: proof; a theorem .* a differential test must run cases against a named oracle", string(written(t, c, a)(outdir.PageName)))
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "\"]]><script>&\x1b\n# x"
	c, a := assessed(text, result.Fail)
	a.Results[0].Reproduce = ""
	read := written(t, c, a.With([]claims.Finding{{File: text, Message: text}}))

	var cases junit
	require.NoError(t, xml.Unmarshal(read(outdir.JUnitName), &cases))
	assert.Equal(t, `"]]><script>&\x1b\n# x`, cases.Cases[2].Trouble[0].Message)
	var register struct {
		Claims []struct {
			Statement string `json:"statement"`
		} `json:"claims"`
	}
	require.NoError(t, json.Unmarshal(read(outdir.ClaimsName), &register))
	assert.Equal(t, text, register.Claims[0].Statement)
	for _, name := range []string{outdir.PageName, outdir.SummaryName} {
		assert.Contains(t, string(read(name)), `\<script\>`)
		assert.NotRegexp(t, "<script>|\x1b|\n# x", string(read(name)))
	}
}

func TestASummaryFitsGitHubsLimit(t *testing.T) {
	text := strings.Repeat("\u202e", 2000)
	_, a := assessed(text, make([]result.Outcome, 200)...)
	summary := publish.Summary(a)
	assert.Less(t, len(summary), 1<<20)
	assert.Contains(t, summary, "- And 150 more.")
}

func TestARunThatBeginsTakesAwayTheLastOnesReports(t *testing.T) {
	out, err := outdir.Resolve(t.TempDir(), t.TempDir())
	require.NoError(t, err)
	c, a := assessed("why", result.Pass)
	require.NoError(t, publish.Write(out.Path, c, a))
	require.NoError(t, out.Begin(a.Run))
	left, err := os.ReadDir(out.Path)
	require.NoError(t, err)
	require.Len(t, left, 1)
	assert.Equal(t, "partial.json", left[0].Name())
}
