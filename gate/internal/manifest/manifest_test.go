package manifest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
)

const (
	commit = "0123456789abcdef0123456789abcdef01234567"
	sha256 = commit + "89abcdef0123456789abcdef"
	check  = `{"label": "unit", "cwd": "../project", "command": {"executable": "go", "args": ["test", ""]},
		"expectedSha": "` + commit + `", "sourceOnly": null, "resultFile": "unit/result.json",
		"allowRewrite": ["gen/**"], "allowDaemons": true, "note": "for another tool"}`
)

func listing(checks ...string) []byte {
	return []byte(`{"checks": [` + strings.Join(checks, ",") + `]}`)
}

func edited(t *testing.T, edits ...gatetest.Edit) string {
	return string(gatetest.Apply(t, []byte(check), edits...))
}

func set(path, json string) gatetest.Edit { return gatetest.Edit{Path: path, JSON: json} }

func TestParse(t *testing.T) {
	m, fault := manifest.Parse(listing(check), "/stored/evidence")
	require.Nil(t, fault)
	assert.Equal(t, []manifest.Entry{{ResultFile: "unit/result.json", Check: decide.Check{
		Label: "unit", Cwd: "/stored/project", Argv: []string{"go", "test", ""}, Mode: receipt.Committed, Identity: commit,
		AllowRewrite: []string{"gen/**"}, AllowDaemons: true,
	}}}, m.Entries)
}

// kept is a check as `surety run` writes it down.
func kept(t *testing.T, edits ...gatetest.Edit) string {
	digest := `"` + sha256 + `"`
	return edited(t, append([]gatetest.Edit{
		set("expectedSha", ``), set("resultFile", ``), set("worktree", digest), set("declaration", digest), set("outputs", `["build/**"]`),
	}, edits...)...)
}

func TestChecksThatUseTheHistory(t *testing.T) {
	source := kept(t, set("label", `"site"`), set("worktree", ``), set("sourceOnly", `"site"`), set("fingerprint", `"`+sha256+`"`))
	m, fault := manifest.Parse(listing(kept(t), source), "/stored/evidence")
	require.Nil(t, fault)
	assert.Equal(t, manifest.Entry{Declaration: sha256, Check: decide.Check{
		Label: "unit", Cwd: "/stored/project", Argv: []string{"go", "test", ""}, Mode: receipt.Worktree, Identity: sha256,
		Outputs: []string{"build/**"}, AllowRewrite: []string{"gen/**"}, AllowDaemons: true,
	}}, m.Entries[0])
	assert.Equal(t, sha256, m.Entries[1].Fingerprint)
}

func TestInvalidCheck(t *testing.T) {
	first := edited(t, set("label", `"first"`), set("resultFile", `"first/result.json"`))
	for want, checks := range map[reason.Code][]string{
		"check-not-object": {`"unit"`, `null`, `[]`},
		"invalid-label":    {edited(t, set("label", `"-unit"`)), edited(t, set("label", `7`)), edited(t, set("label", ``))},
		"invalid-path":     {edited(t, set("cwd", `""`)), edited(t, set("cwd", `"a\u0000"`))},
		"invalid-result-path": {
			edited(t, set("resultFile", `"result.json"`)), edited(t, set("resultFile", `"/unit/result.json"`)),
			edited(t, set("resultFile", `"../unit/result.json"`)), edited(t, set("resultFile", `"unit/./result.json"`)),
		},
		"invalid-command":            {edited(t, set("command", `"go test"`)), edited(t, set("command/args", ``)), edited(t, set("command/args", `[1]`))},
		"identity-not-exclusive":     {edited(t, set("sourceOnly", `"archive"`)), edited(t, set("expectedSha", ``)), kept(t, set("sourceOnly", `"archive"`))},
		"invalid-digest":             {kept(t, set("worktree", `"`+commit+`"`)), kept(t, set("fingerprint", `""`)), kept(t, set("declaration", `7`))},
		"invalid-outputs":            {kept(t, set("outputs", `"build"`)), kept(t, set("outputs", `["/build"]`))},
		"invalid-expected-sha":       {edited(t, set("expectedSha", `"0123456"`)), edited(t, set("expectedSha", `"`+strings.ToUpper(commit)+`"`))},
		"invalid-source-description": {edited(t, set("expectedSha", ``), set("sourceOnly", `" "`))},
		"invalid-allow-rewrite":      {edited(t, set("allowRewrite", `"go.sum"`)), edited(t, set("allowRewrite", `["["]`))},
		"invalid-allow-daemons":      {edited(t, set("allowDaemons", `"true"`))},
		"duplicate-check":            {edited(t, set("label", `"first"`)), edited(t, set("resultFile", `"first/result.json"`))},
	} {
		for _, second := range checks {
			_, fault := manifest.Parse(listing(first, second), "/stored")
			require.NotNil(t, fault, second)
			assert.Equal(t, want, fault.Code, second)
			assert.Equal(t, new(1), fault.Index, second)
		}
	}
}

func TestInvalidDocument(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for text, want := range map[string]string{
		``:                                  "manifest-unreadable: the file is empty",
		"{\n\"checks\": [\n{},]}":           "manifest-unreadable: line 3: not valid JSON",
		"{\n\"checks\": [":                  "manifest-unreadable: line 2: not valid JSON",
		"{\"checks\": [],\n\"checks\": []}": "manifest-unreadable: line 2: not valid JSON: duplicate",
		"{}\n{}":                            "manifest-unreadable: line 2: more follows",
		nested(257):                         "manifest-unreadable: line 1: deeper than the nesting limit of 256",
		nested(256):                         "manifest-checks-missing",
		`{}`:                                "manifest-checks-missing",
		`{"checks": []}`:                    "manifest-checks-missing",
		`{"checks": ` + check + `}`:         "manifest-checks-missing",
	} {
		_, fault := manifest.Parse([]byte(text), "/stored")
		require.NotNil(t, fault, text)
		assert.Contains(t, fault.Error(), want)
		assert.Nil(t, fault.Index)
	}
}

func TestParserAgreesWithPublishedSchema(t *testing.T) {
	validate := gatetest.Schema(t, "manifest.json")
	require.NoError(t, validate(gatetest.Read(t, "manifest.json")))
	accepted := map[bool]int{}
	agree := func(text []byte) {
		_, fault := manifest.Parse(text, "/stored")
		err := validate(text)
		require.Equal(t, err == nil, fault == nil, "%s: the parser says %v, the schema %v", text, fault, err)
		accepted[fault == nil]++
	}
	for _, sound := range []string{check, edited(t, set("expectedSha", `null`), set("sourceOnly", `"archive"`)), kept(t, set("fingerprint", `null`))} {
		for edit := range gatetest.Damage([]byte(sound)) {
			agree(listing(string(gatetest.Apply(t, []byte(sound), edit))))
		}
	}
	for edit := range gatetest.Damage(listing(check)) {
		agree(gatetest.Apply(t, listing(check), edit))
	}
	assert.Greater(t, accepted[true], 100)
	assert.Greater(t, accepted[false], 500)
}
