// Package markdown writes GitHub's Markdown, in which text from users stays text, and parses
// Markdown within the nesting limit.
package markdown

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/surety/surety/internal/plain"
)

// markup finds what could start inline markup, a link, a mention or, at the start, a list.
// Each match ends with the one character to escape.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#$@]|(?i:www)\\.|^[-+=]|^\\d+[.)]")

// Text is s on one line, showing as it was written.
func Text(s string) string {
	s = markup.ReplaceAllStringFunc(plain.Line(strings.Join(strings.Fields(s), " ")), func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
	return strings.ReplaceAll(s, "://", `\://`)
}

// Code is s as a code span. It must not stand in a table, unless it is known to hold no '|'.
func Code(s string) string {
	s = plain.Line(s)
	if !strings.Contains(s, "`") {
		return "`" + s + "`"
	}
	fence := "``"
	for strings.Contains(s, fence) {
		fence += fence
	}
	return fence + " " + s + " " + fence
}

// Codes is a list of code spans.
func Codes(items []string) string {
	spans := make([]string, len(items))
	for i, item := range items {
		spans[i] = Code(item)
	}
	return strings.Join(spans, ", ")
}

// Builder takes Markdown, so its callers pass users' text through Text or Code.
type Builder struct {
	strings.Builder
	inList bool
}

// Block adds a paragraph or a heading.
func (b *Builder) Block(format string, args ...any) {
	if b.Len() > 0 {
		b.WriteByte('\n')
	}
	fmt.Fprintf(b, format+"\n", args...)
	b.inList = false
}

// Item adds an item to a list, at a depth from 0.
func (b *Builder) Item(depth int, format string, args ...any) {
	if !b.inList {
		b.WriteByte('\n')
	}
	fmt.Fprintf(b, strings.Repeat("  ", depth)+"- "+format+"\n", args...)
	b.inList = true
}

// Table starts a table.
func (b *Builder) Table(heads ...string) {
	b.Block("| %s |\n%s|", strings.Join(heads, " | "), strings.Repeat("|---", len(heads)))
}

// Row adds to the table.
func (b *Builder) Row(cells ...string) { fmt.Fprintf(b, "| %s |\n", strings.Join(cells, " | ")) }
