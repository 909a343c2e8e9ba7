package prooffile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gittest"
)

func entry(feature, id string) string {
	return fmt.Sprintf(`{"feature": %q, "id": %q, "rule": "RULE-1", "status": "pass", "seconds": 3}`, feature, id)
}

func file(entries ...string) string {
	return "{\"tier\": \"unit\", \"proofs\": [\n" + strings.Join(entries, ",\n") + "\n]}"
}

func shop(t *testing.T) *gittest.Repo {
	dir := gittest.At(t, t.TempDir())
	dir.Write("specs/shop/cart.md", "## Rules\n- RULE-1: a\n")
	return dir
}

func load(t *testing.T, dir *gittest.Repo) *spec.Tree {
	tree, err := spec.Load(dir.Dir)
	require.NoError(t, err)
	return tree
}

func ids(t *testing.T, dir *gittest.Repo) (found []string) {
	files, _, err := prooffile.Read(load(t, dir))
	require.NoError(t, err)
	for _, e := range prooffile.Pool(files) {
		found = append(found, e.ID)
	}
	return found
}

func TestACorruptFileIsNamedWithItsLine(t *testing.T) {
	good := entry("cart", "PROOF-1")
	for text, want := range map[string]string{
		"":                              "f:1: corrupt proof file: unexpected EOF",
		"[]":                            "f:1: corrupt proof file: not a JSON object",
		`{"tier": "unit"}`:              `f:1: corrupt proof file: it has no list of "proofs"`,
		file(good, "<<<<<<< HEAD"):      "f:3: corrupt proof file: invalid character '<'",
		file(good) + "\n{}":             "f:4: corrupt proof file: invalid character '{' after top-level value",
		file(good, "null"):              `f:3: corrupt proof file: an entry needs`,
		file(good, "{\n\"status\": 1}"): `f:4: corrupt proof file: "status" has the wrong type`,
		file(good, strings.Replace(good, "pass", "PASS", 1)):                     `f:3: corrupt proof file: the status of PROOF-1 is "PASS"`,
		file(strings.Replace(good, `"status"`, `"status": "fail", "status"`, 1)): "f:2: corrupt proof file: duplicate object member name",
	} {
		_, err := prooffile.Parse("f", []byte(text))
		require.ErrorAs(t, err, new(*config.Error), text)
		assert.Contains(t, err.Error(), want)
	}
}

func TestReadPrefersTheFileBesideTheSpecThenTheNewest(t *testing.T) {
	dir := shop(t)
	for i, name := range []string{"shop/cart.proofs-unit", "a/cart.proofs-unit", "z/cart.proofs-unit", "a/cart.proofs-e2e", "z/cart.proofs-e2e", "b/cart.proofs-e2e"} {
		dir.Write("specs/"+name+".json", file(entry("cart", name)))
		require.NoError(t, os.Chtimes(dir.Path("specs/"+name+".json"), time.Time{}, time.Unix(int64(1e9+i), 0)))
	}
	assert.Equal(t, []string{"b/cart.proofs-e2e", "shop/cart.proofs-unit"}, ids(t, dir))
}

func TestReadWarnsOfWhatAnEntryNamesAndIsGone(t *testing.T) {
	dir := shop(t)
	good := entry("cart", "PROOF-1")
	lost := strings.Replace(good, `"seconds": 3`, `"test_file": "gone.py"`, 1)
	dir.Write("specs/cart.proofs-unit.json", file(good, lost, lost, entry("tax", "PROOF-1"), strings.Replace(good, "RULE-1", "RULE-2", 1)))
	_, warnings, err := prooffile.Read(load(t, dir))
	require.NoError(t, err)
	require.Len(t, warnings, 3)
	for i, want := range []string{`"gone.py" does not exist`, `"tax", which is no spec`, "PROOF-1 names RULE-2"} {
		assert.Contains(t, warnings[i].Message, want)
	}
}

func TestWriteReplacesOnlyWhatTheRunSaw(t *testing.T) {
	dir := shop(t)
	dir.Write("specs/shop/cart.proofs-unit.json", file(entry("cart", "old"), entry("tax", "other")))
	dir.Write("specs/shop/cart.proofs-e2e.json", file(entry("cart", "unseen")))
	paths, err := prooffile.Write(load(t, dir), []prooffile.Entry{
		{Feature: "cart", ID: "new", Rule: "RULE-1", Status: prooffile.Fail, TestName: "Test\xff"},
		{Feature: "ghost", ID: "homeless", Rule: "RULE-1", Status: prooffile.Pass, Tier: "e2e"},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"specs/ghost.proofs-e2e.json", "specs/shop/cart.proofs-unit.json"}, paths)
	assert.Equal(t, []string{"homeless", "unseen", "other", "new"}, ids(t, dir))
	assert.Contains(t, dir.Read(paths[1]), `"seconds": 3`)

	schema, err := jsonschema.NewCompiler().Compile("../../../../docs/schemas/proof-file.json")
	require.NoError(t, err)
	for text, valid := range map[string]bool{dir.Read(paths[0]): true, dir.Read(paths[1]): true, strings.Replace(dir.Read(paths[1]), "fail", "skip", 1): false} {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		assert.Equal(t, valid, schema.Validate(value) == nil, text)
	}
}

func TestARefusedWriteChangesNothing(t *testing.T) {
	dir := shop(t)
	dir.Write("specs/torn.proofs-unit.json", "{")
	good := prooffile.Entry{Feature: "cart", ID: "PROOF-1", Rule: "RULE-1", Status: prooffile.Pass}
	for _, where := range [][2]string{{"../out", "unit"}, {"cart", "/../../x"}, {".hidden", "unit"}, {"cart", "x.receipt"}, {"torn", "unit"}} {
		bad := good
		bad.Feature, bad.Tier = where[0], where[1]
		_, err := prooffile.Write(load(t, dir), []prooffile.Entry{good, bad})
		require.Error(t, err, where)
		assert.Equal(t, []string{"specs/torn.proofs-unit.json"}, load(t, dir).ProofFiles)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(file(entry("cart", "PROOF-1"))))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := prooffile.Parse("f", data)
		if err != nil {
			require.ErrorAs(t, err, new(*config.Error))
		}
		for _, e := range parsed.Entries {
			require.Contains(t, []string{prooffile.Pass, prooffile.Fail}, e.Status)
		}
	})
}
