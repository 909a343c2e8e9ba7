// Package form reads and writes completion receipts, as Markdown and in three JSON forms. Every form
// is read into the same list of items. It is pure, and its errors quote nothing from a receipt.
package form

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/jsondoc"
	"github.com/surety/surety/internal/config"
)

// Form is a way to write a receipt.
type Form string

// The forms.
const (
	Markdown Form = "markdown"
	V1       Form = "v1"
	V2       Form = "v2"
	Audit    Form = "audit"
)

// Field is what an item is about.
type Field string

// The fields. Other is any whose meaning Surety does not know.
const (
	Base          Field = "base"
	Subject       Field = "subject"
	Changed       Field = "changed files"
	Accepted      Field = "accepted scope"
	Excluded      Field = "out of scope"
	Inspected     Field = "inspected"
	Findings      Field = "finding"
	Run           Field = "command run"
	NotRun        Field = "command not run"
	Checks        Field = "check run"
	Unverified    Field = "unverified"
	FollowUp      Field = "follow-up"
	Next          Field = "next step"
	PolicyFile    Field = "policy file"
	PolicyVersion Field = "policy version"
	Blocked       Field = "blocked"
	Verdict       Field = "verdict"
	Risk          Field = "residual risk"
	Confidence    Field = "confidence"
	Other         Field = "other"
)

// names lists the [Key] of each known label and JSON key. Those of one row mean the same.
var names = []struct {
	field Field
	keys  string
}{
	{Base, "base"},
	{Changed, "changed_files changed_paths"},
	{Accepted, "accepted_scope in_scope in_scope_paths"},
	{Excluded, "out_of_scope out_of_scope_paths"},
	{Inspected, "source_reviewed"},
	{Inspected, "claims_checked"},
	{Inspected, "changed_behavior_contracts_inspected changed_behaviour_contracts_inspected"},
	{Inspected, "risk_areas_inspected"},
	{Inspected, "tests_considered"},
	{Inspected, "negative_constraints_checked"},
	{Inspected, "evidence"},
	{Findings, "findings findings_with_file_line_citations"},
	{Run, "commands_run commands_executed tests_run"},
	{NotRun, "commands_not_run"},
	{Checks, "checks_run"},
	{Unverified, "unverified unverified_claims telemetry_gaps"},
	{Unverified, "claim"},
	{FollowUp, "follow_up_needed"},
	{Next, "next_steps"},
	{PolicyFile, "policy_file"},
	{PolicyVersion, "policy_version"},
	{Blocked, "checks_blocked"},
	{Verdict, "verdict"},
	{Risk, "residual_risk"},
	{Confidence, "confidence"},
	{Other, "scope"},
	{Other, "files_or_areas_not_inspected"},
	{Other, "reason_it_is_unverified"},
}

var notAlphanumeric = regexp.MustCompile(`[^\pL\pN]+`)

// Key is a name without regard to case and punctuation: "Residual risk" is residual_risk.
func Key(name string) string {
	return strings.Trim(notAlphanumeric.ReplaceAllString(strings.ToLower(name), "_"), "_")
}

// lookUp gives a name's field and its synonyms. The field of an unknown name is empty.
func lookUp(name string) (Field, []string) {
	key := Key(name)
	for _, row := range names {
		if strings.Contains(row.keys, key) && slices.Contains(strings.Fields(row.keys), key) {
			return row.field, strings.Fields(row.keys)
		}
	}
	return "", []string{key}
}

// Receipt is what a file says.
type Receipt struct {
	// Forms has more than one where Markdown holds a JSON block.
	Forms []Form
	Items []Item
	// filled has the [Key] of each field that is there, and says whether it has a value.
	filled map[string]bool
}

// Item is one statement.
type Item struct {
	Field Field
	// Line and Last bound it in the file. They are 0 for a field that is missing.
	Line, Last int
	Text       string
	// Unfilled says that it is blank or still a template's placeholder, though it needs a value.
	Unfilled bool

	// Value is a verdict, level or severity in one spelling, a revision, or a policy's path or version.
	Value string
	// Paths are those of a scope or a list of changes. Vague says that a scope is given in words.
	Paths []string
	Vague bool
	Cites []Citation
	Command
}

// Of returns the filled items of some fields.
func (r Receipt) Of(fields ...Field) (items []Item) {
	for _, item := range r.Items {
		if !item.Unfilled && slices.Contains(fields, item.Field) {
			items = append(items, item)
		}
	}
	return items
}

// Has says whether the receipt has a field of this name, in any of its spellings, and a value for it.
func (r Receipt) Has(name string) (present, filled bool) {
	last := name[strings.LastIndexByte(name, '.')+1:]
	if field, _ := lookUp(last); field != "" {
		name = last
	}
	filled, present = r.filled[Key(name)]
	return present, filled
}

// reader builds a receipt.
type reader struct {
	jsondoc.Reader
	Receipt
	file string
}

func (r *reader) at(line int) config.Pos { return config.Pos{File: r.file, Line: line} }

func (r *reader) mark(name string, filled bool) {
	_, keys := lookUp(name)
	for _, key := range keys {
		r.filled[key] = r.filled[key] || filled
	}
}

// require adds an unfilled item for each field that has no item since the one at this index.
func (r *reader) require(since int, fields ...Field) {
	for _, field := range fields {
		if !slices.ContainsFunc(r.Items[since:], func(item Item) bool { return item.Field == field }) {
			r.Items = append(r.Items, Item{Field: field, Unfilled: true})
		}
	}
}

// Parse reads a receipt in any form. The text is UTF-8 with LF line ends.
func Parse(file string, text []byte) (Receipt, error) {
	r := reader{file: file, Receipt: Receipt{filled: map[string]bool{}}}
	start := bytes.TrimSpace(text)
	if bytes.HasPrefix(start, []byte("{")) || (strings.HasSuffix(strings.ToLower(file), ".json") && !bytes.HasPrefix(start, []byte("```"))) {
		r.json(text, 1)
	} else {
		r.markdown(text)
	}
	if r.Err != nil {
		return Receipt{}, r.Err
	}
	return r.Receipt, nil
}
