package markdown

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const maxNesting = 256

// ErrTooDeep is the fault of the line that [Parse] names.
var ErrTooDeep = fmt.Errorf("lists and quotations go past the nesting limit of %d", maxNesting)

// Parse reads a document's blocks, and the inline markup that the options add. If tooDeep is not 0,
// it is the first line that nests too deeply, and the tree is not the whole document's.
func Parse(source []byte, options ...parser.Option) (root ast.Node, tooDeep int) {
	guard := &depthGuard{BlockParser: parser.NewParagraphParser(), at: -1}
	blocks := parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(guard, 0))...)
	root = parser.NewParser(append([]parser.Option{blocks}, options...)...).Parse(text.NewReader(source))
	if guard.at < 0 {
		return root, 0
	}
	return root, 1 + bytes.Count(source[:guard.at], []byte("\n"))
}

// depthGuard takes the rest of a line for a paragraph where goldmark, which has no limit, would nest further.
type depthGuard struct {
	parser.BlockParser
	// at is the offset of the first such place, or -1.
	at int
}

func (g *depthGuard) Trigger() []byte             { return []byte(">-+*0123456789") }
func (g *depthGuard) CanInterruptParagraph() bool { return true }

func (g *depthGuard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// A list may hold nothing but items.
	if len(pc.OpenedBlocks()) < maxNesting || parent.Kind() == ast.KindList || depth(parent) < maxNesting {
		return nil, parser.NoChildren
	}
	if _, rest := reader.PeekLine(); g.at < 0 {
		g.at = rest.Start
	}
	return g.BlockParser.Open(parent, reader, pc)
}

func depth(node ast.Node) (levels int) {
	for ; node != nil; node = node.Parent() {
		if node.Kind() == ast.KindBlockquote || node.Kind() == ast.KindListItem {
			levels++
		}
	}
	return levels
}
