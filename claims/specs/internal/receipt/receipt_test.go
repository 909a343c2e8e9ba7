package receipt_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/receipt"
	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

const cart = "> Requires: money\n> Scope: src, specs/*.json\n## Rules\n- RULE-1: Totals add up\n"

func writeShop(dir *gittest.Repo) {
	dir.Write("specs/cart.md", cart)
	dir.Write("specs/money.md", "## Rules\n- RULE-1: Cents are whole\n")
	for _, name := range []string{"src/cart.go", "src/tax.go", "cart_test.go", "money_test.go", "README"} {
		dir.Write(name, "one\ntwo\n")
	}
}

// look returns the cart, with a passing proof for each spec, and what it rests on.
func look(t *testing.T, dir *gittest.Repo) (*spec.Tree, coverage.Feature, receipt.Parts) {
	t.Helper()
	tree, err := spec.Load(dir.Dir)
	require.NoError(t, err)
	files, err := scope.List(t.Context(), dir.Dir)
	require.NoError(t, err)
	features := coverage.Compute(tree, []prooffile.Entry{
		{Feature: "cart", ID: "PROOF-1", Rule: "RULE-1", Status: prooffile.Pass, TestFile: "./cart_test.go"},
		{Feature: "money", ID: "PROOF-1", Rule: "RULE-1", Status: prooffile.Pass, TestFile: dir.Path("money_test.go")},
	}, nil)
	parts, err := receipt.Bind(t.Context(), files, features)
	require.NoError(t, err)
	return tree, features[0], parts["cart"]
}

func issue(t *testing.T, dir *gittest.Repo) {
	tree, f, parts := look(t, dir)
	require.NoError(t, receipt.Write(tree, f.Spec, receipt.New(f, parts, strings.Repeat("a", 40), time.Now())))
}

func standing(t *testing.T, dir *gittest.Repo) receipt.Standing {
	tree, f, parts := look(t, dir)
	r, err := receipt.Read(tree, f.Spec)
	require.NoError(t, err)
	return receipt.Judge(r, f, parts)
}

func TestAReceiptSaysWhyItNoLongerHolds(t *testing.T) {
	write := func(name, text string) func(*gittest.Repo) { return func(d *gittest.Repo) { d.Write(name, text) } }
	const rules, tests, inScope = "the rule texts changed", "a test file changed", "a Scope file changed"
	for name, c := range map[string]struct {
		edit func(*gittest.Repo)
		why  string
	}{
		"other file":      {write("README", "x"), ""},
		"proof file":      {write("specs/cart.proofs-unit.json", "x"), ""},
		"prose and a tag": {write("specs/cart.md", "Prose\n"+strings.Replace(cart, "up", "up (confirmed)", 1)), ""},
		"own rule":        {write("specs/cart.md", strings.Replace(cart, "add", "never add", 1)), rules},
		"inherited rule":  {write("specs/money.md", "## Rules\n- RULE-1: Cents split\n"), rules},
		"new rule":        {write("specs/cart.md", cart+"- RULE-2: More\n"), `the vhash was bc284685 and is \w{8} \(new: RULE-2\); ` + rules},
		"own test":        {write("cart_test.go", "x"), tests},
		"inherited test":  {func(d *gittest.Repo) { d.Remove("money_test.go") }, tests},
		"source":          {write("src/cart.go", "x"), inScope},
		"line ends":       {write("src/cart.go", "one\r\ntwo\r\n"), inScope},
		"new source":      {write("src/new.go", ""), inScope},
		"narrower Scope":  {write("specs/cart.md", strings.Replace(cart, "src", "src/cart.go", 1)), inScope},
		"renamed source":  {func(d *gittest.Repo) { require.NoError(t, os.Rename(d.Path("src/tax.go"), d.Path("src/vat.go"))) }, inScope},
		"mode":            {func(d *gittest.Repo) { require.NoError(t, os.Chmod(d.Path("src/tax.go"), 0o755)) }, inScope},
	} {
		dir := gittest.New(t)
		writeShop(dir)
		dir.Git("add", ".")
		issue(t, dir)
		c.edit(dir)
		got := standing(t, dir)
		assert.Regexp(t, "^"+c.why+"$", strings.Join(got.Reasons, "; "), name)
		assert.Equal(t, c.why == "", got.Holds, name)
	}
}

func TestAReceiptHoldsInEveryCheckoutOfItsCommit(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := gittest.New(t, "--object-format="+format)
		writeShop(repo)
		repo.Write(".gitattributes", "*.bat text eol=crlf\n*.id ident\n")
		repo.Write(".gitignore", "*.o\n")
		repo.Write("src/stored.txt", "committed\r\nas it is\r\n")
		repo.Symlink("src/link", "cart.go")
		repo.Write("src/sub/file", "")
		repo.Git("update-index", "--add", "--cacheinfo", "160000,"+repo.Commit()+",src/module")
		require.NoError(t, os.Mkdir(repo.Path("src/module"), 0o755))
		repo.Remove("src/tax.go")
		repo.Write("src/new.bat", "not\r\nyet added\r\n")
		repo.Write("src/new.id", "$Id$\n")
		repo.Write("src/ignored.o", "")
		require.NoError(t, os.Chmod(repo.Path("src/cart.go"), 0o755))
		issue(t, repo)
		repo.Commit()
		assert.Equal(t, receipt.Standing{Holds: true}, standing(t, repo), format)
		for _, setting := range []string{"core.autocrlf=false", "core.autocrlf=true", "core.symlinks=false"} {
			clone := gittest.At(t, t.TempDir())
			repo.Git("clone", "-q", "-c", setting, ".", clone.Dir)
			assert.Equal(t, receipt.Standing{Holds: true}, standing(t, clone), "%s %s", format, setting)
		}
	}
}

func TestAReceiptWithoutADigestIsJudgedByItsVHash(t *testing.T) {
	dir := gittest.At(t, t.TempDir())
	writeShop(dir)
	assert.Zero(t, standing(t, dir))
	for vhash, holds := range map[string]bool{"bc284685": true, "bc284686": false} {
		dir.Write("specs/cart.receipt.json", `{"feature": "cart", "vhash": "`+vhash+`", "issuer": "another tool"}`)
		got := standing(t, dir)
		assert.Equal(t, []bool{holds, true}, []bool{got.Holds, got.Weak})
	}
}

func TestAnIssuedReceiptFitsItsSchema(t *testing.T) {
	dir := gittest.At(t, t.TempDir())
	writeShop(dir)
	issue(t, dir)
	schema, err := jsonschema.NewCompiler().Compile("../../../../docs/schemas/feature-receipt.v1.json")
	require.NoError(t, err)
	issued := dir.Read("specs/cart.receipt.json")
	for text, valid := range map[string]bool{issued: true, strings.Replace(issued, `"digest"`, `"lost"`, 1): false} {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		assert.Equal(t, valid, schema.Validate(value) == nil, text)
		_, err = receipt.Parse("f", []byte(text))
		assert.Equal(t, valid, err == nil, text)
	}
}

func TestACorruptReceiptIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"{}":                 `f:1: corrupt receipt: it has no "vhash"`,
		"{\n\"vhash\": 1}":   `f:2: corrupt receipt: "vhash" has the wrong type`,
		"{\n\n\"vhash\": \"": "f:3: corrupt receipt: unexpected EOF",
		`{"vhash": "a", "schema": "surety/feature-receipt/v2"}`: `f:1: its schema is "surety/feature-receipt/v2"`,
	} {
		_, err := receipt.Parse("f", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"vhash": "bc284685", "rules": ["RULE-1"], "digest": "sha256:00"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := receipt.Parse("f", data)
		if err != nil {
			require.ErrorAs(t, err, new(*config.Error))
		}
		require.False(t, receipt.Judge(r, coverage.Feature{}, receipt.Parts{}).Holds)
	})
}
