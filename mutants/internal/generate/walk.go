package generate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/surety/surety/mutants/internal/source"
)

type walker struct {
	pkg  *source.Package
	file *source.File
	// stack holds the ancestors of the node being visited, outermost first.
	stack   []ast.Node
	seen    map[string]int
	mutants []*Mutant
}

// Mutants returns a file's mutants. Of two that overlap, the outer comes first.
func Mutants(pkg *source.Package, file *source.File) []*Mutant {
	w := &walker{pkg: pkg, file: file, seen: map[string]int{}}
	ast.PreorderStack(file.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		w.stack = stack
		switch n := node.(type) {
		case *ast.FuncDecl:
			return n.Name.Name != "_" // It can never run.
		case ast.Stmt:
			w.statement(n)
		case ast.Expr:
			w.expression(n)
			// The operand of a constant len or unsafe.Sizeof is not evaluated.
			if call, ok := n.(*ast.CallExpr); ok && w.constant(call) != nil {
				return pkg.Info.Types[call.Fun].IsType()
			}
		}
		return true
	})
	return w.mutants
}

// Statements returns the statements of every block in a file, without their labels.
func Statements(file *source.File) []ast.Stmt {
	var all []ast.Stmt
	ast.PreorderStack(file.Syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 && InBlock(node, stack[len(stack)-1]) {
			all = append(all, node.(ast.Stmt))
		}
		return true
	})
	return all
}

// InBlock reports whether node is a statement that stands where any other could.
func InBlock(node, parent ast.Node) bool {
	switch node.(type) {
	case *ast.CaseClause, *ast.CommClause, *ast.LabeledStmt, *ast.EmptyStmt:
		return false
	}
	stmt, ok := node.(ast.Stmt)
	switch p := parent.(type) {
	case *ast.BlockStmt, *ast.CaseClause, *ast.LabeledStmt:
		return ok
	case *ast.CommClause:
		return ok && stmt != p.Comm
	}
	return false
}

// Functions names a file's functions, as in Open or Store.Put.
func Functions(file *source.File) []string {
	var names []string
	for _, decl := range file.Syntax.Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, nameOf(d))
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				names = append(names, nameOf(spec))
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// nameOf names a top-level declaration. A variable stands for the function that it may hold.
func nameOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.ValueSpec:
		return n.Names[0].Name
	case *ast.TypeSpec:
		return n.Name.Name
	case *ast.FuncDecl:
		if n.Recv != nil {
			for part := range ast.Preorder(n.Recv.List[0].Type) {
				if receiver, ok := part.(*ast.Ident); ok {
					return receiver.Name + "." + n.Name.Name
				}
			}
		}
		return n.Name.Name
	}
	return ""
}

func (w *walker) parent() ast.Node { return w.stack[len(w.stack)-1] }

func (w *walker) text(node ast.Node) string { return w.file.Slice(node.Pos(), node.End()) }

func (w *walker) add(m Mutant) {
	m.Package, m.File, m.Parent = w.pkg, w.file, w.parent()
	if m.Compiled == (Edit{}) {
		m.Compiled = m.Shown
	}
	path := append(slices.Clone(w.stack), m.Node)
	for i, node := range path[1:] {
		if m.Function == "" {
			m.Function = nameOf(node)
		}
		if InBlock(node, path[i]) {
			m.Statement = node.(ast.Stmt)
		}
	}
	// A changed constant can overflow, divide by zero or repeat a case, anywhere in the package.
	if m.Fixed && len(w.pkg.Faults(map[string][]byte{w.file.Name: m.Compiled.Apply(w.file)}, nil)) > 0 {
		return
	}
	w.name(&m)
	w.mutants = append(w.mutants, &m)
}

// replace swaps a node's text, and keeps it apart from a keyword that touches it.
func (w *walker) replace(node ast.Node, text string) Edit {
	if before := w.file.Text[w.file.Offset(node.Pos())-1]; 'a' <= before && before <= 'z' {
		text = " " + text
	}
	return Edit{node.Pos(), node.End(), text}
}

// swap changes an operator, and keeps it from joining the next one, as in a - -b or a / *p.
func (w *walker) swap(at token.Pos, from, to token.Token) Edit {
	edit := Edit{at, at + token.Pos(len(from.String())), to.String()}
	if end := w.file.Offset(edit.To); end < len(w.file.Text) && slices.Contains([]byte("+-*/&<"), w.file.Text[end]) {
		edit.Text += " "
	}
	return edit
}

// results returns those of the function being visited.
func (w *walker) results() *types.Tuple {
	for _, node := range slices.Backward(w.stack) {
		var function types.Type
		switch n := node.(type) {
		case *ast.FuncLit:
			function = w.pkg.Info.TypeOf(n)
		case *ast.FuncDecl:
			function = w.pkg.Info.TypeOf(n.Name)
		default:
			continue
		}
		if signature, ok := function.(*types.Signature); ok {
			return signature.Results()
		}
		break
	}
	return nil
}
