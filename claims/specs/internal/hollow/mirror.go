package hollow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// mirror reports whether two values come from the same expression, with nothing done in between.
// A reading before and after an action is no mirror.
func mirror(x, y value) bool {
	x, y = x.origin(), y.origin()
	if x.frame != y.frame || !alike(x, y) {
		return false
	}
	if x.expr.Pos() > y.expr.Pos() {
		x, y = y, x
	}
	return x.expr == y.expr || x.quiet(x.expr.End(), max(x.used, y.used), y.expr)
}

func alike(x, y value) bool {
	if a, b := x.constant(), y.constant(); a != nil && b != nil {
		return a.Kind() == b.Kind() && constant.Compare(a, token.EQL, b)
	}
	if x.result != y.result {
		return false
	}
	a, b := slices.Collect(ast.Preorder(x.expr)), slices.Collect(ast.Preorder(y.expr))
	return types.ExprString(x.expr) == types.ExprString(y.expr) && slices.EqualFunc(a, b, x.sameNode)
}

// sameNode compares what ExprString does not: the meaning of names, and the insides of literals.
func (u *unit) sameNode(a, b ast.Node) bool {
	switch a := a.(type) {
	case *ast.FuncLit:
		return a == b
	case *ast.UnaryExpr:
		b, ok := b.(*ast.UnaryExpr)
		return ok && a.Op == b.Op && (a.Op != token.ARROW || a == b)
	case *ast.BinaryExpr:
		b, ok := b.(*ast.BinaryExpr)
		return ok && a.Op == b.Op
	case *ast.BasicLit:
		b, ok := b.(*ast.BasicLit)
		return ok && a.Value == b.Value
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && u.info.Uses[a] == u.info.Uses[b]
	case *ast.CompositeLit:
		b, ok := b.(*ast.CompositeLit)
		return ok && len(a.Elts) == len(b.Elts)
	}
	e, ok := a.(ast.Expr)
	other, also := b.(ast.Expr)
	return ok == also && (!ok || types.ExprString(e) == types.ExprString(other))
}

// quiet reports whether nothing but one expression can have an effect between two places of a function.
func (u *unit) quiet(from, to token.Pos, but ast.Expr) bool {
	i := slices.IndexFunc(u.files, func(f *ast.File) bool { return f.FileStart <= from && from <= to && to <= f.FileEnd })
	if i < 0 {
		return false
	}
	quiet := true
	ast.Inspect(u.files[i], func(node ast.Node) bool {
		if node == nil || node == but || node.End() <= from || node.Pos() >= to {
			return false
		}
		quiet = quiet && (node.Pos() < from || !u.acts(node, to))
		return quiet
	})
	return quiet
}

// acts reports whether a node may have had an effect, or may have run again, by the time of a place.
func (u *unit) acts(node ast.Node, by token.Pos) bool {
	switch n := node.(type) {
	case *ast.CallExpr:
		name := u.callee(n)
		receiver, _ := u.reporterOf(n)
		idle := u.info.Types[n.Fun].IsType() || name == "len" || name == cmpDiff || slices.Contains(equalities, name) || receiver != nil || u.assertion(n) != ""
		return n.End() <= by && !idle
	case *ast.AssignStmt:
		return slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool {
			name, ok := target.(*ast.Ident)
			return !ok || u.info.Uses[name] != nil
		})
	case *ast.UnaryExpr:
		return n.Op == token.ARROW
	case *ast.IncDecStmt, *ast.SendStmt, *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit, *ast.FuncDecl, *ast.LabeledStmt:
		return true
	}
	return false
}
