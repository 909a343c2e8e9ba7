package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// Span is a stretch of a file. Lines and columns count from 1, columns in UTF-16 units as editors
// do, and the end is just past it.
type Span struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

// Text is a file whose lines have been found.
type Text struct {
	name   string
	text   []byte
	starts []int
}

// NewText finds a file's lines.
func NewText(name string, text []byte) Text {
	t := Text{name: name, text: text, starts: []int{0}}
	for i, c := range text {
		if c == '\n' {
			t.starts = append(t.starts, i+1)
		}
	}
	return t
}

func (t Text) place(offset int) (line, column int) {
	line, _ = slices.BinarySearch(t.starts, offset+1)
	return line, 1 + len(utf16.Encode(bytes.Runes(t.text[t.starts[line-1]:offset])))
}

// Span locates the bytes between two offsets.
func (t Text) Span(from, to int) Span {
	s := Span{File: t.name}
	s.Line, s.Column = t.place(from)
	s.EndLine, s.EndColumn = t.place(to)
	return s
}

// Diff shows a replacement as one hunk of a unified diff, with no context.
func (t Text) Diff(from, to int, replacement string) string {
	span := t.Span(from, to)
	start := t.starts[span.Line-1]
	rest, _, _ := bytes.Cut(t.text[to:], []byte("\n"))
	before := strings.Split(string(t.text[start:to])+string(rest), "\n")
	after := strings.Split(string(t.text[start:from])+replacement+string(rest), "\n")
	afterLine := span.Line
	if len(after) == 1 && strings.TrimSpace(after[0]) == "" {
		after, afterLine = nil, span.Line-1
	}
	var diff strings.Builder
	fmt.Fprintf(&diff, "@@ -%d,%d +%d,%d @@\n", span.Line, len(before), afterLine, len(after))
	for _, line := range before {
		diff.WriteString("-" + strings.TrimSuffix(line, "\r") + "\n")
	}
	for _, line := range after {
		diff.WriteString("+" + strings.TrimSuffix(line, "\r") + "\n")
	}
	return diff.String()
}
