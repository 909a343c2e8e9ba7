package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

const (
	corpusEntry = `{"id": "a", "property": "./store/:TestP/x,y", "seed": 7, "size": 3, "example": "./store:TestE", "cause": "It \u00e9 # \"x\": a\/b \ud83d\ude00"}`
	corpusText  = "{\n  \"schema\": \"surety.corpus\",\n  \"version\": 1,\n  \"entries\": [\n    " + corpusEntry + "\n  ]\n}\n"
)

func loadCorpus(t *testing.T, text string) (*config.Config, error) {
	root := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(root, config.FileName), []byte("corpus: c.json"), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(root, "c.json"), []byte(text), 0o644))
	return config.Load(root)
}

func TestCorpusReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, text := range []string{
		corpusText,
		"\ufeff" + strings.ReplaceAll(corpusText, "\n", "\r\n"),
		strings.NewReplacer("  ", "\t", `": 7`, "\":\t7").Replace(corpusText),
		strings.NewReplacer(`": "`, `":"`, `": 7, `, `":7,`, `": [`, `":[`).Replace(corpusText),
		strings.NewReplacer(`"seed": `, "\"seed\" :\n", `"size": `, "\"size\"\n:").Replace(corpusText),
	} {
		c, err := loadCorpus(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, []config.CorpusEntry{{
			Pos: config.Pos{File: "c.json", Line: 5}, ID: "a", Property: "./store/:TestP/x,y", Seed: 7, Size: 3, Example: "./store:TestE", Cause: `It é # "x": a/b 😀`,
		}}, c.Corpus.Entries, text)
		assert.Equal(t, config.Test{Package: "./store", Name: "TestP/x,y"}, c.Corpus.Entries[0].Property.Test())
	}
}

func TestAFaultInTheCorpusIsNamedWithItsLine(t *testing.T) {
	for _, test := range []struct{ old, new, says string }{
		{corpusText, "", "c.json:1: invalid JSON"},
		{corpusText, "[]", "c.json: not a corpus"},
		{corpusText, `{"schema": "surety.corpus", "version": 1}`, "lacks entries"},
		{`"version": 1`, `"version": 2, "later": true`, "c.json: not a corpus"},
		{corpusEntry, corpusEntry + ",", "invalid JSON"},
		{`"seed": 7`, `"seed": 7, "seed": 8`, "c.json:5: invalid JSON: duplicate"},
		{`"seed"`, `"sead"`, `c.json:5: unknown key "sead" in an entry of entries; the nearest is "seed"`},
		{`"seed": 7, `, ``, "c.json:5: an entry of entries lacks seed"},
		{`"seed": 7`, `"seed": "7"`, "seed must be a whole number"},
		{`"size": 3`, `"size": 0`, "size must be a whole number"},
		{`"size": 3`, `"size": 1000001`, "past the limit"},
		{`./store:TestE`, ``, `example: "" is not PACKAGE:TEST`},
		{`./store:TestE`, `./store:TestP`, "apart from the property"},
		{`./store/:`, `../store:`, "below the root"},
		{`x,y`, `x y`, "where go test writes _"},
		{corpusEntry, corpusEntry + ",\n" + corpusEntry, `c.json:6: corpus entry "a": already declared at c.json:5`},
		{corpusEntry, corpusEntry + ",\n" + strings.Replace(corpusEntry, `"a"`, `"b"`, 1), "the same case as at c.json:5"},
	} {
		_, err := loadCorpus(t, strings.Replace(corpusText, test.old, test.new, 1))
		assert.ErrorContains(t, err, test.says)
	}
}
