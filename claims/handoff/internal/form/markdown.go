package form

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	// label finds "Name:" at the start of a line, bold or not, with a remark in parentheses or not, and a line that is only a bold name.
	label = regexp.MustCompile(`^(?:[-*•] +)?(?:\[[ xX]\] )?[*_]{0,3}(\pL[\pL\pN /_.\\-]{0,80}?)(?:(?: \([^()]*\))?[*_]{0,3} ?:(?:[*_]{1,3}(?: |$))?|[*_]{2}$)`)
	// lists are the fields in which each line is a value of its own.
	lists = []Field{Run, NotRun, Accepted, Excluded, Changed}
	// singles are those with one value.
	singles = []Field{Verdict, Risk, Confidence, Base, PolicyFile, PolicyVersion}
)

// section is a label or a heading whose values are being read.
type section struct {
	name  string
	field Field
	line
	values int
}

// value is a statement that the next line may add to.
type value struct {
	field Field
	text  string
	// more holds the lines that add to the text.
	more        []string
	first, last int
	depth       int
	// own says that it has a list item to itself.
	own bool
}

type outline struct {
	*reader
	open    []section
	pending *value
	// known says that a label of the Markdown form was seen.
	known bool
	// blocks are the JSON receipts in it.
	blocks []line
}

func (r *reader) markdown(text []byte) {
	o := outline{reader: r}
	o.read(o.lines(text, 1), true)
	o.flush()
	switch {
	case o.known && (len(o.blocks) == 0 || slices.ContainsFunc(r.Items, func(item Item) bool { return item.Field == Verdict })):
		r.Forms = append(r.Forms, Markdown)
		r.require(0, Accepted, Verdict, Risk, Confidence)
	case len(o.blocks) == 0:
		r.Fail(r.at(1), "this is no completion receipt: it has no field such as \"Accepted scope:\" or \"Verdict:\"; `surety handoff new` writes one")
	}
	for _, block := range o.blocks {
		r.json(block.block, block.number)
	}
}

func (o *outline) read(all []line, top bool) {
	skip := false
	for _, l := range all {
		switch {
		case l.block == nil:
			skip = skip && l.code
		case bytes.HasPrefix(bytes.TrimSpace(l.block), []byte("{")) && bytes.Contains(l.block, []byte(`"verdict"`)):
			o.blocks, skip = append(o.blocks, l), true
		default:
			// A template is often copied with its fence.
			inner := o.lines(l.block, l.number)
			if skip = top && slices.ContainsFunc(inner, func(l line) bool { _, field, _ := l.label(); return field != "" }); skip {
				o.read(inner, false)
			}
		}
		if !skip && l.text != "" {
			o.line(l)
		}
	}
}

// label splits off the name that a line starts with. The field is empty unless the name is known.
func (l line) label() (name string, field Field, rest string) {
	found := label.FindStringSubmatch(l.text)
	switch {
	case l.code:
		return "", "", l.text
	case found != nil && !strings.HasSuffix(found[1], `\`):
		name, rest = unescape(found[1]), l.text[len(found[0]):]
	case l.depth < 0:
		name = unescape(aside.ReplaceAllString(withoutMarks.Replace(l.text), ""))
	default:
		return "", "", l.text
	}
	if field, _ = lookUp(name); field == "" && rest != "" && rest[0] != ' ' && !strings.HasSuffix(found[0], " ") {
		return "", "", l.text // such as a.go:12
	}
	return name, field, rest
}

func (o *outline) top() *section {
	if len(o.open) == 0 {
		return &section{field: Other, line: line{depth: headingDepth}}
	}
	return &o.open[len(o.open)-1]
}

func (o *outline) line(l line) {
	name, field, rest := l.label()
	if v := o.pending; v != nil && field == "" && !l.code && v.continuedBy(l, name) {
		v.more, v.last = append(v.more, unescape(l.text)), l.number
		return
	}
	o.flush()
	// What stands beside a label is still read as its value, but must not widen a scope.
	for top := o.top(); top.depth > l.depth || (top.depth == l.depth && top.depth > 0 && !l.continues &&
		(top.continues || (top.field == Accepted && top.values > 0))); top = o.top() {
		o.open = o.open[:len(o.open)-1]
	}
	top := o.top()
	beside := top.depth == l.depth
	// Among commands and findings, an unknown name is more likely to start one than to be a field.
	if field == "" && (name == "" || (top.field != Other && top.field != Inspected && !beside) || ((top.field == Run || top.field == Findings) && l.depth > 0)) {
		if l.depth >= 0 {
			o.value(l, l.text, false)
		}
		return
	}
	if beside {
		o.open = o.open[:len(o.open)-1]
	}
	o.known = o.known || field != ""
	o.open = append(o.open, section{name: name, field: cmp.Or(field, Other), line: l})
	o.mark(name, false)
	if strings.TrimSpace(rest) != "" {
		o.value(l, rest, true)
	}
}

// continuedBy says whether a line that has no known label adds to a value. A list below a command is its note.
func (v value) continuedBy(l line, name string) bool {
	switch {
	case slices.Contains(singles, v.field):
		return false
	case slices.Contains(lists, v.field):
		isCommand := v.field == Run || v.field == NotRun
		return isCommand && v.own && (l.depth > v.depth || (l.continues && l.depth == v.depth))
	}
	return l.continues && (name == "" || v.own)
}

func (o *outline) value(l line, text string, afterLabel bool) {
	top := o.top()
	v := value{field: top.field, text: strings.TrimSpace(unescape(text)), first: l.number, last: l.number, depth: l.depth, own: !afterLabel && !l.code && l.depth > max(top.depth, 0)}
	verdict, several := choose(withoutMarks.Replace(v.text), verdicts)
	switch {
	case l.code && slices.Contains(lists, v.field):
		v.text = opens + strings.TrimPrefix(text, "$ ") + closes
	case l.code:
		v.field, v.text = Other, text
	case v.field == Verdict && !afterLabel && verdict == "" && !several:
		v.field = Other // prose in the section of that name
	case v.field != Verdict && slices.Contains(singles, v.field) && top.values > 0:
		v.field = Other
	}
	filled := !placeholder.MatchString(v.text)
	if _, several := choose(v.text, levels); several && (v.field == Risk || v.field == Confidence) {
		filled = false
	}
	for _, s := range o.open {
		o.mark(s.name, filled)
	}
	if top.field == Run {
		o.mark("checks_run", filled)
	}
	if v.field == Other && afterLabel && filled {
		v.text = top.name + ": " + v.text
	}
	top.values++
	o.pending = &v
}

func (o *outline) flush() {
	if v := o.pending; v != nil {
		o.add(v.field, v.first, v.last, strings.Join(append([]string{v.text}, v.more...), " "))
	}
	o.pending = nil
}
