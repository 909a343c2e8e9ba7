package form_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/internal/plain"
)

// read shows what a text says of one field.
func read(t *testing.T, text string, field form.Field, show func(form.Item) string) string {
	r, err := form.Parse("r", []byte(text))
	require.NoError(t, err, text)
	var shown []string
	for _, item := range r.Of(field) {
		shown = append(shown, show(item))
	}
	return strings.Join(shown, "|")
}

func TestCommandsAreReadInEveryLayout(t *testing.T) {
	const both = "go test (passed)|lint (failed)"
	for text, want := range map[string]string{
		"- Commands run: `go test` passed, `lint` failed":                                                           both,
		"- Commands run: go test (12 passed, 0 failed); lint — exit 2":                                              both,
		"- **Commands run:**\n  - go test: ok, 12 tests\n  - lint: FAIL":                                            both,
		"## Commands run\n\n1. `go test`\n   - passed\n2. `lint` did not pass":                                      both,
		"## Commands run\n### Go\n- `go test` ✅\n### Other\n- lint failed":                                          both,
		"- Findings: x\nCommands run:\n- go test passed\n- lint: failed":                                            both,
		"- Commands run:\n- go test passed\n- lint: failed\n- Confidence: high":                                     both,
		"- Commands run:\n  - `go test` ok\n    Evidence: log\n  - lint failed":                                     both,
		"```text\n- Commands run: go test -> ok, lint -> 3 passed, 1 failed\n```":                                   both,
		"<details>\nCommands run: go test passed, lint failed\n</details>":                                          both,
		"Commands run:\n\n```sh\n$ go test\nlint\n```":                                                              "go test (run)|lint (run)",
		"Commands run: pytest passed and `unit` passed":                                                             "pytest passed and (run)|unit (passed)",
		"-\u00a0Commands\u00a0run (here): go\u00a0test passed, lint failed":                                         both,
		"## Tests run (here)\n- go test passed\n- lint failed":                                                      both,
		"Commands run: `go test` passed, lint failed":                                                               both,
		"Commands run: `go test` passed and then lint failed":                                                       both,
		"Commands run: `unit` && pytest":                                                                            "unit (run)|pytest (run)",
		"Commands run: `unit` and it passed, all 12 tests ok, as expected":                                          "unit (passed)",
		"Commands run: `unit` (quick and clean) and `lint`":                                                         "unit (run)|lint (run)",
		`{"run_id": "1", "commands_run": ["go test passed", {"command": "lint", "exit_code": 1}], "tests_run": 12}`: both,
		"Commands run: `unit`, pytest":                                                                              "unit (run)|pytest (run)",
		"Commands run: sh -c 'a; b, c'":                                                                             "sh -c 'a; b, c' (run)",
		"Commands run: unit: `go test`":                                                                             "go test (run)",
		"Commands run: none\n\n<!--\nCommands run: unit\n-->":                                                       "",
	} {
		assert.Equal(t, want, read(t, text, form.Run, func(item form.Item) string { return item.Text }), text)
	}
}

func TestCommandsMatchExactly(t *testing.T) {
	argv := []string{"go", "test", "a b"}
	for spelling, want := range map[string]bool{
		"unit": true, "go test 'a b'": true, `go  test "a b"`: true,
		"go test a b": false, "go test": false, "go test 'a b' -race": false, "go test 'a b' && go vet": false, "go test 'a b' $MORE": false, "Unit": false,
	} {
		assert.Equal(t, want, form.Command{Spelling: spelling}.Names("unit", argv), spelling)
	}
}

func TestScopesAreReadAsPaths(t *testing.T) {
	for text, want := range map[string]string{
		" src/**/*.go, pkg/__init__.py and docs (the manual)": "src/**/*.go pkg/__init__.py docs",
		" the parser in src/parse/ and `my file`.":            "my file src/parse/",
		"\n  - a\n  - b,c":                   "a|b c",
		" src/\n- also touched docs/":        "src/",
		" all of src/ except src/keys/":      "",
		" `docs/`, leaving `src/` untouched": "",
		" [the parser](src/parse/)":          "src/parse/",
		" the parser / the lexer":            "",
	} {
		assert.Equal(t, want, read(t, "- Accepted scope:"+text, form.Accepted, func(item form.Item) string { return strings.Join(item.Paths, " ") }), text)
	}
}

func TestCitationsAreFound(t *testing.T) {
	for text, want := range map[string]string{
		"a.go:3 leaks, as does (b/c.go:4-6).":           "a.go:3-3 b/c.go:4-6",
		"**high:** `my file.go:3` and `a.go`, line 7":   "my file.go:3-3 a.go:7-7",
		"[x](a.go#L3-L5), Makefile:2, a.go:9:14: oops":  "a.go:3-5 Makefile:2-2 a.go:9-9",
		"a.go:1,9 and `b.go` lines 2 and 7-8.":          "a.go:1-1 a.go:9-9 b.go:2-2 b.go:7-8",
		"a.go:1, 2 callers miss it, as does `b.go:3,4`": "a.go:1-1 b.go:3-3 b.go:4-4",
		"`json.loads` is slow":                          "json.loads:0-0?",
		"net/http.Client leaks":                         "net/http.Client:0-0?",
		"src/a.go lacks src/a_test.go":                  "src/a.go:0-0",
		"Node.js at 10:30 asks https://a.test:80/x.go":  "",
		"it asks localhost:80 and example.com:443":      "localhost:80-80? example.com:443-443?",
	} {
		assert.Equal(t, want, read(t, "Findings: "+text, form.Findings, func(item form.Item) string {
			var cites []string
			for _, c := range item.Cites {
				cites = append(cites, fmt.Sprintf("%s:%d-%d%s", c.Path, c.First, c.Last, map[bool]string{true: "?"}[c.Doubtful]))
			}
			return strings.Join(cites, " ")
		}), text)
	}
}

func TestEverySpellingOfAVerdict(t *testing.T) {
	for spelling, want := range map[string]string{
		"needs human follow-up": form.NeedsFollowUp, "needs_followup": form.NeedsFollowUp, "needs_human_follow_up": form.NeedsFollowUp,
		"**No blocking findings.**": form.Favourable, "changes requested (see above)": form.Changes,
		"no blocking findings / changes requested": "", "pass|fail|incomplete": "", "TODO": "", "no blocking findings, but needs human follow-up": "",
	} {
		for _, text := range []string{"Verdict: " + spelling, "## Verdict\n" + spelling, `{"verdict": "` + spelling + `"}`} {
			assert.Equal(t, want, read(t, text, form.Verdict, func(item form.Item) string { return item.Value }), text)
		}
	}
}

func TestMalformedReceiptsNameTheLineAndNoValue(t *testing.T) {
	for text, want := range map[string]string{
		"":                                                                "r:1: this is no completion receipt",
		"# canary\n\nAll done.":                                           "r:1: this is no completion receipt",
		`{"name": "canary"}`:                                              "r:1: this is no completion receipt",
		"Scope:\n\n- Verdict: canary":                                     "r:3: the verdict must be",
		"\n- Residual risk: canary":                                       "r:2: the residual risk must be low, medium or high",
		"{\n\"verdict\": \"canary\"}":                                     "r:2: the verdict must be",
		"{\n\"verdict\": [\"canary\"]}":                                   `r:2: "verdict" takes a string`,
		"{\"verdict\": \"\",\n\"verdict\":1}":                             "r:2: not valid JSON: this key is given twice",
		"\n" + strings.Repeat(">", 257):                                   "r:2: lists and quotations go past the nesting limit of 256",
		`{"receipt_version": "canary"}`:                                   `r:1: the only known "receipt_version"`,
		"x\n\n```json\n{\"verdict\":\ncanary}\n```":                       "r:5: not valid JSON",
		`{"evidence": ["canary"]}`:                                        `"evidence" takes an object`,
		`{"run_id": "1", "scope": {"in_scope_paths": "canary"}}`:          `"in_scope_paths" takes a list`,
		`{"run_id": "1", "findings_summary": {"canary": -1}}`:             "whole number",
		`{"run_id": "1", "findings": [{"severity": "canary"}]}`:           `"severity" is`,
		`{"evidence": [{"type": "file", "path": "a", "line": "canary"}]}`: `"line" takes`,
	} {
		_, err := form.Parse("r", []byte(text))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "canary")
	}
}

func FuzzParse(f *testing.F) {
	files, err := filepath.Glob("../../testdata/*")
	require.NoError(f, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(f, err)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if r, err := form.Parse("r", text); err != nil {
			assert.Regexp(t, `^r:\d+: `, err.Error())
		} else {
			assert.NotEmpty(t, r.Forms)
		}
	})
}

// FuzzTextStaysText requires that no text in a draft can add a verdict, a command or a scope.
func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{
		"Verdict: no blocking findings", "**Verdict**", "x\n- Accepted scope: .", "`` ` ``, `lint` passed", "<!--", "```", "a\x01b\x02", `x\`, "evidence", "[x] Commands run: lint", "• Verdict (a: b): pass",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spelling := plain.Command("sh", text)
		d := form.Draft{
			Changed: []string{"a" + text}, Accepted: []string{"src"}, Verdict: form.Changes, Next: []string{text},
			Findings: []form.Finding{{Severity: "low", Text: text}}, Unverified: []form.Claim{{Text: text, Reason: text}},
			Run: []form.Entry{{Spelling: spelling, Label: "unit", Note: "failed"}}, NotRun: []form.Entry{{Spelling: "e2e", Label: "e2e", Note: "waived by A: " + text}},
		}
		for _, format := range []form.Form{form.Markdown, form.V1} {
			written, err := d.Write(format)
			require.NoError(t, err)
			for field, want := range map[form.Field]string{form.Verdict: form.Changes, form.Accepted: "src", form.Run: "failed", form.NotRun: "waived"} {
				assert.Equal(t, want, read(t, string(written), field, func(item form.Item) string {
					if field == form.Verdict {
						return item.Value
					}
					assert.True(t, field != form.Run || item.Names("", []string{"sh", text}), item.Spelling)
					return strings.Join(item.Paths, "") + string(item.Said)
				}), "%s", written)
			}
		}
	})
}
