package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/surety/surety/internal/config"
)

const (
	models = `models:
  - name: lease
    file: ./models/lease.qnt
    invariants: [writesOrdered]
    defects: [{step: stepUnfenced, breaks: writesOrdered}]
    replay: ./store/:TestLease
    tags: [slow]
    ci: &ci {main: lease_small, samples: 2000}
    nightly: {<<: *ci, main: lease_endless, samples: 20000, steps: 40, maxStates: 500, whenTooLarge: sample}
`
	rest = `mutants:
  - id: stale-token
    defect: The store takes an old token.
    file: store/store.go
    search: |
      if token != s.newest {
      	return errStale
    replace: ""
    killedBy: ./store:TestLease
    race: true
    timeout: 90s
assumptions:
  - {id: one-store, statement: There is one store.}
claims:
  - id: writes-ordered
    statement: No write lands after a newer one — ever.
    layer: model
    evidence: ["invariant:lease/writesOrdered", "mutant:stale-token", "test:./store/.:TestPut/empty"]
    assumptions: [one-store]
    notVerified: [More than three workers.]
`
)

// load takes the text of surety.yaml, then the name and text of each other file.
func load(t *testing.T, text string, others ...string) (*config.Config, error) {
	t.Helper()
	root := t.TempDir()
	for files := append([]string{config.FileName, text}, others...); len(files) > 0; files = files[2:] {
		path := filepath.Join(root, files[0])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(files[1]), 0o600))
	}
	return config.Load(root)
}

func TestLoadFillsDefaultsAndGivesEachNameOneSpelling(t *testing.T) {
	c, err := load(t, "include: [models/models.yaml]\n"+rest, "models/models.yaml", models)
	require.NoError(t, err)
	replay := config.Test{Package: "./store", Name: "TestLease"}
	assert.Equal(t, []config.Model{{
		Pos: config.Pos{File: "models/models.yaml", Line: 2}, Name: "lease", File: "models/lease.qnt", Init: "init", Step: "step",
		Invariants: []string{"writesOrdered"}, Defects: []config.Defect{{Step: "stepUnfenced", Breaks: "writesOrdered"}},
		Replay: replay, Tags: []string{"slow"},
		CI:      config.Bounds{Main: "lease_small", Samples: 2000, Steps: 20, Traces: 100, MaxStates: 10_000_000, MaxMemoryMiB: 4096, WhenTooLarge: "inconclusive"},
		Nightly: &config.Bounds{Main: "lease_endless", Samples: 20000, Steps: 40, Traces: 100, MaxStates: 500, MaxMemoryMiB: 4096, WhenTooLarge: "sample"},
	}}, c.Models)
	assert.Equal(t, "if token != s.newest {\n\treturn errStale\n", c.Mutants[0].Search)
	assert.Equal(t, 90*time.Second, c.Mutants[0].Timeout)
	assert.Equal(t, "test:./store:TestPut/empty", c.Claims[0].Evidence[2])
	race, tags := c.BuildOf(replay)
	assert.True(t, race)
	assert.Equal(t, []string{"slow"}, tags)
}

func TestEveryWayOfSavingAFileReadsTheSame(t *testing.T) {
	want, err := load(t, models+rest)
	require.NoError(t, err)
	crlf := strings.ReplaceAll(models+rest, "\n", "\r\n")
	saved := map[string]string{"CRLF": crlf, "byte-order mark": "\ufeff" + models + rest}
	for name, order := range map[string]unicode.Endianness{"UTF-16LE": unicode.LittleEndian, "UTF-16BE": unicode.BigEndian} {
		saved[name], err = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		require.NoError(t, err)
	}
	for name, text := range saved {
		got, err := load(t, text)
		require.NoError(t, err, name)
		got.Root = want.Root
		assert.Equal(t, want, got, name)
	}
}

func TestEverySectionIsOptional(t *testing.T) {
	for _, text := range []string{"", "# nothing yet\n", "---\n", "models:\nclaims: []\n", "assumptions: [{id: cafe\u0301, statement: S}]"} {
		_, err := load(t, text)
		assert.NoError(t, err, text)
	}
}

func TestAnIDHasUpTo200Characters(t *testing.T) {
	_, err := load(t, "assumptions: [{id: "+strings.Repeat("é", 200)+", statement: S}]")
	assert.NoError(t, err)
	_, err = load(t, "assumptions: [{id: "+strings.Repeat("e", 201)+", statement: S}]")
	assert.ErrorContains(t, err, "an id is up to 200")
}

func TestEachFaultIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, wrong, want string }{
		{"invariants:", "invariant:", `:4: unknown key "invariant" in an entry of models; the nearest is "invariants"`},
		{"samples: 2000}", "sample: 2000}", `:8: unknown key "sample"; the nearest is "samples"`},
		{"    tags: [slow]", "    name: again", `:7: duplicate key "name", first on line 2`},
		{"whenTooLarge: sample", "whenTooLarge: pass", `whenTooLarge is "pass"; it must be inconclusive or sample`},
		{"samples: 2000}", "samples: 0}", ":8: samples must be a whole number"},
		{"samples: 2000}", "samples: 010}", ":8: samples must be a whole number"},
		{"samples: 2000}", "samples: 1.5}", ":8: samples must be a whole number"},
		{"samples: 2000}", "samples: 99999999999999999999}", ":8: samples must be a whole number"},
		{"[writesOrdered]", "writesOrdered", ":4: invariants must be a list"},
		{"breaks: writesOrdered", "breaks: ordered", `:2: model "lease": unknown invariant "ordered"`},
		{"step: stepUnfenced", "step: step", "is the model's own step"},
		{"./models/lease.qnt", "../lease.qnt", "must be a path below the root"},
		{"./store/:TestLease", "./...:TestLease", "must be one folder below the root"},
		{"./store/:TestLease", "./store:Test.*", "is not PACKAGE:TEST"},
		{"*ci", "*other", ":9: no anchor for the alias"},
		{"name: lease", "name:\u00a0lease", "line 2 has a no-break space"},
		{`replace: ""`, "replace: false", "replace must be text; if it is meant as text, quote it"},
		{`replace: ""`, "replace: !ok", "quote the value"},
		{"    replace: \"\"\n", "", ":11: an entry of mutants lacks replace"},
		{"race: true", "race: yes", "race must be true or false"},
		{"90s", "90", "timeout must be a positive duration"},
		{"layer: model", "layer:", "layer has no value"},
		{"layer: model", "layer: vibes", `unknown layer "vibes"`},
		{"layer: model", "layer: model\n    status: evidenced\n    reason: R", "every other status is computed"},
		{"layer: model", "layer: model\n    status: planned", "reason is empty"},
		{"layer: model", "layer: example\n    fullCover: true", "fullCover needs the model layer or a cited replay"},
		{"[More than three workers.]", "[]", "notVerified is empty"},
		{"[More than three workers.]", `[" "]`, "an entry of notVerified is empty"},
		{"mutant:stale-token", "mutant:stale", `unknown evidence "mutant:stale"; the nearest is "mutant:stale-token"`},
		{"[one-store]", "[two-stores]", `unknown assumption "two-stores"`},
		{"claims:", "  - {id: one-store, statement: Again.}\nclaims:", "already declared at surety.yaml:22"},
		{"claims:", "---\nclaims:", "a second YAML document"},
	} {
		require.Contains(t, models+rest, c.old)
		_, err := load(t, strings.Replace(models+rest, c.old, c.wrong, 1))
		assert.ErrorContains(t, err, c.want, c.wrong)
	}
}

func TestIncludes(t *testing.T) {
	once, err := load(t, "include: [a.yaml, ./b.yaml]", "a.yaml", "include: [b.yaml]", "b.yaml", models)
	require.NoError(t, err)
	assert.Len(t, once.Models, 1)
	edited, err := load(t, "include: [a.yaml, ./b.yaml]", "a.yaml", "include: [b.yaml]", "b.yaml", models+"# edit")
	require.NoError(t, err)
	assert.NotEqual(t, once.Digest, edited.Digest)

	for included, want := range map[string]string{
		"include: [surety.yaml]": "a.yaml:1: include cycle: surety.yaml -> a.yaml -> surety.yaml",
		"include: [gone.yaml]":   "a.yaml:1: cannot read gone.yaml",
		"include: [../b.yaml]":   "must be a path below the root",
		"\nmodel: []":            `a.yaml:2: unknown key "model"`,
	} {
		_, err := load(t, "include: [a.yaml]", "a.yaml", included)
		assert.ErrorContains(t, err, want)
	}
}

func TestLimitsAreRefusedByName(t *testing.T) {
	var indented strings.Builder
	for i := range 300 {
		fmt.Fprintf(&indented, "%*sa:\n", i, "")
	}
	aliased := "claims: [{notVerified: [&a " + strings.Repeat("x", 1<<20) + strings.Repeat(", *a", 70) + "]}]"
	for _, c := range []struct{ text, want string }{
		{strings.Repeat("#", 16<<20+1), "limit of 16 MiB"},
		{strings.Repeat("[", 1000), "nesting limit of 256"},
		{strings.Repeat("- ", 1000), "nesting limit of 256"},
		{indented.String(), "nesting limit of 256"},
		{aliased, "aliases expand past the limit"},
	} {
		_, err := load(t, c.text)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestFindGivesOneRootFromAnywhere(t *testing.T) {
	c, err := load(t, "", "pkg/deep/file", "")
	require.NoError(t, err)
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(filepath.Join(c.Root, "pkg"), link))
	for _, dir := range []string{c.Root, filepath.Join(c.Root, "pkg/deep"), link} {
		root, err := config.Find(dir)
		require.NoError(t, err)
		assert.Equal(t, c.Root, root)
	}
	_, err = config.Find(t.TempDir())
	assert.ErrorIs(t, err, config.ErrNotFound)
}
