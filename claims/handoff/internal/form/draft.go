package form

import (
	"cmp"
	"slices"
	"strings"
)

// The names under which a receipt lists what a policy has checked.
const (
	PolicyLoaded   = "policy_loaded"
	PathsChecked   = "restricted_path_check"
	ToolsChecked   = "blocked_action_scan"
	SecretsChecked = "secret_pattern_scan"
)

// PolicyChecks are all of those names.
var PolicyChecks = []string{PolicyLoaded, PathsChecked, ToolsChecked, SecretsChecked}

// Draft is a receipt to write. An empty Verdict, Risk or Confidence is left for its author to fill.
type Draft struct {
	RunID, Time string
	// Project is the checkout's name, and Input says which files the receipt is about.
	Project, Input, Base        string
	Changed, Accepted, Excluded []string
	Findings                    []Finding
	Run, NotRun                 []Entry
	Unverified                  []Claim
	PolicyFile, PolicyVersion   string
	PolicyChecks                []string
	Blocked                     []Block
	Verdict, Risk, Confidence   string
	Next                        []string
	// Judged says that the author has spoken, so that a list with no entry means "none".
	Judged bool
	Extra  []Extra
}

// Finding is something that the author found.
type Finding struct {
	Severity string `json:"severity"`
	Text     string `json:"text"`
}

// Entry is a check. Its Note is its result, or why it has none.
type Entry struct{ Spelling, Label, Note string }

// Claim is something that was not verified.
type Claim struct{ Text, Reason string }

// Extra is a field that no form has.
type Extra struct{ Name, Value string }

// Block is a breach of a policy.
type Block struct {
	Rule   string `json:"rule"`
	Target string `json:"target"`
	Status string `json:"status"`
}

func (b Block) String() string { return b.Rule + ": " + b.Target }

// Reserved reports whether a name has a meaning in some form, and so cannot be that of an [Extra].
func Reserved(name string) bool {
	top, _, _ := strings.Cut(name, ".")
	field, _ := lookUp(top)
	return field != "" || members[Key(top)] != nil || Key(top) == "input_coverage" || Key(top) == "generated_at"
}

// Require adds a field that a policy demands, blank unless it has a default.
func (d *Draft) Require(name string) {
	if !Reserved(name) && !slices.ContainsFunc(d.Extra, func(e Extra) bool { return Key(e.Name) == Key(name) }) {
		d.Extra = append(d.Extra, Extra{name, d.defaults()[Key(name)]})
	}
}

func (d Draft) defaults() map[string]string {
	return map[string]string{"run_id": d.RunID, "workflow": "handoff", "agent": "other"}
}

// spellings has each form's words for the verdicts, and under "" what it says until there is one.
var spellings = map[Form]map[string]string{
	Markdown: {
		Favourable: "no blocking findings", NeedsFollowUp: "needs human follow-up", Changes: "changes requested",
		"": "changes requested / no blocking findings / needs human follow-up",
	},
	V1:    {"": "needs_followup | no_blocking_findings | changes_requested"},
	V2:    {NeedsFollowUp: "needs_human_follow_up", "": "needs_human_follow_up | no_blocking_findings | changes_requested"},
	Audit: {Favourable: "pass", NeedsFollowUp: Incomplete, Changes: "fail", "": Incomplete},
}

// Write gives the draft in one form.
func (d Draft) Write(form Form) ([]byte, error) {
	d.Verdict = cmp.Or(spellings[form][d.Verdict], d.Verdict)
	if form == Markdown {
		return d.markdown(), nil
	}
	return d.json(form)
}
