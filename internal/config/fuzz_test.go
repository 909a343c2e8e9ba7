package config_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/config"
)

const everySection = `include: [more.yaml]
models:
  - name: lease
    file: lease.qnt
    invariants: [ordered]
    defects: [{step: unfenced, breaks: ordered}]
    replay: ./store:TestConforms
    ci: {main: small, samples: 20}
mutants:
  - id: stale
    defect: >
      An old token is taken.
    file: store/store.go
    search: |-
      a &&
      	b
    replace: "false"
    killedBy: ./store:TestConforms
assumptions: [{id: one, statement: One store.}]
claims:
  - {id: c, statement: S., layer: model, evidence: ["replay:lease", "mutant:stale"], assumptions: [one], notVerified: [More.]}
`

// loadFiles loads a config from memory, and demands that a refusal has a place.
func loadFiles(t *testing.T, files map[string]string) *config.Config {
	c, err := config.LoadFrom("/root", func(name string) (string, []byte, error) {
		if text, ok := files[name]; ok {
			return "/root/" + name, []byte(text), nil
		}
		return "", nil, fs.ErrNotExist
	})
	if err != nil {
		fault, ok := errors.AsType[*config.Error](err)
		require.True(t, ok, err)
		require.Contains(t, files, fault.Pos.File)
	}
	return c
}

func FuzzLoad(f *testing.F) {
	f.Add(checks, "")
	f.Add(everySection, checks)
	f.Add("include: [more.yaml]", "include: [surety.yaml]")
	f.Add("a: &a [*a, *b]\n---\n- - ? !!x", "")
	f.Fuzz(func(t *testing.T, main, more string) {
		c := loadFiles(t, map[string]string{config.FileName: main, "more.yaml": more})
		if c == nil {
			return
		}
		labels := map[string]bool{}
		for _, check := range c.Checks {
			require.False(t, labels[check.Label])
			require.NotEmpty(t, check.Run)
			labels[check.Label] = true
		}
		for _, m := range c.Models {
			require.True(t, filepath.IsLocal(m.File))
			require.Positive(t, min(m.CI.Samples, m.CI.Steps, m.CI.Traces))
		}
		for _, m := range c.Mutants {
			require.True(t, filepath.IsLocal(m.File) && filepath.IsLocal(m.KilledBy.Package))
			require.NotEqual(t, m.Search, m.Replace)
		}
		for _, claim := range c.Claims {
			require.NotEmpty(t, claim.NotVerified)
			require.Contains(t, []string{"", config.StatusPlanned, config.StatusNotVerified}, claim.Status)
		}
	})
}

// The corpus is read as YAML, and must mean what it does as JSON.
func FuzzCorpus(f *testing.F) {
	f.Add(config.EmptyCorpus)
	f.Add(`{"schema": "surety.corpus", "version": 1, "entries": [
	{"id": "a", "property": "./p:TestP/x", "seed": 7, "size": 3, "example": "./p:TestE", "cause": "A \"b\": \u00e9\n#c"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		c := loadFiles(t, map[string]string{config.FileName: "corpus: corpus.json", "corpus.json": text})
		if c == nil {
			return
		}
		want := gjson.Get(text, "entries").Array()
		require.Len(t, c.Corpus.Entries, len(want))
		for i, e := range c.Corpus.Entries {
			w := want[i].Map()
			require.Equal(t,
				[]string{w["id"].Str, w["property"].Str, w["seed"].Raw, w["size"].Raw, w["example"].Str, w["cause"].Str},
				[]string{e.ID, string(e.Property), strconv.Itoa(e.Seed), strconv.Itoa(e.Size), string(e.Example), e.Cause})
		}
	})
}

func FuzzParseTest(f *testing.F) {
	for _, seed := range []string{"./a/../b/:TestX/y", ".:FuzzÉ", "./..:Test", "./...:Test"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		test, err := config.ParseTest(address)
		if err != nil {
			return
		}
		require.True(t, filepath.IsLocal(test.Package))
		again, err := config.ParseTest(test.String())
		require.NoError(t, err)
		require.Equal(t, test, again)
	})
}

// Whatever else the file holds, a new digest replaces one word and reads back.
func FuzzRecordDigest(f *testing.F) {
	f.Add("# new\r\n  - {id: q, guide: g, starts: new, exempt: new, digest: &d new}", "new # new")
	f.Add("", "'n\u0065w'")
	root := f.TempDir()
	file := filepath.Join(root, config.FileName)
	f.Fuzz(func(t *testing.T, earlier, old string) {
		text := "guides: {pattern: [g], scan: [g]}\nrules:\n" + earlier + "\n  - id: r\n    guide: g\n    block: b\n    exempt: E\n    digest: " + old
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		before, err := config.Load(root)
		if err != nil || len(before.Rules) == 0 {
			return
		}
		rule := &before.Rules[len(before.Rules)-1]
		refusal := before.RecordDigest(*rule, "abc")
		edited, err := os.ReadFile(file)
		require.NoError(t, err)
		if refusal != nil {
			require.Equal(t, text, string(edited))
			return
		}
		require.Len(t, edited, len(text)+len("abc")-len(rule.Digest.Text))
		after, err := config.Load(root)
		require.NoError(t, err)
		rule.Digest.Text = "abc"
		require.Equal(t, before.Rules, after.Rules)
	})
}
