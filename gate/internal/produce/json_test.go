package produce

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/internal/config"
)

const goodDocument = `{"run":{"ok":true},"total":3,"skipped":["c"],"cases":[{"id":"a","is":"ok"},{"id":"b","is":"ok"},{"id":"c"}]}`

func jsonSpec(required ...string) Spec {
	return Spec{Producer: config.ProducerJSON, RequiredTests: required, JSON: &config.JSONPaths{
		Pass: "run.ok", Tests: "total", Skipped: "skipped", Passed: `cases.#(is=="ok")#.id`,
	}}
}

func TestJSONIsReadStrictly(t *testing.T) {
	const malformed = "error output-malformed"
	result := attempt(t, jsonSpec("a"), 0, goodDocument+"\n")
	require.Equal(t, "pass", brief(t, result))
	assert.Equal(t, &outcome.Counts{Passed: 2, Skipped: 1}, result.Tests)
	assert.Equal(t, []outcome.Skip{{Name: "c"}}, result.Skipped)
	nested := func(depth int) string { return `{"x":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "," }
	for _, c := range []struct{ old, wrong, want string }{
		{goodDocument, " \n", "error output-missing"},
		{goodDocument, strings.TrimSuffix(goodDocument, "}"), "error output-cut-short"},
		{goodDocument, goodDocument + "{}", malformed},
		{goodDocument, goodDocument + " failed", malformed},
		{goodDocument, "\ufeff" + goodDocument, malformed},
		{goodDocument, "null", malformed},
		{"{", nested(255), "pass"},
		{"{", nested(256), malformed},
		{"true", "false", "fail tests-failed"},
		{"true", `true,"ok":false`, malformed},
		{"true", `"true"`, malformed},
		{"true", "1", malformed},
		{"true", "[true]", malformed},
		{"true", "null", malformed},
		{`"ok":`, `"OK":`, malformed},
		{`"b"`, "\"\xff\"", malformed},
		{`"b"`, "2", malformed},
		{"3", `"3"`, malformed},
		{"3", "3.5", malformed},
		{"3", "-3", malformed},
		{"3", "99999999999999999999", malformed},
		{"3", "[{},{},{}]", "pass"},
		{"3", "2", "error counts-contradicted"},
		{"3", "4", "error counts-contradicted"},
		{`"skipped"`, `"left"`, malformed},
		{`"a"`, `"z"`, "error required-test-missing"},
		{`["c"]`, `["a"]`, "error required-test-skipped"},
	} {
		assert.Equal(t, c.want, brief(t, attempt(t, jsonSpec("a"), 0, strings.Replace(goodDocument, c.old, c.wrong, 1))), "%.80s", c.wrong)
	}
}

func TestJSONWithCountsAlone(t *testing.T) {
	spec := Spec{Producer: config.ProducerJSON, JSON: &config.JSONPaths{Pass: "ok", Tests: "n", Skipped: "s"}}
	for document, want := range map[string]struct {
		brief string
		tests *outcome.Counts
	}{
		`{"ok":true,"n":3,"s":1}`:  {"pass", &outcome.Counts{Passed: 2, Skipped: 1}},
		`{"ok":false,"n":3,"s":1}`: {"fail tests-failed", nil},
		`{"ok":true,"n":0,"s":0}`:  {"error no-tests", &outcome.Counts{}},
		`{"ok":true,"n":3,"s":3}`:  {"error all-tests-skipped", &outcome.Counts{Skipped: 3}},
		`{"ok":true,"n":3,"s":4}`:  {"error counts-contradicted", nil},
	} {
		result := attempt(t, spec, 0, document)
		assert.Equal(t, want.brief, brief(t, result), document)
		assert.Equal(t, want.tests, result.Tests, document)
	}
}

func TestJSONReportReplacesStdout(t *testing.T) {
	spec := jsonSpec()
	spec.Reports = []string{"*.json"}
	assert.Equal(t, "pass", brief(t, attempt(t, spec, 0, "chatter", "a.json", goodDocument)))
	assert.Equal(t, "error output-missing", brief(t, attempt(t, spec, 0, goodDocument)))
	assert.Equal(t, "error output-malformed", brief(t, attempt(t, spec, 0, "", "a.json", goodDocument, "b.json", goodDocument)))
}

func TestJSONListsHoldOnlyTests(t *testing.T) {
	read := func(modifier, tests, skipped string) outcome.Result {
		spec := Spec{Producer: config.ProducerJSON, JSON: &config.JSONPaths{Pass: "ok", Tests: "n" + modifier, Skipped: "s"}}
		return attempt(t, spec, 0, `{"ok":true,"n":`+tests+`,"s":`+skipped+`}`)
	}
	for _, list := range []string{"[[],[]]", "[0,0]", "[3]", "[null]", "[false]", `["a",[]]`, `[0,{}]`} {
		for _, result := range []outcome.Result{read("", list, "0"), read("", "3", list)} {
			require.Equal(t, "error output-malformed", brief(t, result), list)
			assert.Contains(t, result.Diagnostics[0], "@flatten")
		}
	}
	assert.Equal(t, "error no-tests", brief(t, read("|@flatten", "[[],[]]", "[]")))
	assert.Equal(t, &outcome.Counts{Passed: 2, Skipped: 1}, read("|@flatten", `[[{},{}],["c"]]`, `["c"]`).Tests)
}
