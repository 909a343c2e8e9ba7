package generate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

var (
	boundaries = map[token.Token]token.Token{token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR}
	opposites  = map[token.Token]token.Token{token.EQL: token.NEQ, token.NEQ: token.EQL}
	arithmetic = map[token.Token]token.Token{
		token.ADD: token.SUB, token.SUB: token.ADD, token.MUL: token.QUO, token.QUO: token.MUL, token.REM: token.MUL,
	}
)

func (w *walker) expression(e ast.Expr) {
	condition, guard := w.role(e)
	binary, _ := e.(*ast.BinaryExpr)
	switch {
	case binary != nil && opposites[binary.Op] != 0:
		w.add(Mutant{Operator: Negate, Node: e, Shown: w.swap(binary.OpPos, binary.Op, opposites[binary.Op]), Fixed: w.constant(e) != nil})
	case condition && !isEquality(ast.Unparen(e)):
		w.add(Mutant{Operator: Negate, Node: e, Shown: w.replace(e, w.negated(e))})
	}
	if guard && w.constant(e) == nil {
		w.add(Mutant{Operator: ForceTrue, Node: e, Shown: w.replace(e, "true"), Compiled: w.replace(e, "0 == 0 || ("+w.text(e)+")")})
		w.add(Mutant{Operator: ForceFalse, Node: e, Shown: w.replace(e, "false"), Compiled: w.replace(e, "0 != 0 && ("+w.text(e)+")")})
	}
	if binary != nil {
		w.binary(binary)
	}
}

func isEquality(e ast.Expr) bool {
	binary, ok := e.(*ast.BinaryExpr)
	return ok && opposites[binary.Op] != 0
}

// role says whether e decides a branch, a loop or a boolean result, and whether it guards a branch.
func (w *walker) role(e ast.Expr) (condition, guard bool) {
	switch p := w.parent().(type) {
	case *ast.IfStmt:
		return true, true
	case *ast.ForStmt:
		return true, false
	case *ast.CaseClause:
		choice, ok := w.stack[len(w.stack)-3].(*ast.SwitchStmt)
		guard = ok && choice.Tag == nil && w.is(e, types.IsBoolean)
		return guard, guard
	case *ast.ReturnStmt:
		// Where the result is an interface, a negation could change the type that it holds.
		results := w.results()
		for i, result := range p.Results {
			if result == e && results.Len() == len(p.Results) {
				return every(results.At(i).Type(), types.IsBoolean), false
			}
		}
	}
	return false, false
}

func (w *walker) negated(e ast.Expr) string {
	switch n := e.(type) {
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			return w.text(n.X)
		}
	case *ast.BinaryExpr:
		return "!(" + w.text(e) + ")"
	}
	return "!" + w.text(e)
}

func (w *walker) binary(e *ast.BinaryExpr) {
	x, y := w.constant(e.X), w.constant(e.Y)
	fixed := x != nil && y != nil
	// Without a typed operand, an expression takes its type from its place, which a call would hide.
	untyped := !w.typed(e.X) && !w.typed(e.Y)
	switch {
	case e.Op == token.LAND || e.Op == token.LOR:
		if !fixed || constant.Compare(x, token.NEQ, y) {
			// A switch would turn a boolean type that has a name into bool.
			_, plain := types.Unalias(w.typeOf(e)).(*types.Basic)
			w.add(Mutant{Operator: Logic, Node: e, Shown: w.logic(e), Fixed: fixed || !plain})
		}
	case boundaries[e.Op] != 0:
		if !fixed || constant.Compare(x, token.EQL, y) {
			w.add(Mutant{Operator: Boundary, Node: e, Shown: w.swap(e.OpPos, e.Op, boundaries[e.Op]), Fixed: fixed || untyped})
		}
	case w.swappable(e.Op, e.X, e.Y):
		// The collector must see the arithmetic on an unsafe pointer in one expression.
		address := types.Identical(w.typeOf(e), types.Typ[types.Uintptr])
		w.add(Mutant{Operator: Arithmetic, Node: e, Shown: w.swap(e.OpPos, e.Op, arithmetic[e.Op]), Fixed: fixed || untyped || address})
	}
}

// logic swaps && and ||, with the parentheses that keep the operands as they were.
func (w *walker) logic(e *ast.BinaryExpr) Edit {
	if e.Op == token.LAND {
		edit := w.swap(e.OpPos, e.Op, token.LOR)
		if parent, ok := w.parent().(*ast.BinaryExpr); ok && parent.Op == token.LAND {
			return w.replace(e, "("+w.file.Slice(e.Pos(), edit.From)+edit.Text+w.file.Slice(edit.To, e.End())+")")
		}
		return edit
	}
	edit := w.swap(e.OpPos, e.Op, token.LAND)
	if left, ok := e.X.(*ast.BinaryExpr); ok && left.Op == token.LOR {
		return Edit{e.Pos(), edit.To, w.replace(left, "("+w.text(left)+")").Text + w.file.Slice(left.End(), edit.From) + edit.Text}
	}
	return edit
}

// swappable reports whether x op y has an arithmetic mutant that compiles and differs from it.
func (w *walker) swappable(op token.Token, x, y ast.Expr) bool {
	// Only + applies to more than numbers, and an operand from C has no known type.
	if arithmetic[op] == 0 || op == token.ADD && !w.is(x, types.IsNumeric) && !w.is(y, types.IsNumeric) {
		return false
	}
	value := w.constant(y)
	if value == nil {
		return true
	}
	one := constant.Compare(value, token.EQL, constant.MakeInt64(1))
	return constant.Sign(value) != 0 && (!one || op != token.MUL && op != token.QUO)
}
