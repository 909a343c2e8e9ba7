package guide

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const (
	markerName = `(?P<name>\w[\w.:/ -]*?|[.:/-][\w.:/-]*?)`
	markerWord = `(?P<word>begin|start|end)`
)

var (
	// The order settles "start-up:end" and "BEGIN front-end".
	markerForms = []*regexp.Regexp{
		markerForm(markerName + ` ?: ?` + markerWord),
		markerForm(markerWord + `[ :]+` + markerName),
		markerForm(markerName + `[ _-]` + markerWord),
		markerForm(markerWord + `[_-]` + markerName),
	}
	// markerLike is a comment that starts or ends with a marker's word, has it after a colon, or is a closing tag.
	markerLike = regexp.MustCompile(`(?i)^<!--[\W_]*` + markerWord + `[\W_]|[\W_]` + markerWord + `[\W_]*-->$|:` + markerWord + `\b|^<!-- ?/[\w -]+-->$`)
)

func markerForm(inner string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^<!-- ?` + inner + ` ?-->$`)
}

// marker is a line that opens or closes a managed block.
type marker struct {
	line   text.Segment
	name   string
	closes bool
}

func markerOn(line text.Segment, source []byte) (marker, bool) {
	written := Normalize(string(line.Value(source)))
	for _, form := range markerForms {
		if m := form.FindStringSubmatch(written); m != nil {
			return marker{line, m[form.SubexpIndex("name")], strings.EqualFold(m[form.SubexpIndex("word")], "end")}, true
		}
	}
	return marker{}, false
}

// pairs lets a closing marker leave out last words of the name, as tools put a version in the opening one.
func pairs(opening, closing string) bool {
	return strings.HasPrefix(strings.ToLower(opening)+" ", strings.ToLower(closing)+" ")
}

// markersIn finds the markers at any depth of a block, outside code. A comment that only looks like one is a
// fault, since a heading after it could end the section unseen.
func markersIn(block ast.Node, source []byte) (markers []marker, faults []Fault) {
	var lines []text.Segment
	switch n := block.(type) {
	case *ast.HTMLBlock:
		lines = append(lines, n.Lines().Sliced(0, n.Lines().Len())...)
		if n.HasClosure() {
			lines = append(lines, n.ClosureLine)
		}
	case *ast.RawHTML:
		return nil, lookalikes(n.Segments.Sliced(0, n.Segments.Len()), source)
	}
	from := 0
	for i, line := range lines {
		if m, ok := markerOn(line, source); ok {
			markers, faults = append(markers, m), append(faults, lookalikes(lines[from:i], source)...)
			from = i + 1
		}
	}
	faults = append(faults, lookalikes(lines[from:], source)...)
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		more, doubts := markersIn(child, source)
		markers, faults = append(markers, more...), append(faults, doubts...)
	}
	return markers, faults
}

// lookalikes reads consecutive lines of HTML that hold no marker.
func lookalikes(lines []text.Segment, source []byte) (faults []Fault) {
	var html []byte
	for _, line := range lines {
		html = append(html, line.Value(source)...)
	}
	for _, at := range comment.FindAllIndex(html, -1) {
		if written := Normalize(string(html[at[0]:at[1]])); markerLike.MatchString(written) {
			line := 1 + bytes.Count(source[:lines[0].Start], []byte("\n")) + bytes.Count(html[:at[0]], []byte("\n"))
			faults = append(faults, Fault{line, fmt.Sprintf(
				"%.80q looks like a marker, but is not one; write <!-- BEGIN NAME --> or <!-- END NAME --> on a line of its own, or reword it", written)})
		}
	}
	return faults
}
