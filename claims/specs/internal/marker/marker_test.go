package marker

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stream writes events, each as "ACTION TEST TEXT" with "-" for no test, as go test does.
func stream(events string) string {
	var out strings.Builder
	for event := range strings.SplitSeq(events, "; ") {
		fields := append(strings.SplitN(event, " ", 3), "")
		fmt.Fprintf(&out, `{"Action":%q,"Package":"shop","Test":%q,"Key":"proof","Value":%q,"Output":%q}`+"\n",
			fields[0], strings.TrimPrefix(fields[1], "-"), fields[2], fields[2]+"\n")
	}
	return out.String()
}

func brief(r Reading) string {
	var words []string
	for _, p := range r.Proofs {
		words = append(words, p.ID+"="+[]string{Unrun: "unrun", Passed: "pass", Failed: "fail"}[p.Outcome])
	}
	if len(r.Doubts) > 0 {
		words = append(words, "doubt")
	}
	if len(r.Warnings) > 0 {
		words = append(words, "warning")
	}
	return strings.Join(words, " ")
}

const (
	marked = "run TestA; attr TestA cart:PROOF-1:RULE-1; "
	sub    = "TestA/[proof:cart:PROOF-2:RULE-1]"
)

func TestOnlyAGoTestThatRanProves(t *testing.T) {
	for events, want := range map[string]string{
		marked + "pass TestA; pass -":                                                                             "PROOF-1=pass",
		marked + "attr TestA cart:PROOF-1:RULE-1:unit; pass TestA; pass -":                                        "PROOF-1=pass",
		marked + "fail TestA; fail -":                                                                             "PROOF-1=fail",
		marked + "fail TestA; " + marked + "pass TestA; fail -":                                                   "PROOF-1=fail",
		marked + "skip TestA; pass -":                                                                             "PROOF-1=unrun",
		marked + "run " + sub + "; skip " + sub + "; pass TestA; pass -":                                          "PROOF-1=unrun PROOF-2=unrun",
		marked + "pass TestA; output - ok shop (cached); pass -":                                                  "doubt",
		marked + "pass TestA":                                                                                     "PROOF-1=pass doubt",
		marked + "pass TestA; fail -":                                                                             "PROOF-1=pass doubt",
		marked + "pass TestA; run TestB; fail -":                                                                  "PROOF-1=pass doubt",
		marked + "pass TestA; run TestB; fail TestB; fail -":                                                      "PROOF-1=pass",
		marked + "pass TestA; run TestB; output TestB panic: nil; fail TestB; fail -":                             "PROOF-1=pass doubt",
		marked + "pass TestA; pass -; build-fail -":                                                               "PROOF-1=pass doubt",
		"run TestA; output TestA [proof:cart:PROOF-1:RULE-1]; pass TestA; pass -":                                 "",
		"run TestA; attr TestA ../cart:PROOF-1:RULE-1; pass TestA; pass -":                                        "warning",
		"run TestA; run " + sub + "; run " + sub + "/x; pass " + sub + "/x; pass " + sub + "; pass TestA; pass -": "PROOF-2=pass",
	} {
		var r Reading
		require.NoError(t, r.GoTest(strings.NewReader(stream(events))))
		assert.Equal(t, want, brief(r), events)
	}
}

func TestEachFailureIsShownOnce(t *testing.T) {
	const passed = "run TestA; run " + sub + "; pass " + sub + "; "
	for events, want := range map[string]string{
		passed + "output TestA want 5; fail TestA; fail -":         "PROOF-2=fail",
		passed + "run TestA/b; fail TestA/b; fail TestA; fail -":   "PROOF-2=pass TestA/b",
		passed + "pass TestA; run TestB; fail TestB; fail -":       "PROOF-2=pass TestB",
		marked + "run TestA/b; fail TestA/b; fail TestA; fail -":   "PROOF-1=fail",
		"run TestA; run TestA/b; pass TestA/b; fail TestA; fail -": "TestA",
		"run TestA; attr TestA cart:PROOF-1; fail TestA; fail -":   "warning TestA",
	} {
		var r Reading
		require.NoError(t, r.GoTest(strings.NewReader(stream(events))))
		words := strings.Fields(brief(r))
		for _, test := range r.Unmarked {
			words = append(words, test.Test)
		}
		assert.Equal(t, want, strings.Join(words, " "), events)
		if strings.Contains(events, "want 5") {
			assert.Contains(t, r.Proofs[0].Output, "want 5")
		}
	}
	var r Reading
	namesake := strings.ReplaceAll(stream("run TestA; run TestA/b; fail TestA/b; fail TestA; fail -"), "shop", "shop/tax")
	require.NoError(t, r.GoTest(strings.NewReader(stream("run TestA; fail TestA; fail -")+namesake)))
	assert.Len(t, r.Unmarked, 2, "a test is not the parent of a subtest in another package")
}

func TestOnlyAJUnitCaseThatRanProves(t *testing.T) {
	const start = `<testsuite><testcase name="empty [proof:cart:PROOF-1:RULE-1]">`
	for rest, want := range map[string]string{
		"</testcase>":           "PROOF-1=pass",
		"<skipped/></testcase>": "PROOF-1=unrun",
		"<failure/></testcase>": "PROOF-1=fail",
		"</testcase><error/>":   "PROOF-1=pass doubt",
		`</testcase><testcase name="TestMain"><failure/></testcase>`: "PROOF-1=pass doubt",
	} {
		var r Reading
		require.NoError(t, r.JUnit("r.xml", strings.NewReader(start+rest+"</testsuite>")))
		assert.Equal(t, want, brief(r), rest)
	}
	require.Error(t, new(Reading).JUnit("r.xml", strings.NewReader(start+"</testcase>")))
}

func TestEachTestIsFoundInItsFile(t *testing.T) {
	root, texts := t.TempDir(), map[string]string{
		"go.mod":                 "module example.com/shop",
		"cart/a_test.go":         "package cart\nfunc TestOther() {}",
		"cart/b_test.go":         "package cart\nfunc TestEmpty() {}",
		"cart/b_plan9_test.go":   "package cart\nfunc TestEmpty() {}",
		"testdata/go.mod":        "module example.com/shop",
		"tools/go.mod":           "module example.com/tools",
		"tools/c_test.go":        "package tools\nfunc TestEmpty() {}",
		"tests/test_cart.py":     "",
		"web/one.test.js":        "[proof:cart:PROOF-2:RULE-1] [proof:cart:PROOF-3:RULE-1]",
		"web/other.test.js":      "[proof:cart:PROOF-3:RULE-1] [proof:cart:PROOF-2:RULE-10]",
		"docs/about_the_test.md": "[proof:cart:PROOF-2:RULE-1]",
	}
	var files []string
	for file, text := range texts {
		require.NoError(t, os.MkdirAll(filepath.Join(root, filepath.Dir(file)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(text), 0o644))
		files = append(files, file)
	}
	slices.Sort(files)
	locator := NewLocator(root, files)
	mark := func(id string) Mark { return Mark{Feature: "cart", ID: id, Rule: "RULE-1"} }
	for proof, want := range map[Proof]string{
		{Package: "example.com/shop/cart", Test: "TestEmpty/sub"}: "cart/b_test.go",
		{Class: "example.com/tools", Test: "TestEmpty"}:           "tools/c_test.go",
		{File: "one.test.js"}:                                     "web/one.test.js",
		{Class: "tests.test_cart.TestTotal"}:                      "tests/test_cart.py",
		{Mark: mark("PROOF-2")}:                                   "web/one.test.js",
		{Mark: mark("PROOF-3"), Class: "other.test"}:              "web/other.test.js",
		{Mark: mark("PROOF-3")}:                                   "",
	} {
		assert.Equal(t, want, locator.File(proof, "web"), proof)
	}
	for written, want := range map[string]string{
		"./tests/test_cart.py":                "./tests/test_cart.py",
		"one.test.js":                         "web/one.test.js",
		"./test_cart.py":                      "tests/test_cart.py",
		filepath.Join(root, "cart/a_test.go"): "cart/a_test.go",
		"cart.py":                             "cart.py",
		"":                                    "",
	} {
		assert.Equal(t, want, locator.Written(written, "web"), written)
	}
}

func FuzzMarker(f *testing.F) {
	f.Add("TestA/[proof:cart:PROOF-1:RULE-1:e2e]#01")
	f.Add("[proof:../x:PROOF-1:RULE-1][proof:[proof:a:PROOF-1:RULE-2]")
	f.Fuzz(func(t *testing.T, name string) {
		var r Reading
		r.add(Proof{Test: name}, inName(name))
		for _, p := range r.Proofs {
			require.Contains(t, name, "[proof:"+p.text())
			file := p.Feature + ".proofs-" + p.Tier
			require.Equal(t, file, filepath.Base(file))
			require.False(t, strings.HasPrefix(file, "."))
		}
	})
}
