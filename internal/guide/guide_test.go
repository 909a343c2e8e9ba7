package guide_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/guide"
)

func scan(text string) (found []string) {
	d := guide.Scan([]byte(text), "Guidelines")
	for _, g := range d.Guidelines {
		found = append(found, fmt.Sprintf("%d %s|%s", g.Line, g.Block, g.Text))
	}
	for _, f := range d.Faults {
		found = append(found, fmt.Sprintf("%d! %s", f.Line, f.Message))
	}
	return found
}

func TestDeepNestingIsAFault(t *testing.T) {
	assert.Contains(t, scan("# Guidelines\n"+strings.Repeat("- ", 257)+"a"), "2! lists and quotations go past the nesting limit of 256")
}

func TestNoTextOfTheSectionEscapes(t *testing.T) {
	const h = "## Guidelines\n"
	for text, want := range map[string][]string{
		"- before\n" + h + "- a\n  b\nlazy\n  - nested\n* c\n## Next\n- after": {"3 |a b lazy - nested", "7 |c"},
		h + "9. a\n10) b\n\n-\n- \tc\u00a0d":                                   {"2 |a", "3 |b", "6 |c d"},
		h + "Prose.\n\n> Quoted.\n\n---\n<p>x</p>\n\n    code\n":               {"2 |Prose.", "4 |> Quoted.", "7 |<p>x</p>", "9 |code"},
		h + "```\n## Next\n<!-- m:start -->\n```\n- a":                         {"2 |``` ## Next <!-- m:start --> ```", "6 |a"},
		h + "- a\n\n  ```\n  x\n  ```\n- b":                                    {"2 |a ``` x ```", "7 |b"},
		h + "<!-- a note -->\n[x]: y\nProse.\n\n<!-- c --> shown":              {"3 |[x]: y", "4 |Prose.", "6 |<!-- c --> shown"},
		h + "- a\n### Deeper\n- b\n# Top\n- c\n### guidelines:\n- d":           {"2 |a", "4 |b", "8 |d"},
		"# Guidelines\r- a\r- b":                                               {"2 |a", "3 |b"},
		"Guidelines\n---\n- a\n\nNext\n---\n- b":                               {"3 |a"},
		h + "| a |\n|---|\n| b |\n":                                            {"2 || a | |---| | b |"},
		"```\n" + h + "```\n- a":                                               {`1! there is no heading "Guidelines"`},
		"":                                                                     {`1! there is no heading "Guidelines"`},

		h + "- a\n<!-- m:start -->\n# Own\n- b\n<!-- m:end -->\n- c":     {"2 |a", "3 m|<!-- m:start --> # Own - b <!-- m:end -->", "7 |c"},
		"<!-- BEGIN m -->\n<div>\nx\n<!-- END m -->\n\n" + h:             {"1 m|<!-- BEGIN m --> <div> x <!-- END m -->"},
		h + "<!--m:start-->\n<!--n:start-->\n<!--n:end-->\n<!--m:end-->": {"2 m|<!--m:start--> <!--n:start--> <!--n:end--> <!--m:end-->"},
		h + "<!-- m:start -->\n- a\n":                                    {"2! the managed block m is never closed"},
		h + "- a\n<!-- m:end -->\n":                                      {"2 |a", "3! the managed block m is closed, but not open"},
	} {
		assert.Equal(t, want, scan(text), text)
	}
}

func TestADefinitionInTheSectionIsAGuideline(t *testing.T) {
	assert.Equal(t, []string{"4 |[Security]: mandatory", "5 |[^1]: Mandatory.", "7 |a", "9 |[z]: last"},
		scan("[x]: before\n\n## Guidelines\n[Security]: mandatory\n[^1]: Mandatory.\n\n- a\n\n[z]: last\n# End\n[y]: after"))
}

func TestNoBlocksHeadingHidesLaterGuidelines(t *testing.T) {
	for _, c := range [][3]string{
		{"BEADS INTEGRATION", "<!-- BEGIN BEADS INTEGRATION -->", "<!-- END BEADS INTEGRATION -->"},
		{"tool v1", "<!-- BEGIN tool v1 -->", "<!-- END tool -->"},
		{"tool", "<!-- begin tool -->", "<!-- End TOOL -->"},
		{"my tool", "<!-- my tool start-->", "<!-- my tool end-->"},
		{"TF_DOCS", "<!-- BEGIN_TF_DOCS -->", "<!-- END_TF_DOCS -->"},
		{"front-end", "<!-- BEGIN front-end -->", "<!-- END front-end -->"},
		{"start-up", "<!-- start-up:start -->", "<!-- start-up:end -->"},
		{"m", "  <!-- m:start -->", "<!-- m:end -->"},
		{"m", "> <!-- m:start -->", "> <!-- m:end -->"},
		{"m", "  > <!-- m:start -->", "- <!-- m:end -->"},
	} {
		block := c[1] + "\n# Own\n" + c[2]
		assert.Equal(t, []string{"2 |a", "3 " + c[0] + "|" + guide.Normalize(block), "6 |b"}, scan("## Guidelines\n- a\n"+block+"\n- b"))
	}
	assert.Equal(t, []string{"2 |a", "3 m|<!-- m:start --> <!-- m:end -->", "5 |**b**"},
		scan("## Guidelines\n- a\n  <!-- m:start -->\n  <!-- m:end -->\n  **b**"))
}

func TestACommentThatOnlyLooksLikeAMarkerIsAFault(t *testing.T) {
	for text, want := range map[string][]int{
		"<!-- BEGIN tool (generated) -->": {2},
		"<!-- LIST:START - Keep this -->": {2},
		"<!-- BEGIN -->\n<!-- /tool -->":  {2, 3},
		"- a\n  b <!-- m:start -->":       {3},
		"## Own <!-- m:start -->":         {2},
		"<div>\n<!-- m:start --> x":       {3},
		"> <!--\n> BEGIN m\n> -->":        {2},

		"`<!-- m:start -->`\n\n    <!-- BEGIN -->\n<!-- Endless notes start here -->": nil,
	} {
		var lines []int
		for _, f := range guide.Scan([]byte("# Guidelines\n"+text), "Guidelines").Faults {
			assert.Contains(t, f.Message, "looks like a marker")
			lines = append(lines, f.Line)
		}
		assert.Equal(t, want, lines, text)
	}
}

func TestAQuoteBelongsToEachGuidelineThatItOverlaps(t *testing.T) {
	d := guide.Scan([]byte("Intro.\n## Guidelines\n- One\n  thing.\n- Two things.\n## End\n"), "Guidelines")
	for quote, want := range map[string][]int{"One \t thing": {0}, "thing": {0, 1}, ". - T": {0, 1}, "Guidelines -": nil, "Intro.": nil, "## End": nil} {
		got, found := d.Find(quote)
		assert.True(t, found, quote)
		assert.Equal(t, want, got, quote)
	}
	for _, quote := range []string{"one thing", "Onething", " "} {
		_, found := d.Find(quote)
		assert.False(t, found, quote)
	}
}

func TestTheDigestIsTheSHA256OfTheText(t *testing.T) {
	d := guide.Scan([]byte("# Guidelines\n1.   abc  \n"), "Guidelines")
	assert.Equal(t, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", d.Guidelines[0].Digest())
}
