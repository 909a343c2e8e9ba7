package form

import (
	"bytes"
	"regexp"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"github.com/surety/surety/internal/markdown"
)

// line is one line of Markdown, less its block markup. Its escapes are still in it.
type line struct {
	number int
	text   string
	// depth is 0 for a paragraph and counts lists from there. A heading's is below 0, by its level.
	depth int
	// continues says that it is not the first of its paragraph.
	continues bool
	// code says that it is of a code block; block, set on the first of these, is all their text.
	code  bool
	block []byte
}

const headingDepth = -10

var comment = regexp.MustCompile(`(?s)<!--.*?-->`)

// lines lays a document out. Code spans are its only inline markup, as emphasis would eat the
// stars of a glob and the underscores of a file's name.
func (r *reader) lines(source []byte, first int) []line {
	source = []byte(strings.NewReplacer(opens, "\uFFFD", closes, "\uFFFD", "\x00", "\uFFFD", "\r", "\n").Replace(string(source)))
	l := layout{source: source, first: first}
	for i, b := range source {
		if b == '\n' {
			l.ends = append(l.ends, i)
		}
	}
	root, tooDeep := markdown.Parse(source, parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100)))
	if tooDeep > 0 {
		r.Fail(r.at(first+tooDeep-1), "%v", markdown.ErrTooDeep)
		return nil
	}
	l.blocks(root, 0)
	return l.lines
}

type layout struct {
	source []byte
	first  int
	ends   []int
	lines  []line
}

func (l *layout) number(offset int) int { return l.first + sort.SearchInts(l.ends, offset) }

func (l *layout) blocks(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.ListItem:
			l.blocks(node, depth+1)
		case *ast.Heading:
			l.inline(node, headingDepth+node.Level)
		case *ast.Paragraph, *ast.TextBlock:
			l.inline(node, depth)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			l.verbatim(node, depth+1, true)
		case *ast.HTMLBlock:
			l.verbatim(node, depth, false)
		default:
			l.blocks(node, depth)
		}
	}
}

// verbatim takes a block's lines as they are. A comment says nothing to a reader, and so nothing at all.
func (l *layout) verbatim(node ast.Node, depth int, code bool) {
	if node.Lines().Len() == 0 {
		return
	}
	block := node.Lines().Value(l.source)
	if html, ok := node.(*ast.HTMLBlock); ok {
		if html.HasClosure() {
			block = append(block, html.ClosureLine.Value(l.source)...)
		}
		block = comment.ReplaceAllFunc(block, func(c []byte) []byte { return bytes.Repeat([]byte("\n"), bytes.Count(c, []byte("\n"))) })
	}
	for i, text := range strings.Split(string(block), "\n") {
		l.lines = append(l.lines, line{number: l.number(node.Lines().At(0).Start) + i, text: strings.TrimSpace(text), depth: depth, code: code})
		if i == 0 && code {
			l.lines[len(l.lines)-1].block = block
		}
	}
}

func (l *layout) inline(block ast.Node, depth int) {
	var current strings.Builder
	start, continues := -1, false
	flush := func() {
		if start >= 0 {
			next := line{number: l.number(start), text: strings.TrimSpace(comment.ReplaceAllString(current.String(), "")), depth: depth, continues: continues}
			if continues && l.source[start-1] == '\n' {
				next.depth = min(depth, 0) // it is not indented, so its writer did not mean it for the list
			}
			l.lines, continues = append(l.lines, next), true
		}
		current.Reset()
		start = -1
	}
	for node := block.FirstChild(); node != nil; node = node.NextSibling() {
		piece, isText := node.(*ast.Text)
		if !isText {
			current.WriteString(opens)
			for inner := node.FirstChild(); inner != nil; inner = inner.NextSibling() {
				if piece, isText = inner.(*ast.Text); isText {
					current.WriteString(strings.ReplaceAll(string(piece.Value(l.source)), "\n", " "))
					start = firstOf(start, piece.Segment.Start)
				}
			}
			current.WriteString(closes)
			continue
		}
		current.WriteString(strings.ReplaceAll(string(piece.Value(l.source)), "\u00a0", " "))
		if start = firstOf(start, piece.Segment.Start); piece.SoftLineBreak() || piece.HardLineBreak() {
			flush()
		}
	}
	flush()
}

func firstOf(known, offset int) int {
	if known >= 0 {
		return known
	}
	return offset
}

var outsideCode = regexp.MustCompile("\x01[^\x02]*\x02|[^\x01]+")

// unescape removes the backslashes that stand outside code spans.
func unescape(marked string) string {
	return outsideCode.ReplaceAllStringFunc(marked, func(part string) string {
		if strings.HasPrefix(part, opens) {
			return part
		}
		return string(util.UnescapePunctuations([]byte(part)))
	})
}
