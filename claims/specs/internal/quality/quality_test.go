package quality_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/quality"
	"github.com/surety/surety/internal/tree"
)

const (
	strong = "TestCart/[proof:cart:PROOF-1:RULE-1]_strong"
	weak   = "TestCart/[proof:cart:PROOF-2:RULE-1]_weak"
)

var cartScope = []string{"README.md", "cart/cart.go", "cart/cart_test.go", "cart/gone.go", "cart/testdata/sample.go"}

func shop(t *testing.T) string {
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	require.NoError(t, err)
	root := t.TempDir()
	require.NoError(t, txtar.Write(archive, root))
	return root
}

func feature(name string, scope []string, tests ...string) quality.Feature {
	f := quality.Feature{Name: name, Rules: []string{"RULE-1"}, Scope: scope}
	for i, test := range tests {
		f.Proofs = append(f.Proofs, quality.Proof{ID: fmt.Sprint("PROOF-", i+1), Rule: "RULE-1", File: "cart/cart_test.go", Test: test})
	}
	return f
}

func measure(t *testing.T, request quality.Request) (quality.Report, map[string]quality.Graded) {
	report, err := quality.Measure(t.Context(), request)
	require.NoError(t, err)
	byName := map[string]quality.Graded{}
	for _, p := range report.Proofs {
		byName[p.Feature+" "+p.Test] = p
	}
	return report, byName
}

func TestEachProofGetsTheGradeOfItsOwnTest(t *testing.T) {
	root := shop(t)
	t.Setenv("SHOP_ONCE", filepath.Join(t.TempDir(), "once"))
	before, err := tree.Directory(t.Context(), root, tree.Options{})
	require.NoError(t, err)
	cases := []struct {
		test   string
		grade  quality.Grade
		reason string
	}{
		{strong, quality.Strong, ""},
		{weak, quality.Weak, "assert on what these change"},
		{"TestCart/hollow", quality.Hollow, "no assertion"},
		{"TestCart/structural", quality.Structural, "no statement"},
		{"TestStrongParent/weak", quality.Weak, "kills no mutant"},
		{"TestPanickingParent/weak", quality.Weak, "kills no mutant"},
		{"TestWeakLikeInit", quality.Weak, "kills no mutant"},
		{"TestWeakOutsideMutants", quality.Weak, "kills no mutant"},
		{"TestNotAlone/second", quality.NotAssessed, "fails on clean source, when run alone"},
		{"TestFlaky", quality.NotAssessed, "does not always pass"},
		{"TestSpawns", quality.NotAssessed, "starts another program"},
		{"TestCart/renamed", quality.NotAssessed, "there is no test"},
		{"TestRenamed", quality.NotAssessed, "no function TestRenamed"},
	}
	var tests []string
	for _, c := range cases {
		tests = append(tests, c.test)
	}
	report, got := measure(t, quality.Request{Root: root, Features: []quality.Feature{
		feature("cart", cartScope, tests...),
		feature("names", []string{"names/names.go"}, strong, "TestCart/hollow"),
		feature("made", []string{"cart/cart.go", "names/made.go"}, "TestCart/structural"),
		feature("bare", nil, "TestCart/hollow"),
		feature("tax", []string{"tax/tax.go"}, strong),
		{Name: "look", Rules: []string{"RULE-1"}, Proofs: []quality.Proof{{ID: "PROOF-1", Rule: "RULE-1", Manual: true}}},
	}})
	for _, c := range cases {
		assert.Equal(t, c.grade, got["cart "+c.test].Grade, c.test)
		assert.Contains(t, got["cart "+c.test].Reason, c.reason, c.test)
	}
	assert.Equal(t, "its Scope has nothing to mutate", got["names "+strong].Reason)
	for _, name := range []string{"bare", "names"} {
		assert.Equal(t, quality.Hollow, got[name+" TestCart/hollow"].Grade, "a test cannot fail, whatever its Scope")
	}
	assert.Contains(t, got["made TestCart/structural"].Reason, "names/made.go: it is generated")
	assert.Equal(t, quality.Structural, got["tax "+strong].Grade, "a kill in another feature's Scope does not count")
	assert.Equal(t, "cart/cart_test.go:15", got["cart "+weak].Place)
	require.NotEmpty(t, got["cart "+weak].Survivors)
	assert.Contains(t, got["cart "+weak].Survivors[0].Diff, "+\treturn prices[item] / count")
	sound, scored := report.Integrity()
	assert.Equal(t, []int{2, 10}, []int{sound, scored})
	assert.Empty(t, report.Findings)
	after, err := tree.Directory(t.Context(), root, tree.Options{})
	require.NoError(t, err)
	assert.Empty(t, tree.Touched(before, after))
}

func TestStructuralOnlyListsNothingElse(t *testing.T) {
	cart := feature("cart", cartScope, strong, "TestCart/hollow", "TestCart/structural")
	cart.Proofs = append(cart.Proofs, quality.Proof{ID: "PROOF-4", Rule: "RULE-1", Package: "shop/cart", Test: "TestStructuralTagged"})
	broken := feature("broken", []string{"broken/broken.go"}, "TestCart/structural")
	report, _ := measure(t, quality.Request{Root: shop(t), StructuralOnly: true, Features: []quality.Feature{broken, cart}})
	var ids []string
	for _, p := range report.Proofs {
		ids = append(ids, p.Feature+" "+p.ID)
	}
	assert.Equal(t, []string{"cart PROOF-3", "cart PROOF-4"}, ids)
}

func TestCodeThatTheConfigExcludesIsNotMutated(t *testing.T) {
	root := shop(t)
	const config = "mutate:\n  packages:\n    - {package: ./cart, excludeFunctions: [Total, Price, init], excludeTests: ['./cart:TestWeakLikeInit']}\n"
	require.NoError(t, os.WriteFile(filepath.Join(root, "surety.yaml"), []byte(config), 0o600))
	_, got := measure(t, quality.Request{Root: root, Features: []quality.Feature{feature("cart", cartScope, strong, "TestWeakLikeInit")}})
	assert.Equal(t, quality.Weak, got["cart "+strong].Grade, got["cart "+strong].Reason)
	assert.Contains(t, got["cart TestWeakLikeInit"].Reason, "the config keeps")
}

func TestWhatCannotBeMeasuredIsNotAssessed(t *testing.T) {
	python := feature("python", cartScope, "test_total")
	python.Proofs[0].File = "tests/test_cart.py"
	report, _ := measure(t, quality.Request{Root: shop(t), Features: []quality.Feature{
		python, feature("bare", nil, strong), feature("docs", []string{"README.md", "cart/cart_test.go"}, strong),
	}})
	var reasons []string
	for _, p := range report.Proofs {
		assert.Equal(t, quality.NotAssessed, p.Grade)
		reasons = append(reasons, p.Reason)
	}
	assert.Equal(t, []string{
		"it is not a Go test", "the feature has no Scope, or it matches no file", "its Scope has no Go source in the module of its test",
	}, reasons)
	_, scored := report.Integrity()
	assert.Zero(t, scored)
}

func TestMisusedIDsAreFound(t *testing.T) {
	report, _ := measure(t, quality.Request{Root: t.TempDir(), Features: []quality.Feature{{
		Name: "cart", Rules: []string{"RULE-1", "RULE-2"},
		Proofs: []quality.Proof{
			{ID: "PROOF-1", Rule: "RULE-2"}, {ID: "PROOF-1", Rule: "RULE-1"},
			{ID: "PROOF-2", Rule: "RULE-1"}, {ID: "PROOF-2", Rule: "RULE-1"}, {ID: "PROOF-3", Rule: "RULE-9"},
			{ID: "PROOF-4", Rule: "RULE-1", Manual: true}, {ID: "PROOF-4", Rule: "RULE-2", Manual: true},
		},
	}}})
	assert.Equal(t, []string{
		"cart PROOF-1 is used for several rules: RULE-1, RULE-2", "cart PROOF-3 proves RULE-9, which the spec does not have",
	}, report.Findings)
}

func TestAnInterruptionLeavesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := quality.Measure(ctx, quality.Request{Root: shop(t), Features: []quality.Feature{feature("cart", cartScope, strong)}})
	assert.ErrorIs(t, err, context.Canceled)
}
