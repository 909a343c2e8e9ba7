// Package generate finds the mutants of a type-checked package.
package generate

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/mutants/internal/source"
)

// Operator is a sort of change.
type Operator string

// The operators.
const (
	Negate     Operator = "negate"
	Boundary   Operator = "boundary"
	Logic      Operator = "logic"
	ForceTrue  Operator = "force-true"
	ForceFalse Operator = "force-false"
	Arithmetic Operator = "arithmetic"
	Drop       Operator = "drop"
	NilError   Operator = "nil-error"
)

// Edit replaces the text between two places.
type Edit struct {
	From, To token.Pos
	Text     string
}

// Apply returns the file's text with the edit made.
func (e Edit) Apply(f *source.File) []byte {
	return slices.Concat(f.Text[:f.Offset(e.From)], []byte(e.Text), f.Text[f.Offset(e.To):])
}

// Mutant is one wrong variant of a file.
type Mutant struct {
	// ID is FILE:FUNCTION:OPERATOR:HASH. It holds no position.
	ID       string
	Package  *source.Package
	File     *source.File
	Function string
	Operator Operator
	// Shown is the change as a person would write it. Compiled does the same, but keeps what it
	// takes out as dead code, so that no variable, import or label becomes unused.
	Shown, Compiled Edit
	// Node is the expression or statement that changes, and Parent holds it.
	Node, Parent ast.Node
	// Statement is the innermost one of a block that holds Node. It is nil outside functions.
	Statement ast.Stmt
	// Fixed says that the change cannot be made at run time.
	Fixed bool
}

// Lines returns the first and last line of the change.
func (m *Mutant) Lines() (first, last int) {
	return m.Package.Fset.PositionFor(m.Shown.From, false).Line, m.Package.Fset.PositionFor(m.Shown.To, false).Line
}

// FileOf returns the file that an id names, or "" if it is not an id.
func FileOf(id string) string {
	const afterFile = 3
	parts := strings.Split(id, ":")
	return strings.Join(parts[:max(len(parts)-afterFile, 0)], ":")
}

// name gives the mutant its id. Only the tokens of its own statement count, and which of the
// function's identical mutants it is.
func (w *walker) name(m *Mutant) {
	within := ast.Node(m.Statement)
	if m.Statement == nil {
		within = m.Node
	}
	if chain, ok := within.(*ast.IfStmt); ok {
		within = branchAt(chain, m.Node.Pos())
	}
	key := digest.Of(m.Function, string(m.Operator), w.tokens(m.Node), w.tokens(within))
	w.seen[key]++
	m.ID = fmt.Sprintf("%s:%s:%s:%s", m.File.Name, m.Function, m.Operator, digest.Of(key, strconv.Itoa(w.seen[key]))[:10])
}

// branchAt returns the `if` of a chain that holds pos, cut off from any `else if` after it.
func branchAt(chain *ast.IfStmt, pos token.Pos) *ast.IfStmt {
	next, ok := chain.Else.(*ast.IfStmt)
	if !ok {
		return chain
	}
	if pos >= next.Pos() {
		return branchAt(next, pos)
	}
	own := *chain
	own.Else = nil
	return &own
}

// tokens spells a node without its layout, its comments and the blocks inside it.
func (w *walker) tokens(node ast.Node) string {
	var text strings.Builder
	from := node.Pos()
	ast.Inspect(node, func(n ast.Node) bool {
		block, ok := n.(*ast.BlockStmt)
		if ok {
			text.WriteString(w.file.Slice(from, block.Pos()) + "{}")
			from = block.End()
		}
		return !ok
	})
	text.WriteString(w.file.Slice(from, node.End()))

	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, text.Len()), []byte(text.String()), nil, 0)
	var words []string
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind != token.SEMICOLON && kind != token.COMMA { // Both come and go with line breaks.
			words = append(words, kind.String()+literal)
		}
	}
	return strings.Join(words, " ")
}
