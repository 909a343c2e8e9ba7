package generate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

func (w *walker) constant(e ast.Expr) constant.Value {
	if value := w.pkg.Info.Types[e].Value; value != nil && value.Kind() != constant.Unknown {
		return value
	}
	return nil
}

func (w *walker) typeOf(e ast.Expr) types.Type {
	if t := w.pkg.Info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

func (w *walker) is(e ast.Expr, sort types.BasicInfo) bool { return every(w.typeOf(e), sort) }

// every reports whether t is of a basic sort, whatever its type parameters stand for.
func every(t types.Type, sort types.BasicInfo) bool {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Info()&sort != 0
	case *types.Union:
		return !slices.ContainsFunc(slices.Collect(u.Terms()), func(term *types.Term) bool { return !every(term.Type(), sort) })
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(u.EmbeddedTypes()), func(part types.Type) bool { return every(part, sort) })
	}
	return false
}

// typed reports whether e surely has a type of its own. Info records only the type that it ends up with.
func (w *walker) typed(e ast.Expr) bool {
	switch n := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return w.typed(n.X)
	case *ast.BinaryExpr:
		return w.typed(n.X) || n.Op != token.SHL && n.Op != token.SHR && w.typed(n.Y)
	case *ast.SelectorExpr:
		return w.typed(n.Sel)
	case *ast.Ident:
		if named, ok := w.pkg.Info.Uses[n].(*types.Const); ok {
			return !every(named.Type(), types.IsUntyped)
		}
		return w.pkg.Info.Uses[n] != nil
	case *ast.CallExpr:
		if w.pkg.Info.Types[n.Fun].IsType() {
			return true
		}
	}
	return w.constant(e) == nil && w.typeOf(e) != types.Typ[types.Invalid]
}
