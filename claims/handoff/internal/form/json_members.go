package form

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/jsondoc"
)

// This file reads the members of a JSON receipt that have a structure of their own.

func (r *reader) blocked(list jsondoc.Value) {
	for _, v := range r.As(list, jsondoc.List).Inner {
		if rule := r.text(v, "rule"); rule != "" {
			r.addText(Blocked, v, Block{Rule: rule, Target: r.text(v, "target")}.String())
		} else {
			r.addText(Blocked, v, v.String())
		}
	}
}

func (r *reader) scope(scope jsondoc.Value) {
	fields := map[string]Field{"in_scope_paths": Accepted, "out_of_scope_paths": Excluded, "changed_paths": Changed}
	for _, list := range r.As(scope, jsondoc.Object).Inner {
		item := Item{Field: fields[list.Key], Line: list.Pos.Line}
		if item.Field == "" {
			r.other(list)
			continue
		}
		for _, v := range r.Each(list, jsondoc.String) {
			item.Paths, item.Unfilled = append(item.Paths, v.Text), item.Unfilled || v.Text == "" || placeholder.MatchString(v.Text)
		}
		item.Text, item.Unfilled = cmp.Or(strings.Join(item.Paths, ", "), "none"), item.Unfilled || (item.Field == Accepted && item.Paths == nil)
		if item.Paths != nil || item.Field != Excluded {
			r.Items = append(r.Items, item)
		}
	}
}

func (r *reader) command(v jsondoc.Value, c Command) {
	item := Item{Field: Run, Line: v.Pos.Line, Text: c.String(), Command: c, Unfilled: strings.TrimSpace(c.Spelling) == ""}
	if c.Said == Omitted || c.Said == Waived {
		item.Field = NotRun
	}
	r.Items = append(r.Items, item)
}

// ran reads an object that names a command.
func (r *reader) ran(v jsondoc.Value) Command {
	c := Command{Spelling: cmp.Or(r.text(v, "command"), r.text(v, "name")), Label: r.text(v, "label"), Said: Ran}
	for _, note := range []string{r.text(v, "status"), r.text(v, "result"), "exit " + r.As(v.Get("exit_code"), jsondoc.Number).Text} {
		if more := result(note, false); more != Ran && (c.Said == Ran || c.Said == Passed) {
			c.Said = more
		}
	}
	return c
}

func (r *reader) evidence(list jsondoc.Value) {
	for _, v := range r.Each(list, jsondoc.Object) {
		switch kind, command := Key(r.text(v, "type")), r.ran(v); {
		case kind == "command" || (kind != "file" && (r.text(v, "status") == "executed" || command.Said != Ran || v.Get("command").Kind != "")):
			r.command(v, command)
			r.mark("commands_run", true)
		case kind == "file":
			c := r.citation(v)
			r.Items = append(r.Items, Item{Field: Inspected, Line: v.Pos.Line, Text: v.String(), Cites: c, Unfilled: c == nil})
		default:
			since := len(r.Items)
			if r.addText(Inspected, v, v.String()); len(r.Items) > since && v.Get("line").Kind != "" {
				r.Items[since].Cites = append(r.Items[since].Cites, r.citation(v)...)
			}
		}
	}
}

func (r *reader) citation(v jsondoc.Value) []Citation {
	path := cmp.Or(r.text(v, "path"), r.text(v, "file"))
	if path == "" {
		return nil
	}
	all := []Citation{cite(path)}
	for _, key := range []string{"line", "lines", "line_range", "start_line", "end_line", "line_start", "line_end"} {
		if lines := v.Get(key); lines.Kind != "" {
			for text := range strings.SplitSeq(lines.String(), ",") {
				c := cite("file:" + strings.TrimSpace(text))
				if c.Path = all[0].Path; !c.HasLines {
					r.Fail(lines.Pos, `%q takes a line's number, or a range such as "3-9"`, key)
				}
				all = append(all, c)
			}
		}
	}
	return all
}

func (r *reader) findings(list jsondoc.Value) {
	for _, v := range r.As(list, jsondoc.List).Inner {
		since, text := len(r.Items), v.String()
		level := strings.ToLower(r.text(v, "severity"))
		if level != "" && !slices.Contains(Severities, level) {
			r.Fail(v.Get("severity").Pos, `"severity" is critical, high, medium or low`)
		} else if len(v.Inner) == 2 && level != "" && r.text(v, "text") != "" {
			text = level + ": " + r.text(v, "text")
		}
		if r.addText(Findings, v, text); len(r.Items) > since {
			item := &r.Items[since]
			item.Value, item.Cites = cmp.Or(level, item.Value), append(item.Cites, r.citation(v)...)
		}
	}
}

func (r *reader) notRun(list jsondoc.Value) {
	r.mark("commands_not_run", true)
	for _, v := range r.As(list, jsondoc.List).Inner {
		name, reason := cmp.Or(v.Text, r.text(v, "name"), r.text(v, "check")), r.text(v, "reason")
		if r.command(v, Command{Spelling: name, Label: r.text(v, "label"), Said: result(reason, true)}); name != "" && v.Kind == jsondoc.Object && strings.TrimSpace(reason) == "" {
			r.unfilled(NotRun, v, "its reason")
		}
	}
}

func (r *reader) subject(v jsondoc.Value) {
	name, version := r.text(r.As(v, jsondoc.Object), "name"), r.text(v, "version_or_hash")
	unfilled := name == "" || version == "" || placeholder.MatchString(r.text(v, "type"))
	r.Items = append(r.Items, Item{Field: Subject, Line: v.Pos.Line, Text: name + " at " + version, Value: version, Unfilled: unfilled})
}

func (r *reader) checks(checks jsondoc.Value) {
	for _, member := range r.As(checks, jsondoc.Object).Inner {
		switch member.Key {
		case "skipped":
			r.notRun(member)
		case "enabled":
			r.mark("checks_run", true)
			for _, v := range r.Each(member, jsondoc.String) {
				if slices.Contains(PolicyChecks, v.Text) {
					r.addText(Checks, v, v.Text)
				} else {
					r.command(v, Command{Spelling: v.Text, Said: Ran})
				}
			}
		default:
			r.other(member)
		}
	}
}

func (r *reader) summary(counts jsondoc.Value) {
	for _, v := range r.As(counts, jsondoc.Object).Inner {
		count, err := strconv.ParseUint(v.Text, 10, 64)
		if err != nil || v.Kind != jsondoc.Number {
			r.Fail(v.Pos, `each count in "findings_summary" is a whole number from 0`)
		} else if count > 0 {
			r.Items = append(r.Items, Item{Field: Findings, Line: v.Pos.Line, Text: v.Text + " of severity " + v.Key, Value: strings.ToLower(v.Key)})
		}
	}
}
