// Package guide finds the guidelines and managed blocks in the text of a Markdown guide, and
// the places where a quote stands. It reads no files.
package guide

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/markdown"
)

// Guideline is one list item or other block of a guidelines section, or a whole managed block.
type Guideline struct {
	Line int
	// Block is a managed block's name.
	Block string
	// Text is normalised, and lacks a list item's marker, so that renumbering changes nothing.
	Text string
	// start and end bound Text within the normalised document.
	start, end int
}

// Digest is the SHA-256 of the text.
func (g Guideline) Digest() string { return digest.Bytes([]byte(g.Text)) }

// Fault is a reason why a guide's guidelines cannot all be told.
type Fault struct {
	Line    int
	Message string
}

// Normalize makes each run of white space one space, and drops it at both ends.
func Normalize(s string) string { return strings.Join(strings.Fields(s), " ") }

var (
	listMarker = regexp.MustCompile(`^\s*([-+*]|\d+[.)])`)
	comment    = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// piece runs from the start of a line to the next piece, so no text lies outside of one.
type piece struct {
	at   int
	node ast.Node
	// marker names the managed block that this one line opens or closes.
	marker string
	closes bool
}

// split cuts a document at each top-level block, list item and marker. It also gives a fault for
// each comment that only looks like a marker.
func split(source []byte) (pieces []piece, faults []Fault) {
	add := func(p piece) {
		p.at = bytes.LastIndexByte(source[:min(max(p.at, 0), len(source))], '\n') + 1
		if last := len(pieces) - 1; last >= 0 {
			p.at = max(p.at, pieces[last].at)
		}
		pieces = append(pieces, p)
	}
	cut := func(block ast.Node) {
		markers, doubts := markersIn(block, source)
		faults = append(faults, doubts...)
		rest := block
		if block.Kind() != ast.KindHTMLBlock {
			rest = ast.NewTextBlock()
		}
		for _, m := range markers {
			add(piece{at: m.line.Start, marker: m.name, closes: m.closes})
			// Not by add: a last line that has no newline ends where no line starts.
			pieces = append(pieces, piece{at: m.line.Stop, node: rest})
		}
	}
	root, tooDeep := markdown.Parse(source,
		parser.WithInlineParsers(parser.DefaultInlineParsers()...), parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	if tooDeep > 0 {
		faults = append(faults, Fault{tooDeep, markdown.ErrTooDeep.Error()})
	}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.List:
			for item := n.FirstChild(); item != nil; item = item.NextSibling() {
				add(piece{at: item.Pos(), node: item})
				cut(item)
			}
		case *ast.Heading, *ast.Paragraph:
			at := n.Pos()
			if n.Lines().Len() > 0 {
				at = n.Lines().At(0).Start
			}
			add(piece{at: at, node: n})
			cut(n)
		default:
			add(piece{at: n.Pos(), node: n})
			cut(n)
		}
	}
	return pieces, faults
}

// scanner walks the pieces in order, and builds the normalised document on the way.
type scanner struct {
	Document
	heading string
	text    strings.Builder
	line    int
	// level is that of the guidelines section's heading while inside it, and otherwise 0.
	level int
	found bool
	// open is the managed block that is being read. Markers of other names within it are its text.
	open *Guideline
}

// Scan reads a guide, whose guidelines stand below each heading with the given text. It must hold no CRLF.
func Scan(source []byte, heading string) *Document {
	source = bytes.ReplaceAll(source, []byte("\r"), []byte("\n")) // Markdown ends a line at a lone CR too, but goldmark does not.
	s := scanner{heading: Normalize(heading), line: 1}
	pieces, faults := split(source)
	s.Faults = faults
	pieces = slices.Concat([]piece{{}}, pieces, []piece{{at: len(source)}})
	for i, p := range pieces[:len(pieces)-1] {
		written := string(source[p.at:pieces[i+1].at])
		s.read(p, written, source)
		s.line += strings.Count(written, "\n")
	}
	if s.open != nil {
		s.fault(s.open.Line, "the managed block %s is never closed", s.open.Block)
	}
	if !s.found {
		s.fault(1, "there is no heading %q", heading)
	}
	s.normal = s.text.String()
	for i := range s.Guidelines {
		g := &s.Guidelines[i]
		g.Text = s.normal[g.start:g.end]
	}
	return &s.Document
}

func (s *scanner) fault(line int, format string, args ...any) {
	s.Faults = append(s.Faults, Fault{line, fmt.Sprintf(format, args...)})
}

// write adds to the normalised document, and says where the words went.
func (s *scanner) write(written string) (start, end int) {
	words := Normalize(written)
	if words != "" && s.text.Len() > 0 {
		s.text.WriteByte(' ')
	}
	s.text.WriteString(words)
	return s.text.Len() - len(words), s.text.Len()
}

func (s *scanner) read(p piece, written string, source []byte) {
	if _, item := p.node.(*ast.ListItem); item {
		marker := listMarker.FindString(written)
		s.write(marker)
		written = written[len(marker):]
	}
	g := Guideline{Line: s.line, Block: p.marker}
	g.start, g.end = s.write(written)
	if p.marker != "" {
		s.mark(g, p.closes)
		return
	}
	switch n := p.node.(type) {
	case nil, *ast.ThematicBreak:
		return
	case *ast.Heading:
		s.enter(n.Level, Normalize(string(n.Lines().Value(source))))
		return
	case *ast.HTMLBlock:
		if strings.TrimSpace(comment.ReplaceAllString(written, "")) == "" {
			return
		}
	}
	if s.level > 0 && s.open == nil && g.end > g.start {
		s.Guidelines = append(s.Guidelines, g)
	}
}

func (s *scanner) enter(level int, title string) {
	switch {
	case s.level > 0 && (level > s.level || s.open != nil):
		// A managed block's own headings must not hide the guidelines that follow it.
	case strings.EqualFold(strings.Trim(title, "*_`:"), strings.Trim(s.heading, "*_`:")):
		s.level, s.found = level, true
	default:
		s.level = 0
	}
}

func (s *scanner) mark(marker Guideline, closes bool) {
	switch {
	case s.open == nil && closes:
		s.fault(marker.Line, "the managed block %s is closed, but not open", marker.Block)
	case s.open == nil:
		s.open = &marker
	case closes && pairs(s.open.Block, marker.Block):
		s.open.end = marker.end
		s.Guidelines, s.open = append(s.Guidelines, *s.open), nil
	}
}
