package hollow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// unit is a type-checked package.
type unit struct {
	path  string
	fset  *token.FileSet
	files []*ast.File
	pkg   *types.Package
	info  *types.Info

	// functions holds those with a body, by their full names.
	functions map[string]*ast.FuncDecl
	// defined holds the expression with which a variable or constant is declared.
	defined map[types.Object]definition
	// changed holds the variables that may later have another value, in whole or in part.
	changed map[types.Object]bool
}

type definition struct {
	expr ast.Expr
	// result counts from 1 which of an expression's several results is meant.
	result int
}

func (u *unit) inTest(pos token.Pos) bool {
	return strings.HasSuffix(u.fset.PositionFor(pos, false).Filename, "_test.go")
}

func (u *unit) index() {
	u.functions, u.defined, u.changed = map[string]*ast.FuncDecl{}, map[types.Object]definition{}, map[types.Object]bool{}
	for _, file := range u.files {
		for node := range ast.Preorder(file) {
			u.note(node)
		}
	}
}

func (u *unit) note(node ast.Node) {
	switch n := node.(type) {
	case *ast.FuncDecl:
		if f, ok := u.info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
			u.functions[f.FullName()] = n
		}
	case *ast.ValueSpec:
		for i, name := range n.Names {
			u.assign(name, i, len(n.Names), n.Values)
		}
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			u.assign(target, i, len(n.Lhs), n.Rhs)
		}
	case *ast.RangeStmt:
		u.change(n.Key)
		u.change(n.Value)
	case *ast.IncDecStmt:
		u.change(n.X)
	case *ast.SliceExpr:
		u.change(n.X)
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			u.change(n.X)
		}
	case *ast.SelectorExpr:
		// A method with a pointer receiver takes its operand's address.
		if f, ok := u.info.Uses[n.Sel].(*types.Func); ok && f.Signature().Recv() != nil && isPointer(f.Signature().Recv().Type()) && !isPointer(u.info.TypeOf(n.X)) {
			u.change(n.X)
		}
	}
}

func (u *unit) assign(target ast.Expr, i, targets int, values []ast.Expr) {
	name, _ := target.(*ast.Ident)
	switch object := u.info.Defs[name]; {
	case object == nil:
		u.change(target)
	case len(values) == targets:
		u.defined[object] = definition{expr: values[i]}
	case len(values) == 1:
		u.defined[object] = definition{values[0], i + 1}
	}
}

func (u *unit) change(target ast.Expr) {
	switch e := target.(type) {
	case *ast.Ident:
		u.changed[u.info.Uses[e]] = true
	case *ast.ParenExpr:
		u.change(e.X)
	case *ast.SelectorExpr:
		u.change(e.X)
	case *ast.IndexExpr:
		u.change(e.X)
	case *ast.StarExpr:
		u.change(e.X)
	}
}

func underlying(t types.Type) types.Type {
	if t == nil {
		return types.Typ[types.Invalid]
	}
	return t.Underlying()
}

func isPointer(t types.Type) bool {
	_, ok := underlying(t).(*types.Pointer)
	return ok
}

func isBasic(t types.Type, kind types.BasicInfo) bool {
	basic, ok := underlying(t).(*types.Basic)
	return ok && basic.Info()&kind != 0
}

// object returns what a name, a selection or an instantiation stands for.
func (u *unit) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return u.info.Uses[e]
	case *ast.SelectorExpr:
		return u.info.Uses[e.Sel]
	case *ast.IndexExpr:
		if f, ok := u.object(e.X).(*types.Func); ok {
			return f
		}
	case *ast.IndexListExpr:
		return u.object(e.X)
	}
	return nil
}

// callee spells a called function, as in len, fmt.Sprintf or (*log.Logger).Fatal.
func (u *unit) callee(call *ast.CallExpr) string {
	switch f := u.object(call.Fun).(type) {
	case *types.Builtin:
		return f.Name()
	case *types.Func:
		return f.Origin().FullName()
	}
	return ""
}
