package policy_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/handoff/internal/policy"
)

func parse(tb testing.TB, rules string) policy.Set {
	p, err := policy.Parse("p.json", []byte(`{"policy_version": "1", "risk_scope": {`+rules+`}}`))
	require.NoError(tb, err)
	return policy.Set{p}
}

func TestFaultsNameTheLineAndNoValue(t *testing.T) {
	const start = "{\"policy_version\": \"1\",\n\"risk_scope\": "
	for text, want := range map[string]string{
		``:                         "p.json:1: not valid JSON: it ends too early",
		`[]`:                       "p.json:1: this must be a JSON object",
		`{}`:                       `p.json:1: a policy needs "policy_version"`,
		`{"policy_version": 1}`:    `p.json:1: "policy_version" takes a string here, not a number`,
		start + "{}}\n\ncanary":    "p.json:4: more follows",
		start + "{\n\"a\":canary}": "p.json:3: not valid JSON",
		start + `[]}`:              `p.json:2: "risk_scope" takes an object`,
		start + "{\"canary\": 1,\n\"canary\": 2}}":        "p.json:3: not valid JSON: this key is given twice",
		start + `{"blocked_tools": "canary"}}`:            `p.json:2: "blocked_tools" takes a list`,
		start + `{"blocked_tools": [null]}}`:              "not null",
		start + `{"blocked_tools": [" "]}}`:               "is blank",
		start + `{"restricted_paths": ["canary["]}}`:      "is no glob",
		start + "{\"secret_patterns\": [\n\"canary(\"]}}": "p.json:3: an entry of \"secret_patterns\" is no RE2 regular expression: missing closing )",
		start + `{"secret_patterns": ["(canary)?"]}}`:     "matches the empty text",
		strings.Repeat(`{"a":`, 300):                      "nesting limit of 256",
	} {
		_, err := policy.Parse("p.json", []byte(text))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "canary")
	}
}

func TestBlockedToolsAreFoundBehindWrappers(t *testing.T) {
	set := parse(t, `"blocked_tools": ["curl", "git push", "rm -rf"]`)
	for script, want := range map[string]string{
		`curl x`:                          "curl",
		`/usr/bin/curl x`:                 "curl",
		`env A=1 -u B ./curl`:             "curl",
		`/usr/bin/env -S 'A=1 curl x'`:    "curl",
		`sh -c 'true && c"ur"l x | cat'`:  "curl",
		`bash -euo pipefail -c '\curl'`:   "curl",
		`sh -ec 'x=$(env sh -c "curl")'`:  "curl",
		`sh -c '"$@"' - curl`:             "curl",
		`sh -c 'eval "A=1 curl"'`:         "curl",
		`timeout -s KILL 5 nice curl`:     "curl",
		`git -C x push origin`:            "git push",
		`find . -exec curl {} +`:          "curl",
		`uv run python3 -m curl`:          "curl",
		`npx curl@2`:                      "curl",
		`rm -f x -vr`:                     "rm -rf",
		`rm -r x`:                         "",
		`git pull`:                        "",
		`echo curl`:                       "",
		`env A=curl echo curl`:            "",
		`curly`:                           "",
		`sh -c 'echo "a; curl" # curl'`:   "",
		`sh -c 'command -v curl'`:         "",
		strings.Repeat("nice ", 60) + "x": "",
	} {
		tools, _ := set.BlockedInScript(script)
		assert.Equal(t, want, strings.Join(tools, ","), script)
	}
	for script, want := range map[string]bool{`go test`: true, `"$BIN"/go test $X`: true, `$TOOL x`: false, `if`: false, `echo x | sh`: false, `sh -c "go $X"`: false} {
		_, sure := set.Blocked([]string{"sh", "-c", script})
		assert.Equal(t, want, sure, script)
	}
}

func TestEntriesThatNothingCouldMatchAreNamed(t *testing.T) {
	set := parse(t, `"restricted_paths": ["~/.ssh", "~*", "!a"], "blocked_tools": ["curl | sh", "g++"]`)
	assert.Equal(t, []string{
		"risk_scope.restricted_paths, as to ~/.ssh", "risk_scope.restricted_paths, as to !a", "risk_scope.blocked_tools, as to curl | sh",
	}, set[0].Unenforced)
}

func TestSecretsAreFoundOnNewLinesOnly(t *testing.T) {
	set := parse(t, `"secret_patterns": ["^tok_\\w+$", "BEGIN\\n.*\\nEND"]`)
	text := []byte("tok_old\nx tok_no\ntok_new\nBEGIN\nnew\nEND\n")
	all := set.Secrets(text)
	assert.Equal(t, []policy.Match{{1, 1}, {3, 3}, {4, 6}}, all)
	assert.Equal(t, []policy.Match{{3, 3}, {4, 6}}, policy.Added(all, text, []byte("BEGIN\nold\nEND\ntok_old\n")))
	assert.Equal(t, policy.Withheld, set.Redact("login --with 'tok_abc' now"))
	assert.Equal(t, "token", set.Redact("token"))
}

func FuzzPolicy(f *testing.F) {
	text, err := os.ReadFile("../../testdata/policy.json")
	require.NoError(f, err)
	f.Add(text, "sh -c 'env curl tok_abcdefgh'")
	f.Fuzz(func(t *testing.T, text []byte, script string) {
		p, err := policy.Parse("p.json", text)
		if err != nil {
			assert.Regexp(t, `^p\.json:\d+: `, err.Error())
			return
		}
		set := policy.Set{p}.Allowing()
		tools, _ := set.BlockedInScript(script)
		assert.Subset(t, append(p.BlockedTools, ""), append(tools, ""))
		matches := set.Secrets([]byte(script))
		assert.Empty(t, policy.Added(matches, []byte(script), []byte(script)))
	})
}
