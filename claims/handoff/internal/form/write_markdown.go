package form

import (
	"cmp"
	"strings"

	md "github.com/surety/surety/internal/markdown"
)

// prose is text that can neither be markup nor start a field.
func prose(text string) string {
	text = md.Text(text)
	if _, field, _ := (line{text: text}).label(); field != "" {
		return strings.ReplaceAll(text, ":", `\:`)
	}
	return text
}

// markdown keeps its author's code spans, which may hold a citation.
func (f Finding) markdown() string {
	parts := strings.Split(f.Text, "`")
	if len(parts)%2 == 0 {
		return f.Severity + ": " + md.Text(f.Text)
	}
	text := f.Severity + ": "
	for i, part := range parts {
		if i%2 == 1 && strings.TrimSpace(part) != "" {
			text += md.Code(part)
		} else {
			// The bars keep the spaces at its ends, and come back escaped.
			text += strings.TrimSuffix(strings.TrimPrefix(md.Text("|"+part+"|"), `\|`), `\|`)
		}
	}
	return text
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (d Draft) markdown() []byte {
	var b md.Builder
	field := func(name, value string) { b.Item(0, "%s", strings.TrimSpace(name+": "+value)) }
	list := func(name, ifEmpty string, values []string) {
		if len(values) > 0 {
			ifEmpty = ""
		}
		field(name, ifEmpty)
		for _, value := range values {
			b.Item(1, "%s", value)
		}
	}
	entry := func(e Entry) string { return md.Code(e.Spelling) + " — check " + e.Label + ": " + md.Text(e.Note) }
	none := map[bool]string{true: "none"}[d.Judged]

	b.Block("# Completion receipt")
	b.Block("Scope:")
	field("Source reviewed", "commit "+md.Text(d.Input))
	field("Base", d.Base)
	list("Changed files", "none", each(d.Changed, md.Code))
	list("Accepted scope", "", each(d.Accepted, md.Code))
	list("Out of scope", none, each(d.Excluded, md.Code))
	b.Block("Claims checked:")
	for _, name := range []string{"Changed behavior/contracts inspected", "Risk areas inspected", "Tests considered", "Negative constraints checked"} {
		field(name, "")
	}
	b.Block("Evidence:")
	list("Findings with file/line citations", none, each(d.Findings, Finding.markdown))
	list("Commands run", "none", each(d.Run, entry))
	list("Commands not run", "none", each(d.NotRun, entry))
	field("Files or areas not inspected", "")
	if b.Block("Unverified claims:"); len(d.Unverified) == 0 {
		b.Item(0, "none")
	}
	for _, claim := range d.Unverified {
		b.Item(0, "Claim: %s\n  Reason it is unverified: %s\n  Follow-up needed:", md.Text(claim.Text), md.Text(claim.Reason))
	}
	if len(d.PolicyChecks) > 0 {
		if b.Block("Policy:"); d.PolicyFile != "" {
			field("Policy file", md.Code(d.PolicyFile))
			field("Policy version", md.Code(d.PolicyVersion))
		}
		list("Checks run", "", each(d.PolicyChecks, md.Code))
		list("Checks blocked", "none", each(d.Blocked, func(b Block) string { return md.Code(b.String()) }))
	}
	if len(d.Extra) > 0 {
		b.Block("Details:")
	}
	for _, extra := range d.Extra {
		field(strings.ReplaceAll(Key(extra.Name), "_", " "), md.Text(extra.Value))
	}
	b.Block("Verdict:")
	field("Verdict", d.Verdict)
	field("Residual risk", cmp.Or(d.Risk, "low / medium / high"))
	field("Confidence", cmp.Or(d.Confidence, "high / medium / low"))
	list("Next steps", none, each(d.Next, prose))
	return []byte(b.String())
}
