package config_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

const checks = `checks:
  - {label: lint, run: [make, lint]}
  - label: unit
    run: [go, test, -json, ./...]
    cwd: ./store/
    env: &env {CGO_ENABLED: 0, EMPTY: ""}
    outputs: [./cover.out, build/]
    timeout: 24h
    producer: go-test
    requiredTests: [TestPut]
    reuse: {env: [CI], tools: [go], inputs: [.env], probes: [[go, env]]}
  - label: scan
    run: [scan]
    env: {<<: *env, EMPTY: no}
    producer: json
    reports: ["out/*.json"]
    json: {pass: ok, tests: total}
    findingCodes: [2]
    skipCodes: [77]
policy:
  waivers: block
`

func TestChecksGetTheirDefaults(t *testing.T) {
	c, err := load(t, checks)
	require.NoError(t, err)
	line := func(n int) config.Pos { return config.Pos{File: config.FileName, Line: n} }
	assert.Equal(t, []config.Check{{
		Pos: line(2), Label: "lint", Run: []config.Word{"make", "lint"}, Cwd: ".",
		Timeout: 15 * time.Minute, Producer: "exit-code", FindingCodes: []int{1},
	}, {
		Pos: line(3), Label: "unit", Run: []config.Word{"go", "test", "-json", "./..."}, Cwd: "store",
		Env: map[string]config.Word{"CGO_ENABLED": "0", "EMPTY": ""}, Outputs: []string{"cover.out", "build/**"},
		Timeout: 24 * time.Hour, Producer: "go-test", FindingCodes: []int{1}, RequiredTests: []string{"TestPut"},
		Reuse: &config.Reuse{Env: []string{"CI"}, Tools: []string{"go"}, Inputs: []string{".env"}, Probes: [][]config.Word{{"go", "env"}}},
	}, {
		Pos: line(12), Label: "scan", Run: []config.Word{"scan"}, Cwd: ".",
		Env: map[string]config.Word{"CGO_ENABLED": "0", "EMPTY": "no"}, Timeout: 15 * time.Minute,
		Producer: "json", Reports: []string{"out/*.json"}, JSON: &config.JSONPaths{Pass: "ok", Tests: "total"},
		FindingCodes: []int{2}, SkipCodes: []int{77},
	}}, c.Checks)
	assert.Equal(t, config.Policy{PassAfterFailure: "allow", Waivers: "block"}, c.Policy)

	c, err = load(t, "checks: [{label: a, run: [a], skipCodes: [1]}, {label: b, run: [b], findingCodes: []}]")
	require.NoError(t, err)
	assert.Empty(t, c.Checks[0].FindingCodes)
	assert.Empty(t, c.Checks[1].FindingCodes)
	assert.Equal(t, config.Policy{PassAfterFailure: "allow", Waivers: "allow"}, c.Policy)
}

func TestWordsStayAsWritten(t *testing.T) {
	words := []string{"true", "True", "30", "010", "0x1F", "1_000", "1.10", "1e3", "-1", "+1", ".inf", ".NaN", "null", "~", "2024-01-02", "--", "99999999999999999999"}
	for _, list := range []string{" [" + strings.Join(words, ", ") + "]", "\n    - " + strings.Join(words, "\n    - ")} {
		c, err := load(t, "checks:\n  - label: a\n    run:"+list)
		require.NoError(t, err)
		require.Len(t, c.Checks[0].Run, len(words))
		for i, word := range words {
			assert.Equal(t, config.Word(word), c.Checks[0].Run[i])
		}
	}
}

func TestEachFaultOfACheckIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, wrong, want string }{
		{"label: unit", "label: lint", `:3: check "lint": already declared at surety.yaml:2`},
		{"label: unit", "label: ünit", "a label is up to 64"},
		{"label: unit", "label: " + strings.Repeat("u", 65), "a label is up to 64"},
		{"[scan]", "[]", `:12: check "scan": run names no program`},
		{"[scan]", `[""]`, "run names no program"},
		{"[scan]", "scan --all", ":13: run must be a list"},
		{"[scan]", "[scan, {a: b}]", ":13: an entry of run must be one word"},
		{"[scan]", `[scan, "\0"]`, "run holds a NUL"},
		{"./store/", "../store", "cwd: \"../store\" must be a path below the root"},
		{"./store/", "/store", "must be a path below the root"},
		{"CGO_ENABLED: 0", "A=B: 0", `env: "A=B" is not a valid name`},
		{"CGO_ENABLED: 0", "EMPTY: 0", `:6: duplicate key "EMPTY"`},
		{"CGO_ENABLED: 0", "A: [0]", ":6: A must be one word"},
		{"{<<: *env, EMPTY: no}", "\n      A:", "A must be one word; if it is empty"},
		{"{<<: *env, EMPTY: no}", "[A=b]", ":14: env must be a mapping"},
		{"build/", "../build", `outputs: "../build" must be a glob below the root`},
		{"build/", `"{a,../b}/c"`, "must be a glob below the root"},
		{"build/", `"{a,/b}"`, "must be a glob below the root"},
		{"build/", `""`, "must be a glob below the root"},
		{"build/", `"a["`, "is not a valid glob"},
		{"build/", "cover.out", `outputs lists "cover.out" twice`},
		{"outputs: [", "allowRewrite: [/a, ", `allowRewrite: "/a" must be a glob below the root`},
		{"[.env]", "[/etc/hosts]", "reuse.inputs: \"/etc/hosts\" must be a glob below the root"},
		{"out/*.json", "../*.json", "reports: \"../*.json\" must be a glob below the root"},
		{"[CI]", "[CI=1]", `reuse.env: "CI=1" is not a valid name`},
		{"tools: [go]", `tools: [""]`, "reuse.tools names no program"},
		{"[[go, env]]", "[[]]", "reuse.probes names no program"},
		{"24h", "24h1s", "timeout is past the limit of 24h"},
		{"timeout: 24h", `sourceOnly: " "`, "sourceOnly is empty"},
		{"timeout: 24h", "sourceOnly: " + strings.Repeat("é", 501), "limit of 500 characters"},
		{"timeout: 24h", "empirical: true", "an empirical check is never reused"},
		{"[2]", "[0]", ":18: an entry of findingCodes must be a whole number"},
		{"[77]", "[256]", "the exit code 256 is not from 1 to 255"},
		{"[77]", "[2]", "the exit code 2 stands twice"},
		{"go-test", "gotest", `unknown producer "gotest"; the nearest is "go-test"`},
		{"go-test", "exit-code", "requiredTests goes with the producer go-test or junit or json, not exit-code"},
		{"go-test", "junit", "the producer junit needs reports"},
		{"producer: go-test", "producer: junit\n    reports: [./out/*.json]", `reads "out/*.json" too; give each check its own file`},
		{"go-test", "json", "the producer json needs json"},
		{"producer: json", "producer: junit", "json goes with the producer json, not junit"},
		{"producer: json", "producer: go-test", "reports goes with the producer junit or json, not go-test"},
		{`["out/*.json"]`, "[a, b]", "the producer json reads one report"},
		{"pass: ok", `pass: ""`, "json.pass is empty"},
		{", tests: total", "", ":17: json lacks tests"},
		{"skipCodes: [77]", "requiredTests: [a]", "requiredTests needs json.passed"},
		{"[TestPut]", `[""]`, "an entry of requiredTests is empty"},
		{"waivers: block", "waivers: deny", `:21: policy: waivers must be allow or block, not "deny"`},
		{"waivers: block", "passAfterFailure: never", "passAfterFailure must be allow or block"},
	} {
		require.Contains(t, checks, c.old)
		_, err := load(t, strings.Replace(checks, c.old, c.wrong, 1))
		assert.ErrorContains(t, err, c.want, c.wrong)
	}
}

func TestOneFileHoldsThePolicy(t *testing.T) {
	c, err := load(t, "include: [a.yaml]", "a.yaml", checks)
	require.NoError(t, err)
	assert.Len(t, c.Checks, 3)
	assert.Equal(t, config.PolicyBlock, c.Policy.Waivers)
	_, err = load(t, "include: [a.yaml]\npolicy: {waivers: allow}", "a.yaml", checks)
	assert.EqualError(t, err, "surety.yaml:2: policy: already declared at a.yaml:21")
}
