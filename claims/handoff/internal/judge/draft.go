package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/handoff/internal/facts"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/glob"
	"github.com/surety/surety/claims/handoff/internal/policy"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

// Judgement is what only the author can say.
type Judgement struct {
	// Accepted and Excluded are paths or globs from the top of the checkout.
	Accepted, Excluded []string
	// A finding may start with its severity, as in "high: a.go:3 leaks". By default it is medium.
	Findings         []string
	Risk, Confidence string
	// FollowUp must come before the work is done, and Next need not.
	Next, FollowUp []string
	// Fields are further ones, each as NAME=VALUE.
	Fields []string
}

// Draft writes down the facts and the judgement. It holds no secret that a policy knows.
func Draft(f facts.Facts, by Judgement, now time.Time) form.Draft {
	f.Policies = allowingOwnWords(f)
	e := enforce(f)
	own := func(what string, texts []string) []string {
		for i, text := range texts {
			if e.Holds(text) {
				e.block(secretPattern, fmt.Sprintf("the author's %s %d", what, i+1))
			}
		}
		return redactAll(e.Set, texts)
	}
	d := form.Draft{
		RunID: "run_" + now.UTC().Format("2006-01-02_150405"), Time: now.UTC().Format(time.RFC3339),
		Project: e.Redact(f.Project), Input: f.Head, Base: f.Diff.Base, Changed: redactAll(e.Set, f.Diff.Changed),
		Accepted: own("scope", by.Accepted), Excluded: own("out-of-scope path", by.Excluded), Risk: by.Risk, Confidence: by.Confidence,
		Next: own("next step", by.Next), Judged: len(by.Accepted) > 0 && by.Risk != "" && by.Confidence != "",
	}
	if f.Dirty {
		d.Input += " with uncommitted changes"
	}
	for _, text := range own("follow-up", by.FollowUp) {
		d.Next = append(d.Next, "required: "+text)
	}
	for i, text := range own("finding", by.Findings) {
		severity, _ := form.Severity(by.Findings[i])
		_, text = form.Severity(text)
		d.Findings = append(d.Findings, form.Finding{Severity: cmp.Or(severity, "medium"), Text: text})
	}
	for i, text := range own("field", by.Fields) {
		name, value, _ := strings.Cut(by.Fields[i], "=")
		if text == policy.Withheld {
			value = text
		}
		d.Extra = append(d.Extra, form.Extra{Name: e.Redact(name), Value: value})
	}
	addChecks(&d, f)
	addPolicy(&d, e)
	d.Verdict = verdict(d, f, len(e.gaps) > 0 || len(f.StaleFailures) > 0 || len(by.FollowUp) > 0)
	return d
}

func addChecks(d *form.Draft, f facts.Facts) {
	for _, c := range f.Checks {
		entry := form.Entry{Spelling: plain.Command(c.Argv...), Label: f.Policies.Redact(c.Label), Note: standing(c)}
		if holdsSecret(f.Policies, c.Argv) {
			entry.Spelling = entry.Label
		}
		if c.Waiver != nil && f.Policies.Holds(entry.Note, c.Waiver.Reason) {
			entry.Note = waived + " " + policy.Withheld
		}
		if c.Outcome == passed || c.Outcome == failed {
			d.Run = append(d.Run, entry)
		} else {
			d.NotRun = append(d.NotRun, entry)
		}
	}
	for _, claim := range f.Claims {
		if claim.Status != claims.Evidenced {
			text, reason := f.Policies.Redact(claim.ID)+": "+f.Policies.Redact(claim.Statement), string(claim.Status)+": "+f.Policies.Redact(claim.Reason)
			d.Unverified = append(d.Unverified, form.Claim{Text: text, Reason: reason})
		}
	}
	for _, warning := range f.Warnings {
		d.Unverified = append(d.Unverified, form.Claim{Text: "The checks saw every changed file", Reason: f.Policies.Redact(warning)})
	}
}

func addPolicy(d *form.Draft, e *enforcement) {
	current, _ := e.Current()
	d.PolicyFile, d.PolicyVersion, d.PolicyChecks, d.Blocked = e.Redact(current.Name), e.Redact(current.Version), policyChecks(e.Set), e.blocks
	for _, what := range e.unenforced {
		d.Unverified = append(d.Unverified, form.Claim{Text: what, Reason: "Surety cannot enforce it"})
	}
	for _, gap := range e.gaps {
		d.Unverified = append(d.Unverified, form.Claim{Text: "The policy is kept", Reason: e.Redact(gap)})
	}
	for _, name := range e.All(func(p policy.Policy) []string { return p.RequiredFields }) {
		d.Require(e.Redact(name))
	}
}

// verdict is favourable only once the author has spoken. Until then it is left open, unless the facts are against it.
func verdict(d form.Draft, f facts.Facts, open bool) string {
	some := func(holds func(gate.Surveyed) bool) bool {
		return slices.ContainsFunc(f.Checks, func(c gate.Surveyed) bool { return c.Required && holds(c) })
	}
	changed := glob.Among(f.Diff.Changed)
	strays := len(changed.Inside(d.Excluded)) > 0 || (len(d.Accepted) > 0 && len(changed.Outside(d.Accepted)) > 0)
	switch {
	case some(fails) || len(d.Blocked) > 0 || strays || len(claimsThatAre(claims.Failing, f.Claims)) > 0,
		slices.ContainsFunc(d.Findings, func(finding form.Finding) bool { return form.Blocks(finding.Severity) }):
		return form.Changes
	case open || some(func(c gate.Surveyed) bool { return c.Blocks }) || !some(func(c gate.Surveyed) bool { return c.Outcome == passed }):
		return form.NeedsFollowUp
	case d.Judged:
		return form.Favourable
	}
	return ""
}

// Notes tell the author of a draft what stands between it and a pass.
func Notes(d form.Draft, f facts.Facts) (notes []string) {
	f.Policies = allowingOwnWords(f)
	note := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, f.Policies.Redact(fmt.Sprintf(format, args...)))
		}
	}
	note(true, "changed files: %d, from %s (%s)", len(d.Changed), short(d.Base), f.Diff.Origin)
	note(len(f.Checks) == 0, "no check is declared, so nothing can be shown to have run; add `checks` to surety.yaml, or pass --manifest")
	for _, c := range f.Checks {
		note(c.Blocks, "%s", evidence(c))
	}
	for _, b := range d.Blocked {
		note(true, "blocked: %s at %s", b.Rule, b.Target)
	}
	note(len(f.StaleFailures) > 0, "%s failed when last checked, on other files; run `surety check`", plain.List(f.StaleFailures))
	note(!d.Judged, "yours to fill in: accepted scope, findings, residual risk, confidence, next steps, and then the verdict")
	for _, extra := range d.Extra {
		note(extra.Value == "", "yours to fill in: %s", extra.Name)
	}
	note(d.Verdict == form.Changes, "the verdict is that changes are requested")
	note(d.Verdict == form.NeedsFollowUp, "the verdict is that follow-up is needed")
	return notes
}
