// Package judge holds a completion receipt against the facts, and drafts one from them. It is pure.
package judge

import (
	"slices"

	"github.com/surety/surety/claims/handoff/internal/facts"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/policy"
)

// Outcome is the answer, or what one statement does to it. The empty one is no pass.
type Outcome string

// The outcomes.
const (
	Pass       Outcome = "pass"
	Finding    Outcome = "finding"
	Incomplete Outcome = "incomplete"
)

// Status is what the evidence says of a statement.
type Status string

// The statuses.
const (
	Checked      Status = "checked"
	Contradicted Status = "contradicted"
	Unsupported  Status = "unsupported"
	AuthorsWord  Status = "authors-word"
)

// Statement is something that a receipt says, or ought to.
type Statement struct {
	Field form.Field `json:"field"`
	// Line is 0 for what the receipt leaves out.
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Status Status `json:"status"`
	// Effect is Finding or Incomplete if the statement stands in the way of a pass. A true one may.
	Effect Outcome `json:"effect,omitempty"`
	Detail string  `json:"detail,omitempty"`
}

// Report is the judgement of a receipt. It holds no secret that a policy knows.
type Report struct {
	Outcome Outcome     `json:"outcome"`
	File    string      `json:"file"`
	Forms   []form.Form `json:"forms"`
	// Base is the commit from which Changed were changed, and BaseFrom says who chose it.
	Base       string       `json:"base"`
	BaseFrom   facts.Origin `json:"baseFrom"`
	Changed    []string     `json:"changed"`
	Policies   []string     `json:"policies"`
	Statements []Statement  `json:"statements"`
	Blocked    []form.Block `json:"checks_blocked"`
	// Unverified is what a policy asks and Surety cannot enforce, and the claims that are not evidenced.
	Unverified []string `json:"unverified"`
	Warnings   []string `json:"warnings"`
}

type judge struct {
	facts.Facts
	receipt form.Receipt
	report  Report
	scope   scope
	// secretLines are those of the file on which a secret lies.
	secretLines []policy.Match
	// secretIn is the field whose items may still be part of a secret.
	secretIn form.Field
	// shown says that a command which the receipt says was run has a verified receipt.
	shown bool
	// changes and breaches have each changed file and each block, as a receipt spells them.
	changes, breaches map[string]bool
}

// Check judges a receipt, whose file has this name and text.
func Check(file string, text []byte, r form.Receipt, f facts.Facts) Report {
	f.Policies = allowingOwnWords(f)
	j := judge{Facts: f, receipt: r, secretLines: f.Policies.SecretsInReceipt(text)}
	j.report = Report{File: file, Forms: r.Forms, Base: f.Diff.Base, BaseFrom: f.Diff.Origin, Changed: f.Diff.Changed, Warnings: f.Warnings}
	j.readScope()
	j.enforce()
	for _, item := range r.Items {
		j.item(item)
	}
	j.diff()
	j.omissions()
	j.report.Outcome = conclude(j.report.Statements, j.shown)
	return j.report.redacted(f.Policies)
}

// conclude lets a finding outrank all doubt, and gives a pass only on some evidence.
func conclude(statements []Statement, shown bool) Outcome {
	has := func(effect Outcome) bool {
		return slices.ContainsFunc(statements, func(s Statement) bool { return s.Effect == effect })
	}
	switch {
	case has(Finding):
		return Finding
	case has(Incomplete) || !shown:
		return Incomplete
	}
	return Pass
}

// ruling is the judgement of one statement.
type ruling struct {
	status Status
	effect Outcome
	detail string
}

func checked(detail string) ruling      { return ruling{Checked, "", detail} }
func contradicted(detail string) ruling { return ruling{Contradicted, Finding, detail} }
func unsupported(detail string) ruling  { return ruling{Unsupported, Incomplete, detail} }
func taken(detail string) ruling        { return ruling{AuthorsWord, "", detail} }

func (r ruling) with(effect Outcome) ruling {
	r.effect = effect
	return r
}

var rules = map[form.Field]func(*judge, form.Item) ruling{
	form.Base: (*judge).base, form.Subject: (*judge).subject, form.Changed: (*judge).changed,
	form.Accepted: (*judge).accepted, form.Excluded: (*judge).excluded,
	form.Inspected: (*judge).citations, form.Findings: (*judge).finding,
	form.Run: (*judge).run, form.NotRun: (*judge).notRun, form.Checks: (*judge).checkRun,
	form.PolicyFile: (*judge).policyFile, form.PolicyVersion: (*judge).policyVersion, form.Blocked: (*judge).blocked,
	form.FollowUp: (*judge).followUp, form.Next: (*judge).followUp, form.Verdict: (*judge).verdict,
}

func (j *judge) item(item form.Item) {
	r := taken("")
	if rule := rules[item.Field]; item.Unfilled {
		r = unsupported("not filled in")
	} else if rule != nil {
		r = rule(j, item)
	}
	// A template's example paths are not its author's statements.
	if r.status == Contradicted && item.Field == form.Inspected && j.isTemplate() {
		r.effect = Incomplete
	}
	if j.withholds(item) {
		item.Text, r.detail = policy.Withheld, ""
	}
	j.say(item.Field, item.Line, item.Text, r)
}

func (j *judge) say(field form.Field, line int, text string, r ruling) {
	j.report.Statements = append(j.report.Statements, Statement{field, line, text, r.status, r.effect, r.detail})
}

// isTemplate says that there is no verdict, without which a receipt claims nothing.
func (j *judge) isTemplate() bool { return len(j.receipt.Of(form.Verdict)) == 0 }

func (r Report) redacted(policies policy.Set) Report {
	r.File = policies.Redact(r.File)
	for _, list := range []*[]string{&r.Changed, &r.Policies, &r.Unverified, &r.Warnings} {
		*list = redactAll(policies, *list)
	}
	for i, s := range r.Statements {
		r.Statements[i].Text, r.Statements[i].Detail = policies.Redact(s.Text), policies.Redact(s.Detail)
	}
	return r
}

func redactAll(policies policy.Set, texts []string) []string {
	redacted := make([]string, len(texts))
	for i, text := range texts {
		redacted[i] = policies.Redact(text)
	}
	return redacted
}
