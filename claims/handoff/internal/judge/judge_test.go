package judge_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/handoff/internal/facts"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/judge"
	"github.com/surety/surety/claims/handoff/internal/policy"
	"github.com/surety/surety/gate"
)

var (
	head, base = strings.Repeat("a", 40), strings.Repeat("b", 40)
	forms      = []form.Form{form.Markdown, form.V1, form.V2, form.Audit}
	judgement  = judge.Judgement{Accepted: []string{"src/"}, Risk: "low", Confidence: "high", Findings: []string{"src/lease.go:2 is slow"}}
)

func fixture(t *testing.T, name string) string {
	text, err := os.ReadFile("../../testdata/" + name)
	require.NoError(t, err)
	return string(text)
}

func surveyed(label, outcome string, argv ...string) gate.Surveyed {
	c := gate.Surveyed{Argv: argv, Source: "surety.yaml:2"}
	c.Standing = gate.Standing{Label: label, Outcome: outcome, Required: true, Blocks: outcome != "pass" && outcome != "waived"}
	if outcome == "waived" {
		c.Waiver = &gate.Waiver{Author: "A", Reason: "it failed, `x` passed"}
	} else if outcome != "pending" {
		c.Attempts = []gate.Attempt{{State: outcome, Outcome: outcome}}
	}
	return c
}

// world is facts of which every fixture is true.
func world() facts.Facts {
	return facts.Facts{
		Project: "lease", Head: head, Diff: facts.Diff{Base: base, Changed: []string{"src/lease.go"}},
		Commits: map[string]facts.Commit{base: {Base: base}, head: {Base: head, Alike: true}},
		Checks:  []gate.Surveyed{surveyed("unit", "pass", "go", "test", "./...")},
		Files:   map[string]facts.File{"src/lease.go": {Path: "src/lease.go", Exists: true, Lines: 2}},
	}
}

func underPolicy(t *testing.T, f *facts.Facts, edits ...string) {
	p, err := policy.Parse("policy.json", []byte(strings.NewReplacer(edits...).Replace(fixture(t, "policy.json"))))
	require.NoError(t, err)
	f.Policies, f.PolicyFiles = policy.Set{p}, map[string]bool{"policy.json": true}
}

func check(t *testing.T, text string, f facts.Facts) judge.Report {
	r, err := form.Parse("r", []byte(text))
	require.NoError(t, err)
	return judge.Check("r", []byte(text), r, f)
}

// twin is a fixture, or the world, with one thing changed.
type twin struct {
	old, new string
	change   func(*facts.Facts)
	want     judge.Outcome
	// because is in a statement that has the wanted effect.
	because string
}

func judgeTwins(t *testing.T, name string, twins []twin) {
	text := fixture(t, name)
	for _, c := range append(twins, twin{want: judge.Pass}) {
		f := world()
		if name == "v2.json" {
			underPolicy(t, &f)
		}
		if c.change != nil {
			c.change(&f)
		}
		require.Contains(t, text, c.old)
		report := check(t, strings.Replace(text, c.old, c.new, 1), f)
		var deciding []judge.Statement
		for _, s := range report.Statements {
			if s.Effect == c.want {
				deciding = append(deciding, s)
			}
		}
		assert.Equal(t, c.want, report.Outcome, "%s: %+v\n%+v", name, c, report.Statements)
		assert.Contains(t, fmt.Sprint(deciding), c.because, name)
	}
}

func unit(outcome string) func(*facts.Facts) {
	return func(f *facts.Facts) { f.Checks[0] = surveyed("unit", outcome, "go", "test", "./...") }
}

func also(outcome string, required bool, argv ...string) func(*facts.Facts) {
	return func(f *facts.Facts) {
		c := surveyed("lint", outcome, append(argv, "vet")...)
		c.Required, c.Blocks = required, c.Blocks && required
		f.Checks = append(f.Checks, c)
	}
}

func changes(paths ...string) func(*facts.Facts) {
	return func(f *facts.Facts) { f.Diff.Changed = paths }
}

func TestCommandsNeedEvidence(t *testing.T) {
	for _, name := range []string{"receipt.md", "v1.json", "v2.json", "audit.json"} {
		judgeTwins(t, name, []twin{
			{change: unit("pending"), want: judge.Incomplete, because: "unit: pending"},
			{change: unit("error"), want: judge.Incomplete, because: "no result"},
			{change: unit("waived"), want: judge.Incomplete, because: "waived by A"},
			{change: unit("fail"), want: judge.Finding, because: "contradicted finding unit: failed"},
			{change: func(f *facts.Facts) { f.Checks = nil }, want: judge.Incomplete, because: "no check has this label"},
			{change: func(f *facts.Facts) { f.Checks[0].Required = false }, want: judge.Incomplete, because: "informational"},
			{change: func(f *facts.Facts) { f.Checks[0].AfterFailure, f.Checks[0].Blocks = true, true }, want: judge.Finding, because: "after a failure"},
			{change: also("fail", true), want: judge.Finding, because: "lint is left out"},
			{change: also("pending", true), want: judge.Incomplete, because: "lint is left out"},
			{change: also("waived", true), want: judge.Incomplete, because: "lint is left out"},
			{change: also("fail", false), want: judge.Pass},
			{change: func(f *facts.Facts) { f.Moved = true }, want: judge.Incomplete, because: "while they were read"},
			{change: func(f *facts.Facts) { f.Claims = []claims.Claim{{ID: "fast", Status: claims.Failing}} }, want: judge.Finding, because: "fast"},
		})
	}
	const ran, notRun = "`go test ./...` (passed)", "not run: none"
	judgeTwins(t, "receipt.md", []twin{
		{old: ran, new: "none", want: judge.Incomplete, because: "some command passed"},
		{old: ran, new: "unit, pytest", want: judge.Incomplete, because: "pytest"},
		{old: ran, new: "unit: `go test -race ./...`", want: judge.Incomplete, because: "-race"},
		{old: ran, new: "unit failed", want: judge.Finding, because: "contradicted"},
		{old: ran, new: "unit failed", change: unit("fail"), want: judge.Finding, because: "checked finding"},
		{old: ran, new: "unit, lint passed", change: also("fail", false), want: judge.Finding, because: "contradicted"},
		{old: ran, new: "unit, lint failed", change: also("fail", false), want: judge.Pass},
		{old: ran, new: "unit, lint passed", change: also("pending", false), want: judge.Incomplete, because: "lint: pending"},
		{old: notRun, new: "not run: lint (waived)", change: also("waived", true), want: judge.Pass},
		{old: notRun, new: "not run: lint (waived)", change: also("pending", true), want: judge.Finding, because: "contradicted"},
		{old: notRun, new: "not run: lint", change: also("pending", true), want: judge.Incomplete, because: "it is required"},
		{old: notRun, new: "not run: lint", change: also("fail", true), want: judge.Finding, because: "contradicted"},
		{old: "- Confidence: high\n", new: "- Confidence: high\n\n```json\n" + strings.Replace(fixture(t, "v1.json"), "go test", "make", 1) + "```", want: judge.Incomplete, because: "make"},
	})
}

func TestScopeAndCitationsMustHold(t *testing.T) {
	for _, name := range []string{"receipt.md", "v1.json"} {
		judgeTwins(t, name, []twin{
			{change: changes("src/lease.go", "srcx/a.go"), want: judge.Finding, because: "changed outside it: srcx/a.go"},
			{old: "vendor/", new: "src/gen/", change: changes("src/gen/a.go"), want: judge.Finding, because: "changed all the same"},
			{old: "vendor/", new: "src/[", want: judge.Incomplete, because: "no path or glob"},
			{old: "vendor/", new: "lease.go", want: judge.Incomplete, because: "it may mean src/lease.go"},
			{old: "vendor/", new: "/top/src", change: func(f *facts.Facts) { f.Top = "/top" }, want: judge.Incomplete, because: "it may mean"},
			{change: func(f *facts.Facts) { f.Files = nil }, want: judge.Finding, because: "there is no src/lease.go"},
		})
	}
	judgeTwins(t, "receipt.md", []twin{
		{old: "go:2", new: "go:3", want: judge.Finding, because: "its last is 2"},
		{old: "vendor/", new: "anything outside `src/` and go.mod", want: judge.Pass},
		{old: "vendor/", new: "what is outside the task and src/", want: judge.Finding, because: "changed all the same"},
		{old: "the unit tests", new: "`store.Open` reads no keys/a.pem", want: judge.Pass},
		{old: "the unit tests", new: "all of src/a.dart, with no fault", want: judge.Finding, because: "there is no src/a.dart"},
		{old: "go:2", new: "go:0", want: judge.Finding, because: "no such line"},
		{old: "go:2", new: "go:1-99999999999999999999", want: judge.Finding, because: "no such line"},
		{old: "src/, go.mod", new: "whatever was needed", want: judge.Incomplete, because: "names no path"},
		{old: "src/, go.mod", new: "none", want: judge.Finding, because: "changed outside it"},
		{old: "- Out of", new: "- Changed files: src/a.go\n- Out of", want: judge.Finding, because: "changed too: src/lease.go"},
	})
	judgeTwins(t, "v1.json", []twin{
		{old: `"out_of_scope_paths": ["vendor/"]`, new: `"out_of_scope": ["src/"]`, want: judge.Finding, because: "changed all the same"},
		{old: `"type": "file"`, new: `"type": "file", "lines": [1, "2-3"]`, want: judge.Finding, because: "no such line"},
	})
	judgeTwins(t, "audit.json", []twin{
		{old: "v1.4", new: head, want: judge.Pass},
		{old: "v1.4", new: base, want: judge.Incomplete, because: "the evidence is about commit aaaa"},
	})
}

func TestOnlyWhatCouldHaveFailedIsCalledChecked(t *testing.T) {
	status := func(f facts.Facts, name, text string) judge.Status {
		statements := check(t, fixture(t, name), f).Statements
		return statements[slices.IndexFunc(statements, func(s judge.Statement) bool { return s.Text == text })].Status
	}
	f := world()
	assert.Equal(t, judge.AuthorsWord, status(f, "receipt.md", "vendor/"))
	f.Present = []string{"vendor/a"}
	assert.Equal(t, judge.Checked, status(f, "receipt.md", "vendor/"))
	f.Ignored = []string{"vendor/b"}
	assert.Equal(t, judge.AuthorsWord, status(f, "receipt.md", "vendor/"))
	underPolicy(t, &f)
	assert.Equal(t, judge.Checked, status(f, "v2.json", form.SecretsChecked))
	underPolicy(t, &f, "secret_patterns", "secrets")
	assert.Equal(t, judge.AuthorsWord, status(f, "v2.json", form.SecretsChecked))
}

func TestARecordedBaseCannotHideTheChange(t *testing.T) {
	later := func(kept []string, omitted string) func(*facts.Facts) {
		return func(f *facts.Facts) {
			f.Diff.Changed, f.Wider = kept, &facts.Diff{Base: "older", Changed: append([]string{omitted}, kept...)}
		}
	}
	const old = `"agent"`
	recorded := `"base": "` + base + `", ` + old
	judgeTwins(t, "v1.json", []twin{
		{old: old, new: recorded, change: later(nil, "src/a.go"), want: judge.Incomplete, because: "leaves out src/a.go"},
		{old: old, new: recorded, change: later([]string{"src/lease.go"}, "ci.sh"), want: judge.Incomplete, because: "leaves out ci.sh"},
		{old: old, new: recorded, change: later([]string{"src/lease.go"}, "src/a.go"), want: judge.Pass},
		{old: old, new: `"base": "gone", ` + old, want: judge.Incomplete, because: "names no commit"},
	})
}

func TestOnlyAFilledAndFavourableReceiptPasses(t *testing.T) {
	const verdict = "no blocking findings"
	judgeTwins(t, "receipt.md", []twin{
		{old: verdict, new: "changes requested", want: judge.Finding, because: "not done"},
		{old: verdict, new: "needs human follow-up", want: judge.Incomplete, because: "open"},
		{old: verdict, new: verdict + " / changes requested", want: judge.Incomplete, because: "not filled in"},
		{old: verdict, new: "", change: changes("ci.sh"), want: judge.Incomplete, because: "not filled in"},
		{old: "risk: low", new: "risk: low / medium / high", want: judge.Incomplete, because: "not filled in"},
		{old: "- Confidence: high", new: "", want: judge.Incomplete, because: "not filled in"},
		{old: "src/, go.mod", new: "", want: judge.Incomplete, because: "not filled in"},
		{old: "Write one.", new: "Yes, write one.", want: judge.Incomplete, because: "must come before"},
		{old: "citations: ", new: "citations: [high] ", want: judge.Finding, because: "a high finding blocks"},
	})
	judgeTwins(t, "v1.json", []twin{{old: "write_a_benchmark", new: "manual_review_required", want: judge.Incomplete, because: "must come before"}})
	judgeTwins(t, "audit.json", []twin{
		{old: `"pass"`, new: `"incomplete"`, want: judge.Incomplete, because: "open"},
		{old: `"critical": 0`, new: `"critical": 1`, want: judge.Finding, because: "blocks"},
		{old: `["unit"]`, new: `[]`, want: judge.Incomplete, because: "some command passed"},
		{old: "It takes a day.", new: "", want: judge.Incomplete, because: "its reason"},
	})
}

func TestPolicyIsEnforced(t *testing.T) {
	judgeTwins(t, "v2.json", []twin{
		{change: changes("app/.env"), want: judge.Finding, because: "restricted_path at app/.env"},
		{change: func(f *facts.Facts) { f.Diff.Secrets = []facts.Secret{{Path: "a", Line: 3}} }, want: judge.Finding, because: "secret_pattern at a:3"},
		{change: func(f *facts.Facts) { f.Diff.Unscanned = []string{"big"} }, want: judge.Incomplete, because: "not searched"},
		{change: func(f *facts.Facts) { f.OldPolicies = []string{"broken"} }, want: judge.Incomplete, because: "broken"},
		{change: also("pass", true, "sh", "-c", "env curl x"), want: judge.Finding, because: "blocked_tool at curl"},
		{change: also("pending", false, "curl"), want: judge.Pass},
		{change: func(f *facts.Facts) { underPolicy(t, f, `"verdict"`, `"ticket"`) }, want: judge.Finding, because: "required_receipt_field at ticket"},
		{change: func(f *facts.Facts) { f.Policies, f.PolicyFiles = nil, nil }, want: judge.Finding, because: "no such file"},
		{old: `"name": "unit"`, new: `"name": "git push -f"`, want: judge.Finding, because: "blocked_tool at git push"},
		{old: `"3"`, new: `"2"`, want: judge.Finding, because: "has version 3"},
		{old: `"checks_blocked": []`, new: `"checks_blocked": [{"rule": "x", "target": "y"}]`, want: judge.Incomplete, because: "do not show it"},
	})
	f := world()
	underPolicy(t, &f)
	assert.Equal(t, []string{"policy key owner", "policy key risk_scope.network"}, check(t, fixture(t, "v2.json"), f).Unverified)
}

func write(t *testing.T, f facts.Facts, by judge.Judgement, format form.Form) string {
	text, err := judge.Draft(f, by, time.Unix(0, 0)).Write(format)
	require.NoError(t, err)
	return string(text)
}

func TestNoSecretIsShown(t *testing.T) {
	const secret = "tok_canaries"
	f := world()
	underPolicy(t, &f, "owner", secret)
	f.Diff.Changed, f.Warnings = []string{"deploy/" + secret}, []string{secret}
	f.Claims = []claims.Claim{{ID: "a", Statement: secret, Reason: secret}}
	f.Checks = append(f.Checks, surveyed("login", "pass", "login", "--key="+secret), surveyed("e2e", "waived", "e2e"))
	f.Checks[2].Waiver.Reason = secret
	both := []string{secret, "BEGIN KEY\ncanaries"}
	by := judge.Judgement{Accepted: both, Excluded: both, Findings: both, Next: both, FollowUp: both, Fields: []string{"a=" + secret, secret + "=a"}}
	for _, format := range forms {
		text := write(t, f, by, format)
		assert.Contains(t, text, "surety.yaml:2 (the command of login)")
		assert.NotContains(t, fmt.Sprint(text, check(t, text, f), judge.Notes(judge.Draft(f, by, time.Time{}), f)), "canaries")
	}
	f = world()
	underPolicy(t, &f, `"BEGIN KEY"`, `"BEGIN KEY|BEGIN BOTH\\n.*"`)
	for text, line := range map[string]string{
		strings.Replace(fixture(t, "receipt.md"), "still reads", secret+".go:1", 1):                      "r:11",
		strings.Replace(fixture(t, "receipt.md"), "still reads", `tok\_canaries`, 1):                     "r:11",
		strings.Replace(fixture(t, "receipt.md"), "wall clock", "BEGIN BOTH\n- canaries", 1):             "r:11",
		strings.Replace(fixture(t, "receipt.md"), "wall clock", "BEGIN KEY\n\n```\nx\ncanaries\n```", 1): "r:11",
		strings.Replace(fixture(t, "v1.json"), "go test ./...", `login \u0074ok_canaries now`, 1):        "r:11",
	} {
		report := check(t, text, f)
		assert.Equal(t, []form.Block{{Rule: "secret_pattern", Target: line, Status: "blocked_by_policy"}}, report.Blocked)
		assert.NotContains(t, fmt.Sprint(report), "canaries")
	}
}

func conforms(t *testing.T, schema, text string) error {
	compiled, err := jsonschema.NewCompiler().Compile("../../../../docs/schemas/completion-" + schema + ".json")
	require.NoError(t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader([]byte(text)))
	require.NoError(t, err)
	return compiled.Validate(value)
}

var schemas = map[form.Form]string{form.V1: "receipt.v1", form.V2: "receipt.v2", form.Audit: "audit.0.1"}

func TestDraftsRoundTrip(t *testing.T) {
	followUp, blocking, ticket := judgement, judgement, judgement
	followUp.FollowUp, blocking.Findings, ticket.Fields = []string{"ask"}, []string{"high: it leaks"}, []string{"Ticket=12"}
	requires := func(f *facts.Facts) {
		underPolicy(t, f, `"verdict"`, `"ticket", "run_id", "scope.in_scope_paths", "checks_run", "checks_blocked", "unverified", "evidence", "next_steps"`,
			"BEGIN KEY", "(?i)secret|[0-9a-f]{40}")
	}
	for i, c := range []struct {
		by     judge.Judgement
		change func(*facts.Facts)
		want   judge.Outcome
	}{
		{judgement, also("waived", true), judge.Pass},
		{judgement, also("fail", false), judge.Pass},
		{judgement, changes("src/a\n`b\xff", "src/none "), judge.Pass},
		{ticket, requires, judge.Pass},
		{judgement, requires, judge.Incomplete},
		{judge.Judgement{}, unit("pass"), judge.Incomplete},
		{followUp, unit("pass"), judge.Incomplete},
		{judgement, also("pending", true), judge.Incomplete},
		{judgement, also("error", true), judge.Incomplete},
		{judgement, also("fail", true), judge.Finding},
		{blocking, unit("pass"), judge.Finding},
	} {
		for _, format := range forms {
			f := world()
			if format == form.V2 {
				underPolicy(t, &f)
			}
			if c.change(&f); format == form.V1 && f.Policies != nil {
				continue
			}
			text := write(t, f, c.by, format)
			report := check(t, text, f)
			assert.Equal(t, c.want, report.Outcome, "%d: %s\n%+v", i, text, report.Statements)
			assert.Equal(t, []form.Form{format}, report.Forms)
			assert.NotContains(t, fmt.Sprint(report.Statements), judge.Contradicted, text)
			if format != form.Markdown {
				assert.NoError(t, conforms(t, schemas[format], text))
			}
		}
	}
}

func TestSchemasTakeTheFixturesAndNoBadTwin(t *testing.T) {
	for _, c := range [][4]string{
		{"receipt.v1", "v1.json", "no_blocking_findings", "fine"},
		{"receipt.v1", "v1.json", `"name"`, `"nome"`},
		{"receipt.v1", "v1.json", `["vendor/"]`, `"vendor/"`},
		{"receipt.v2", "v2.json", `"policy_file"`, `"policy"`},
		{"receipt.v2", "v2.json", `"low"`, `"lowish"`},
		{"audit.0.1", "audit.json", `"low": 1`, `"low": -1`},
		{"audit.0.1", "audit.json", `"0.1"`, `"0.2"`},
		{"policy", "policy.json", `"3"`, `3`},
		{"policy", "policy.json", `"curl"`, `" "`},
	} {
		text := fixture(t, c[1])
		assert.NoError(t, conforms(t, c[0], text))
		assert.Error(t, conforms(t, c[0], strings.Replace(text, c[2], c[3], 1)), c)
	}
}

// Held against the whole scope afresh, these entries take many minutes.
func TestAScopeMayListEachFileOfALargeChange(t *testing.T) {
	f := world()
	for i := range 3000 {
		f.Diff.Changed = append(f.Diff.Changed, fmt.Sprintf("z/%04d", i))
	}
	text := strings.Replace(fixture(t, "receipt.md"), "src/, go.mod", "\n  - "+strings.Join(f.Diff.Changed, "\n  - "), 1)
	assert.Equal(t, judge.Pass, check(t, text, f).Outcome)
	assert.Equal(t, judge.Finding, check(t, strings.Replace(text, "  - z/1500\n", "", 1), f).Outcome)
}
