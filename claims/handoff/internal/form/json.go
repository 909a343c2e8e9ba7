package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/jsondoc"
)

const auditVersion = "0.1"

// members reads each key that has a meaning. Any form may have any of them.
var members = map[string]func(*reader, jsondoc.Value){
	"receipt_version":  func(*reader, jsondoc.Value) {},
	"base":             oneText(Base),
	"policy_file":      oneText(PolicyFile),
	"policy_version":   oneText(PolicyVersion),
	"verdict":          oneText(Verdict),
	"residual_risk":    oneText(Risk),
	"confidence":       oneText(Confidence),
	"checks_run":       texts(Checks),
	"next_steps":       texts(Next),
	"unverified":       anyValues(Unverified),
	"telemetry_gaps":   anyValues(Unverified),
	"checks_blocked":   (*reader).blocked,
	"scope":            (*reader).scope,
	"evidence":         (*reader).evidence,
	"findings":         (*reader).findings,
	"commands_not_run": (*reader).notRun,
	"subject":          (*reader).subject,
	"checks":           (*reader).checks,
	"findings_summary": (*reader).summary,
}

func (r *reader) json(text []byte, line int) {
	doc, err := jsondoc.Parse(text, r.at(line))
	if err != nil {
		r.Err = cmp.Or(r.Err, err)
		return
	}
	since, form, needs := len(r.Items), V1, []Field{Accepted, Verdict, Risk}
	switch version := doc.Get("receipt_version"); {
	case version.Kind != "":
		if form, needs = Audit, []Field{Subject, Verdict}; r.As(version, jsondoc.String).Text != auditVersion {
			r.Fail(version.Pos, `the only known "receipt_version" is %q`, auditVersion)
		}
	case doc.Get("policy_file").Kind != "" || doc.Get("policy_version").Kind != "":
		form, needs = V2, []Field{PolicyFile, Verdict, Risk}
	case !slices.ContainsFunc([]string{"verdict", "run_id", "checks_run", "evidence"}, func(key string) bool { return doc.Get(key).Kind != "" }):
		r.Fail(doc.Pos, "this is no completion receipt: it has no key such as \"verdict\"; `surety handoff new --json` writes one")
	}
	r.Forms = append(r.Forms, form)
	for _, member := range doc.Inner {
		r.markAll(member.Key, member)
		if read := members[Key(member.Key)]; read != nil {
			read(r, member)
		} else {
			r.other(member)
		}
	}
	r.require(since, needs...)
}

// markAll records the fields at any depth of objects, each by its dotted name. A known name counts alone too.
func (r *reader) markAll(name string, v jsondoc.Value) {
	_, several := choose(v.Text, levels)
	filled := v.Kind != "" && (v.Kind != jsondoc.String || (strings.TrimSpace(v.Text) != "" && !placeholder.MatchString(v.Text) && !several))
	r.mark(name, filled)
	if field, _ := lookUp(v.Key); field != "" {
		r.mark(v.Key, filled)
	}
	if v.Kind == jsondoc.Object {
		for _, member := range v.Inner {
			r.markAll(name+"."+member.Key, member)
		}
	}
}

var backticked = regexp.MustCompile("`([^`]*)`")

func (r *reader) addText(field Field, v jsondoc.Value, text string) {
	r.add(field, v.Pos.Line, 0, backticked.ReplaceAllString(withoutMarks.Replace(text), opens+"$1"+closes))
}

func (r *reader) unfilled(field Field, v jsondoc.Value, name string) {
	r.Items = append(r.Items, Item{Field: field, Line: v.Pos.Line, Text: name, Unfilled: true})
}

// other lists a member whose meaning is not known.
func (r *reader) other(v jsondoc.Value) {
	if field, _ := lookUp(v.Key); slices.Contains(borrowed, field) {
		r.labelled(field, v)
		return
	}
	blank := func(v jsondoc.Value) bool {
		return v.Kind == jsondoc.String && (v.Text == "" || placeholder.MatchString(v.Text))
	}
	if blank(v) || slices.ContainsFunc(v.Inner, blank) {
		r.unfilled(Other, v, v.Key)
	} else {
		r.addText(Other, v, v.Key+": "+v.String())
	}
}

// borrowed are the fields that JSON may hold under a label of the Markdown form.
var borrowed = []Field{Run, Excluded, Findings, FollowUp}

// labelled reads such a member as the Markdown form would, so that it is not taken for the author's word.
func (r *reader) labelled(field Field, v jsondoc.Value) {
	values := []jsondoc.Value{v}
	if v.Kind == jsondoc.List {
		values = v.Inner
	}
	for _, value := range values {
		switch {
		case field == Run && value.Kind == jsondoc.Object:
			r.command(value, r.ran(value))
		case field != Run || value.Kind == jsondoc.String:
			r.addText(field, value, value.String())
		default:
			r.addText(Other, value, v.Key+": "+value.String())
		}
	}
}

func oneText(field Field) func(*reader, jsondoc.Value) {
	return func(r *reader, v jsondoc.Value) {
		if r.addText(field, v, r.As(v, jsondoc.String).Text); strings.TrimSpace(v.Text) == "" {
			r.unfilled(field, v, "")
		}
	}
}

func texts(field Field) func(*reader, jsondoc.Value) {
	return func(r *reader, list jsondoc.Value) {
		for _, v := range r.Each(list, jsondoc.String) {
			r.addText(field, v, v.Text)
		}
	}
}

func anyValues(field Field) func(*reader, jsondoc.Value) {
	return func(r *reader, list jsondoc.Value) {
		for _, v := range r.As(list, jsondoc.List).Inner {
			r.addText(field, v, v.String())
		}
	}
}

func (r *reader) text(object jsondoc.Value, key string) string {
	return r.As(object.Get(key), jsondoc.String).Text
}
