package spec_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gittest"
)

const cart = `# Feature: unchecked
> Requires: money, tax,, money
> Description: Totals,
> with coupons
> Scope: cart/, :(glob,icase)**/*.SQL , :!cart/gen
> Global: TRUE
## Rules
- RULE-1: An empty cart totals zero
- RULE-10: Coupons (all of them) stack (DEFERRED)
- RULE-3: Totals round up (assumed — ask (finance))
- RULE-4: Totals are whole (Confirmed)
- RULE-5: A hyphen is no dash (assumed - no)
  - RULE-6: indented
- a remark
### Still rules
- RULE-7: A (deferred) order is kept
> Requires: late
## Proof
- PROOF-1 (RULE-1): Total a new cart
- PROOF-2 (RULE-3, RULE-4): Mail a@b.c @e2e
- PROOF-3 (RULE-5): Look @manual(a@b.c, 2026-03-31, a1b2c3d)
- PROOF-4 (RULE-9): Look @manual(yesterday)
## rules
- RULE-8: under another heading
`

func TestParseReadsTheFormat(t *testing.T) {
	s, err := spec.Parse("specs/shop/cart.md", cart)
	require.NoError(t, err)
	assert.Equal(t, "cart", s.Name)
	assert.False(t, s.Anchor || s.Global)
	assert.Equal(t, []string{"money", "tax"}, s.Requires)
	assert.Equal(t, []string{"cart/", ":(glob,icase)**/*.SQL", ":!cart/gen"}, s.Scope)
	assert.Equal(t, []spec.Rule{
		{ID: "RULE-1", Text: "An empty cart totals zero", Line: 8},
		{ID: "RULE-10", Text: "Coupons (all of them) stack", Line: 9, Deferred: true},
		{ID: "RULE-3", Text: "Totals round up", Line: 10, Assumed: true},
		{ID: "RULE-4", Text: "Totals are whole", Line: 11},
		{ID: "RULE-5", Text: "A hyphen is no dash (assumed - no)", Line: 12},
		{ID: "RULE-7", Text: "A (deferred) order is kept", Line: 16},
	}, s.Rules)
	assert.Equal(t, []spec.Proof{
		{ID: "PROOF-1", Text: "Total a new cart", Tier: "unit", Rules: []string{"RULE-1"}, Line: 19},
		{ID: "PROOF-2", Text: "Mail a@b.c", Tier: "e2e", Rules: []string{"RULE-3", "RULE-4"}, Line: 20},
		{ID: "PROOF-3", Text: "Look", Tier: "manual", Rules: []string{"RULE-5"}, Line: 21, Stamp: &spec.Stamp{Email: "a@b.c", Date: "2026-03-31", Commit: "a1b2c3d"}},
		{ID: "PROOF-4", Text: "Look", Tier: "manual", Rules: []string{"RULE-9"}, Line: 22},
	}, s.Proofs)
	var warned []int
	for _, w := range s.Warnings {
		warned = append(warned, w.Line)
	}
	assert.Equal(t, []int{6, 10, 13, 14, 17, 22, 24, 22}, warned)
}

func TestNoRuleIsLostToItsSpacing(t *testing.T) {
	s, err := spec.Parse("specs/a.md", strings.ReplaceAll("> Requires: b\n## Rules\n- RULE-1: a (deferred) \n", " ", "\u00a0"))
	require.NoError(t, err)
	assert.Equal(t, []string{"b"}, s.Requires)
	assert.Equal(t, []spec.Rule{{ID: "RULE-1", Text: "a", Line: 3, Deferred: true}}, s.Rules)
	_, err = spec.Parse("specs/a.md", "## Rules\n- RULE-1: a\r- RULE-2: b\n")
	assert.ErrorContains(t, err, "specs/a.md:2: a line ends in CR alone")
}

func TestAWrappedRuleKeepsAllItsWords(t *testing.T) {
	s, err := spec.Parse("specs/a.md", "## Rules\n- RULE-1: a\n  b\nc (deferred)\n\nprose\n- RULE-2: d (deferred)\n  e\n<!-- f -->\n- RULE-3: g\n## Proof\n")
	require.NoError(t, err)
	assert.Equal(t, []spec.Rule{
		{ID: "RULE-1", Text: "a b c (deferred)", Line: 2},
		{ID: "RULE-2", Text: "d e", Line: 7, Deferred: true},
		{ID: "RULE-3", Text: "g", Line: 10},
	}, s.Rules)
}

func TestOnlyTheLastTagCounts(t *testing.T) {
	s, err := spec.Parse("specs/a.md", "## Rules\n- RULE-1: a (assumed — why) (deferred)\n")
	require.NoError(t, err)
	assert.Equal(t, []spec.Rule{{ID: "RULE-1", Text: "a (assumed — why)", Line: 2, Deferred: true}}, s.Rules)
}

func TestAnAnchorIsKnownByItsFolderOrTitle(t *testing.T) {
	for file, title := range map[string]string{"specs/_anchors/deep/a.md": "# Feature: a", "specs/a.md": "# Anchor: a"} {
		s, err := spec.Parse(file, title+"\n> Global: True\n")
		require.NoError(t, err)
		assert.True(t, s.Anchor && s.Global, file)
	}
}

const oneRule = "# Feature: x\n## Rules\n- RULE-1: It works\n"

func TestLoadNamesEveryFault(t *testing.T) {
	dir := gittest.At(t, t.TempDir())
	dir.Write("specs/a/cart.md", oneRule)
	dir.Write("specs/b/cart.md", oneRule)
	dir.Write("specs/latin.md", "caf\xe9")
	dir.Write("specs/order.md", oneRule+"> Requires: carts\n")
	dir.Write("specs/twice.md", oneRule+"- RULE-1: It fails\n")
	_, err := spec.Load(dir.Dir)
	require.ErrorAs(t, err, new(*config.Error))
	assert.Equal(t, []string{
		"specs/latin.md: line 1 is in another encoding, such as Windows-1252; save it as UTF-8",
		"specs/twice.md:4: RULE-1 is repeated from line 3; give each rule its own number",
		`specs/b/cart.md:1: the name "cart" is taken by specs/a/cart.md; rename one of the two`,
		`specs/order.md:4: Requires names "carts", which is no spec; the nearest is "cart"`,
	}, strings.Split(err.Error(), "\n"))
}

func TestLoadFollowsLinksAndSkipsWhatIsHidden(t *testing.T) {
	dir := gittest.At(t, t.TempDir())
	for _, name := range []string{"specs/a.md", "specs/.b.md", "specs/.old/c.md", "shared/d.md", "specs/a.proofs-unit.json", "specs/a.receipt.json"} {
		dir.Write(name, oneRule)
	}
	dir.Symlink("specs/linked", "../shared")
	dir.Symlink("specs/loop", ".")
	tree, err := spec.Load(dir.Dir)
	require.NoError(t, err)
	require.Len(t, tree.Specs, 2)
	assert.Equal(t, "specs/linked/d.md", tree.Named("d").Path)
	assert.Equal(t, []string{"specs/a.proofs-unit.json"}, tree.ProofFiles)
}

func TestFindRootPassesOverFoldersThatAreOnlyNamedSpecs(t *testing.T) {
	dir := gittest.At(t, t.TempDir())
	for _, name := range []string{"specs/a.md", "specs/specs/b.md", "lib/specs/testdata/specs/c.md", "service/specs/d.md"} {
		dir.Write(name, oneRule)
	}
	for _, name := range []string{".git/HEAD", "lib/specs/README.md", "service/src/main.go", "clone/.git/HEAD", "clone/src/main.go"} {
		dir.Write(name, "# Notes\n## Rules\nBe kind.\n")
	}
	for from, root := range map[string]string{
		".": ".", "lib": ".", "lib/specs": ".", "specs": ".", "specs/specs": ".",
		"service/src": "service", "lib/specs/testdata": "lib/specs/testdata", "clone/src": "clone",
	} {
		assert.Equal(t, dir.Path(root), spec.FindRoot(dir.Path(from)), from)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(cart)
	f.Add("## Rules\n- RULE-0:0\n0")
	f.Add("## Rules\n- RULE-0:0(Assumed—)\n0")
	f.Fuzz(func(t *testing.T, text string) {
		s, _ := spec.Parse("specs/a.md", text)
		lines, seen := strings.Split(text, "\n"), map[string]bool{}
		for _, rule := range s.Rules {
			require.False(t, seen[rule.ID])
			require.Contains(t, lines[rule.Line-1], rule.ID+":")
			// A rule may be wrapped, and loses its tag.
			rest := strings.Join(lines[rule.Line-1:], "\n")
			for word := range strings.FieldsSeq(rule.Text) {
				var found bool
				_, rest, found = strings.Cut(rest, word)
				require.True(t, found, word)
			}
			seen[rule.ID] = true
		}
		for _, proof := range s.Proofs {
			require.Contains(t, spec.WithoutStamp(lines[proof.Line-1]), proof.ID)
		}
	})
}
