package form

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/plain"
)

// document is every JSON form. A nil list is a key that the form lacks.
type document struct {
	ReceiptVersion string            `json:"receipt_version,omitempty"`
	Subject        *subject          `json:"subject,omitzero"`
	InputCoverage  *coverage         `json:"input_coverage,omitzero"`
	Extra          map[string]string `json:",embed"` //nolint:staticcheck // It does not know this option of json v2.
	PolicyFile     string            `json:"policy_file,omitempty"`
	PolicyVersion  string            `json:"policy_version,omitempty"`
	Base           string            `json:"base"`
	Scope          struct {
		Changed  []string `json:"changed_paths"`
		Accepted []string `json:"in_scope_paths"`
		Excluded []string `json:"out_of_scope_paths"`
	} `json:"scope"`
	Checks        *checks        `json:"checks,omitzero"`
	ChecksRun     []string       `json:"checks_run,omitzero"`
	Blocked       []Block        `json:"checks_blocked"`
	Evidence      []evidence     `json:"evidence"`
	NotRun        []skipped      `json:"commands_not_run,omitzero"`
	Unverified    []string       `json:"unverified,omitzero"`
	TelemetryGaps []string       `json:"telemetry_gaps,omitzero"`
	Findings      []Finding      `json:"findings"`
	Summary       map[string]int `json:"findings_summary,omitzero"`
	Verdict       string         `json:"verdict"`
	Risk          string         `json:"residual_risk"`
	Confidence    string         `json:"confidence"`
	Next          []string       `json:"next_steps"`
	GeneratedAt   string         `json:"generated_at,omitempty"`
}

type subject struct {
	Name    string `json:"name"`
	Version string `json:"version_or_hash"`
	Type    string `json:"type"`
}

type coverage struct {
	Mode      string   `json:"mode"`
	Sessions  int      `json:"sessions"`
	ToolCalls int      `json:"tool_calls_observed"`
	Tasks     []string `json:"tasks_attempted"`
}

type checks struct {
	Enabled []string  `json:"enabled"`
	Skipped []skipped `json:"skipped"`
}

type skipped struct {
	Check  string `json:"check"`
	Reason string `json:"reason"`
}

type evidence struct {
	Type   string `json:"type"`
	Name   string `json:"name"`
	Label  string `json:"label"`
	Status string `json:"status"`
	Result string `json:"result"`
}

func (d Draft) json(form Form) ([]byte, error) {
	doc := document{
		PolicyFile: d.PolicyFile, PolicyVersion: d.PolicyVersion, Base: d.Base, Blocked: d.Blocked, Findings: d.Findings, Next: d.Next,
		Verdict: d.Verdict, Risk: cmp.Or(d.Risk, "low | medium | high"), Confidence: cmp.Or(d.Confidence, "high | medium | low"),
		Evidence: each(d.Run, func(e Entry) evidence {
			return evidence{"command", plain.Line(e.Spelling), e.Label, "executed", e.Note}
		}),
		Extra: d.defaults(),
	}
	doc.Scope.Changed, doc.Scope.Accepted, doc.Scope.Excluded = each(d.Changed, plain.Line), d.Accepted, d.Excluded
	labels := each(d.Run, func(e Entry) string { return e.Label })
	ran := append(slices.Clone(labels), d.PolicyChecks...)
	notRun := each(d.NotRun, func(e Entry) skipped { return skipped{e.Label, e.Note} })
	gaps := each(d.Unverified, func(c Claim) string { return c.Text + " (" + c.Reason + ")" })
	if form == Audit {
		doc.ReceiptVersion, doc.GeneratedAt, doc.Subject = auditVersion, d.Time, &subject{d.Project, d.Input, "repo"}
		doc.InputCoverage = &coverage{Mode: "log", Sessions: min(len(d.Run), 1), ToolCalls: len(d.Run), Tasks: labels}
		doc.Checks, doc.TelemetryGaps, doc.Summary, doc.Extra = &checks{ran, notRun}, gaps, map[string]int{}, map[string]string{}
		for _, level := range Severities {
			doc.Summary[level] = len(slices.DeleteFunc(slices.Clone(d.Findings), func(f Finding) bool { return f.Severity != level }))
		}
	} else {
		// A reader of the plain form knows nothing of commands_not_run.
		doc.ChecksRun, doc.NotRun = ran, notRun
		doc.Unverified = append(each(notRun, func(s skipped) string { return "check " + s.Check + " (" + s.Reason + ")" }), gaps...)
	}
	for _, extra := range d.Extra {
		doc.Extra[extra.Name] = extra.Value
	}
	data, err := json.Marshal(doc, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(data, '\n'), err
}
