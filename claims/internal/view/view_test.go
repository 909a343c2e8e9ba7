package view_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

var tag = regexp.MustCompile(`<[^>]*>`)

// part returns the words of the header or section with that id.
func part(t *testing.T, page, id string) string {
	t.Helper()
	found := regexp.MustCompile(`(?s)<\w+ id="` + id + `".*?</(header|section)>`).FindString(page)
	require.NotEmpty(t, found, id)
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(found, " "))), " ")
}

func captured(page, pattern string) []string {
	var all []string
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		all = append(all, m[1])
	}
	return all
}

func TestTheVerdictSaysWhatIsNotEvidencedAndWhy(t *testing.T) {
	for _, c := range []struct {
		change        func(*world)
		verdict, says string
	}{
		{func(*world) {}, "pass", "no result failed. 2 of 2 claims evidenced."},
		{func(w *world) { w.fail("test:./tank:TestFill") }, "fail", "Not evidenced failing fills test:./tank:TestFill failed"},
		{func(w *world) { w.config.Claims[1].Status, w.config.Claims[1].Reason = config.StatusPlanned, "Later." }, "pass", "Not evidenced planned fills Later."},
		{func(w *world) { w.run.Results = w.run.Results[:3] }, "inconclusive", "incomplete fills test:./tank:TestFill is missing"},
		{func(w *world) { w.now.Tree = "other" }, "stale", "0 of 2 claims evidenced. These results are stale"},
		{func(w *world) { w.now.Tree = "other"; w.diverge() }, "fail", "These results are stale"},
		{func(w *world) { w.run.Edited = []string{"a.go"} }, "stale", "Written during the run: a.go"},
		{func(w *world) { w.run.State = result.Running }, "inconclusive", "The run did not finish"},
		{func(w *world) { w.run.Selection.Claims = []string{"fills"} }, "pass", "partial run, narrowed to fills"},
		{func(w *world) {
			w.findings = []claims.Finding{{Outcome: result.Fail, File: "GUIDE.md", Line: 7, Message: "no rule"}}
		}, "fail", "Faults of the register fail GUIDE.md:7 no rule"},
		{func(w *world) { w.withClaims(10).now.Tree = "other" }, "stale", "and 4 more"},
	} {
		w := newWorld(t)
		c.change(w)
		page := w.html()
		assert.Equal(t, []string{c.verdict}, captured(page, `<h1>(.*)</h1>`), c.says)
		assert.Contains(t, part(t, page, "verdict"), c.says)
	}
}

func TestAStalePageShowsNothingAsGood(t *testing.T) {
	w := newWorld(t)
	w.against = &result.Run{}
	require.Contains(t, w.html(), `class="badge good"`)
	require.NotContains(t, w.html(), "(stale)")
	w.now.Tree = "other"
	assert.NotContains(t, w.html(), `good"`)
	assert.Contains(t, w.html(), " passed (stale)</small>")
	assert.NotContains(t, w.html(), " passed</small>")
}

func TestTroubleComesFirst(t *testing.T) {
	w := newWorld(t)
	w.fail("test:./tank:TestFill")
	w.run.Results = w.run.Results[1:]
	page := w.html()
	assert.Equal(t, []string{"trouble", "claims", "models", "mutants", "results"}, captured(page, `<section id="(\w+)"`))
	assert.Equal(t, []string{"fills", "drains"}, captured(page, ` id="claim-(\w+)"`))
	assert.Regexp(t, `2 of 4 results did not pass fail test:./tank:TestFill it broke .* missing replay:tank`, part(t, page, "trouble"))
}

func TestEveryResultOfEveryKindIsThereOnceAndEveryLinkLeadsSomewhere(t *testing.T) {
	w := newWorld(t).withMarkup()
	for _, kind := range append(result.Kinds(), "novel") {
		w.add(result.ID(kind, "a/b"))
		w.add(result.ID(kind, "a_2fb")).Outcome = result.Inconclusive
	}
	w.config.Claims[0].Evidence = append(w.config.Claims[0].Evidence, "test:./tank:Unplanned")
	page := w.html()
	assert.Len(t, captured(page, ` id="(result-[^"]*)"`), len(w.run.Planned))
	ids := map[string]int{}
	for _, id := range captured(page, ` id="([^"]*)"`) {
		ids[id]++
	}
	links := captured(page, ` href="([^"]*)"`)
	require.Contains(t, links, "#result-test_3a_2e_2ftank_3aTestDrain")
	for _, link := range links {
		assert.Equal(t, 1, ids[strings.TrimPrefix(link, "#")], link)
	}
}

func TestAResultShowsWhatIsStoredOfIt(t *testing.T) {
	w := newWorld(t)
	r := w.result("test:./tank:TestFill")
	r.Bounds, r.Outside = map[string]int{"samples": 12000}, []string{"a.go", "b.go"}
	r.Properties = []result.Property{{Test: "TestFill", Oracle: "abacus", Cases: 200}}
	r.Detail = "first" + strings.Repeat("x", 1<<20) + "last"
	results := part(t, w.html(), "results")
	for _, want := range []string{"bounds samples 12,000", "outside a.go, b.go", "cases 200", "oracle abacus", "firstx", "[cut: ", "xlast"} {
		assert.Contains(t, results, want)
	}
	assert.Less(t, len(results), 1<<17)
}

func TestAModelsActionsAreDrawnToScale(t *testing.T) {
	page := newWorld(t).html()
	assert.Contains(t, part(t, page, "models"), "replayed 12 of 12 transitions, in 3 paths and 5,001 steps How often each action was replayed fill 4,000 drain 1,000 leak 1")
	assert.Equal(t, []string{"100.0", "25.0", "1.0"}, captured(page, `<rect width="(.*?)%"`))
}

func TestMutantsAreDiffs(t *testing.T) {
	w := newWorld(t)
	w.add("generated:./tank").Mutants = []result.Mutant{{ID: "m1", Line: 7, Status: "survived", Diff: "@@ -7,1 +7,1 @@\n-a < b\n+a <= b\n"}, {ID: "m2"}}
	page := w.html()
	assert.Equal(t, []string{"tank.go:11: Takes too much.", "survived, line 7: m1"}, captured(page, `"where">(.*?)<`))
	assert.Equal(t, []string{"- level &gt; limit", "- a <mark>&lt;</mark> b"}, captured(page, `<del>(.*?)</del>`))
	assert.Equal(t, []string{"&#43; level &gt; limit<mark>&#43;1</mark>", "&#43; a <mark>&lt;=</mark> b"}, captured(page, `<ins>(.*?)</ins>`))
	assert.Contains(t, part(t, page, "mutants"), "Output --- FAIL: TestConforms Killed by pass replay:tank")
}

func TestADivergenceEndsWhereTheCodeDiffers(t *testing.T) {
	trouble := part(t, newWorld(t).diverge().html(), "trouble")
	assert.Contains(t, trouble, `Step 2: fill The code's state is not the model's. Field Model Code tank.level 3 4 The model's state tank.label "main" tank.level 1 → 3`)
	assert.NotContains(t, trouble, "Step 3")
}

func TestADefectsCounterexampleGoesOnPastItsDeparture(t *testing.T) {
	w := newWorld(t)
	r := w.add("defect:tank/stepUnguarded")
	r.Trace, r.Fault = w.trace("main", 0, 2, 4), &result.Fault{Step: 1}
	assert.Regexp(t, `Step 1: fill The model's own step does not allow this one\. .* Step 2: .* 2 → 4`, part(t, w.html(), "models"))

	r.Trace = w.trace("main", make([]int64, 250)...)
	assert.Contains(t, part(t, w.html(), "models"), "The first 50 states are left out")
}

func TestAFailureOutlivesItsTrace(t *testing.T) {
	w := newWorld(t).diverge()
	r := w.result("replay:tank")
	r.Fault.Step = 4
	assert.Contains(t, part(t, w.html(), "trouble"), "cannot be shown: it lacks the step")
	require.NoError(t, os.WriteFile(filepath.Join(w.folder, r.Trace), []byte("{"), 0o600))
	assert.Regexp(t, "it broke .* cannot be shown: .*malformed", part(t, w.html(), "trouble"))
	r.Trace = "gone.itf.json"
	assert.Contains(t, part(t, w.html(), "trouble"), "it broke The trace gone.itf.json cannot be shown: the file is gone")
}

func TestChangesSinceAnotherRun(t *testing.T) {
	w, old := newWorld(t), newWorld(t)
	old.run.Input.Tree = "older"
	for i := range old.run.Results {
		old.run.Results[i].Tree = "older"
	}
	old.result("mutant:overflow").Bounds = map[string]int{"seconds": 9}
	w.against = &old.run
	assert.Contains(t, part(t, w.html(), "changes"), "No claim changed its status. Results No result changed")

	old.run.Seed = "7"
	old.fail("test:./tank:TestDrain")
	old.add("corpus:dropped")
	w.fail("test:./tank:TestFill")
	w.add("corpus:new")
	w.result("replay:tank").Counts["paths"] = 2
	assert.Contains(t, part(t, w.html(), "changes"), "That run had the seed 7. "+
		"Claims evidenced → failing fills test:./tank:TestFill failed failing → evidenced drains "+
		"Results pass → fail test:./tank:TestFill it broke pass → absent corpus:dropped absent → pass corpus:new "+
		"pass replay:tank paths 3 → 2 fail → pass test:./tank:TestDrain")
}

func TestUsersTextStaysText(t *testing.T) {
	w := newWorld(t).withMarkup()
	w.config.Claims[0].Statement = "safe\u202eefas"
	page := w.html()
	for element, count := range map[string]int{"<img": 0, "<i>": 0, "<script": 1, "</script": 1, "</style": 1, "</title": 1, "\u202e": 0, `style="`: 0} {
		assert.Equal(t, count, strings.Count(page, element), element)
	}
	assert.Contains(t, part(t, page, "claims"), markup)
	assert.Contains(t, html.UnescapeString(page), `content="default-src 'none'; `)
	assert.NotRegexp(t, `unsafe-|https?:|url\(|@import`, page)
}

func BenchmarkRender(b *testing.B) {
	for _, total := range []int{250, 2500} {
		b.Run(fmt.Sprint(total, " claims"), func(b *testing.B) {
			w := newWorld(b).withClaims(total)
			for b.Loop() {
				b.ReportMetric(float64(len(w.html())), "page-bytes")
			}
		})
	}
}
