package register_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/register"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/result"
)

const (
	guide = "AGENTS.md"
	yaml  = config.FileName
	page  = "page.md"
)

// sound is a project without findings.
func sound(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{
		guide:          "# Guidelines\n- Never lose a café’s\n  order.\n- Be brief.\n<!-- m:start -->\n- Synced.\n<!-- m:end -->\n",
		"kb/AGENTS.md": "", "plan.md": "Ship it.", "a/a.go": "package a", "a/a_test.go": "package a\nfunc TestA() {}",
		yaml: fmt.Sprintf(`guides:
  pattern: ["**/AGENTS.md"]
  scan: [AGENTS.md]
  exclude: [{path: kb/, reason: R}]
  requireSources: true
rules:
  - {id: keep, guide: AGENTS.md, starts: Never lose, digest: %s, claims: [kept]}
  - {id: brief, guide: AGENTS.md, starts: Be, digest: %s, exempt: R}
  - {id: m, guide: AGENTS.md, block: m, digest: %s, exempt: R}
assumptions: [{id: host, statement: S}]
claims:
  - {id: kept, statement: S, layer: example, evidence: ["test:./a:TestA/sub", "mutant:x"], assumptions: [host], notVerified: [N],
     sources: [{file: AGENTS.md, quote: café’s order}],
     paths: [a/, a/a_test.go]}
  - {id: later, statement: S, layer: example, status: planned, reason: R, phase: 2, evidence: ["test:./b:TestB"], paths: [b], notVerified: [N],
     sources: [{file: plan.md, quote: Ship}]}
mutants: [{id: x, defect: D, file: a/a.go, search: a, replace: b, killedBy: "./a:TestA"}]
assurance: {page: page.md}
`, sum("Never lose a café’s order."), sum("Be brief."), sum("<!-- m:start --> - Synced. <!-- m:end -->")),
	}
	c := load(t, files)
	_, err := register.WritePage(c)
	require.NoError(t, err)
	text, err := os.ReadFile(filepath.Join(c.Root, page))
	require.NoError(t, err)
	files[page] = string(text)
	return files
}

func sum(text string) string { return digest.Bytes([]byte(text)) }

func load(t *testing.T, files map[string]string) *config.Config {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	c, err := config.Load(root)
	require.NoError(t, err)
	return c
}

func audit(c *config.Config, files map[string]string) []claims.Finding {
	found, _ := claims.Audit(c, register.Gather(c, slices.Sorted(maps.Keys(files))))
	return found
}

func TestEachFaultIsFoundAtItsLine(t *testing.T) {
	const gone = "remove the file"
	base := sound(t)
	for _, test := range []struct{ file, old, new, want string }{
		{guide, "- Never lose a café’s\n  order.\n- Be brief.", "\n1. Be   brief.\n2. Never lose a café’s order.", ""},
		{guide, "- Be", "- Be brief. Or not.\n- Be", "guideline-new AGENTS.md:4"},
		{guide, "end -->\n", "end -->\nAlso this.", "guideline-new AGENTS.md:8"},
		{guide, "# G", "<!-- n:start -->\n<!-- n:end -->\n# G", "guideline-new AGENTS.md:1"},
		{guide, "order.", "order, mostly.", "guideline-changed AGENTS.md:2"},
		{guide, "Synced", "Edited", "guideline-changed AGENTS.md:5"},
		{guide, "- Be brief.\n", "", "guideline-removed surety.yaml:8"},
		{guide, "<!-- m:start -->\n- Synced.\n<!-- m:end -->\n", "", "guideline-removed surety.yaml:9"},
		{guide, "- Be brief.", "- Be brief.\n- Be brief.", "guideline-new AGENTS.md:4, guideline-new AGENTS.md:5, rule-ambiguous surety.yaml:8"},
		{yaml, "starts: Be,", "starts: Never,", "guideline-new AGENTS.md:4, rule-ambiguous surety.yaml:8"},
		{guide, "Guidelines", "Advice", "guide-unreadable AGENTS.md:1"},
		{guide, "<!-- m:end -->", "", "guide-unreadable AGENTS.md:5"},
		{guide, "café", "caf\xe9", "guide-unreadable surety.yaml:3, quote-missing surety.yaml:13"},
		{guide, "", gone, "guide-unreadable surety.yaml:3, quote-missing surety.yaml:13"},
		{"web/AGENTS.md", "", "", "guide-unlisted web/AGENTS.md:1"},
		{"kb/AGENTS.md", "", gone, "exclusion-wrong surety.yaml:4"},
		{yaml, "path: kb/", `path: "**"`, "exclusion-wrong surety.yaml:4"},
		{yaml, "quote: café’s order", "quote: no such words", "rule-claims surety.yaml:7, quote-missing surety.yaml:13"},
		{yaml, "file: plan.md, quote: Ship", "file: AGENTS.md, quote: order", "rule-claims surety.yaml:7"},
		{yaml, "file: plan.md, quote: Ship", "file: AGENTS.md, quote: Synced", "rule-claims surety.yaml:9"},
		{yaml, "claims: [kept]", "claims: [kept, later]", "rule-claims surety.yaml:7"},
		{yaml, "sources: [{file: plan.md, quote: Ship}]", "area: x", "quote-missing surety.yaml:15"},
		{"plan.md", "Ship", "Sink", "quote-missing surety.yaml:16"},
		{yaml, "paths: [a/,", "paths: [a/a,", "path-missing surety.yaml:14"},
		{"a/a_test.go", "func TestA", "// func TestA", "evidence-unknown surety.yaml:12"},
		{"a/a.go", "", gone, "evidence-unknown surety.yaml:12"},
		{yaml, " assumptions: [host],", "", "assumption-unused surety.yaml:10"},
		{yaml, " phase: 2,", "", "phase-missing surety.yaml:15"},
		{page, "# Assurance", "# Assured", "page-stale page.md:3"},
		{page, "", gone, "page-stale surety.yaml:18"},
	} {
		files := maps.Clone(base)
		require.Contains(t, files[test.file], test.old)
		if files[test.file] = strings.Replace(files[test.file], test.old, test.new, 1); test.new == gone {
			delete(files, test.file)
		}
		c := load(t, files)
		if test.file == yaml {
			_, err := register.WritePage(c)
			require.NoError(t, err)
		}
		var got []string
		found := audit(c, files)
		for _, f := range found {
			got = append(got, fmt.Sprintf("%s %s:%d", f.Code, f.File, f.Line))
		}
		assert.Equal(t, test.want, strings.Join(got, ", "), "%+v: %v", test, found)

		want := result.Fail
		if test.want == "" {
			want = result.Pass
		} else if strings.HasPrefix(test.want, "evidence-unknown") {
			want = result.Inconclusive
		}
		assert.Equal(t, want, claims.Assessment{Outcome: result.Pass}.With(found).Outcome, "%+v", test)
	}
}

func TestAChangedClaimMakesThePageStale(t *testing.T) {
	files := sound(t)
	files[yaml] = strings.Replace(files[yaml], "notVerified: [N]", "notVerified: [M]", 1)
	found := audit(load(t, files), files)
	require.Len(t, found, 1)
	assert.Equal(t, "page-stale", found[0].Code)
}

// savings are the ways in which editors save a text.
func savings(t *testing.T, text string) map[string]string {
	t.Helper()
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	saved := map[string]string{"plain": text, "CRLF": crlf, "byte-order mark": "\ufeff" + text}
	for name, order := range map[string]unicode.Endianness{"UTF-16LE": unicode.LittleEndian, "UTF-16BE": unicode.BigEndian} {
		var err error
		saved[name], err = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		require.NoError(t, err)
	}
	return saved
}

func TestEveryWayOfSavingAGuideReadsTheSame(t *testing.T) {
	base := sound(t)
	for _, file := range []string{guide, page, "plan.md"} {
		for name, text := range savings(t, base[file]) {
			files := maps.Clone(base)
			files[file] = text
			assert.Empty(t, audit(load(t, files), files), "%s, %s", file, name)
		}
	}
}

func TestRecordingADigestChangesNoOtherByte(t *testing.T) {
	const head = "guides: {pattern: [g], scan: [g]}  # new, café\n\n\nrules:\n"
	for _, rules := range []string{
		"  # new\n  -   id: r\n      digest:    @  # new\n      guide: g\n      starts: new\n      exempt: new",
		"  - {id: r, guide: g, starts: new, exempt: 'digest: new', digest: \"@\"}\n",
		"  [{id: q, guide: g, block: b, exempt: E, digest: new}, {id: r, guide: g, block: c, exempt: E, digest: '@'}]\n",
		"  - id: r\n    guide: g\n    block: b\n    exempt: E\n    digest: >-\n      @\n",
	} {
		want := savings(t, head+strings.Replace(rules, "@", sum("x"), 1))
		for name, text := range savings(t, head+strings.Replace(rules, "@", "new", 1)) {
			c := load(t, map[string]string{yaml: text})
			require.NoError(t, c.RecordDigest(c.Rules[len(c.Rules)-1], sum("x")), "%s: %s", name, rules)
			got, err := os.ReadFile(filepath.Join(c.Root, yaml))
			require.NoError(t, err)
			assert.Equal(t, want[name], string(got), name)
		}
	}
	c := load(t, map[string]string{yaml: head + "  - {id: q, guide: g, block: b, exempt: E, digest: &d new}\n  - {id: r, guide: g, block: c, exempt: E, digest: *d}"})
	for _, rule := range c.Rules {
		assert.ErrorContains(t, c.RecordDigest(rule, "ab"), "write it yourself: digest: ab")
	}
}
