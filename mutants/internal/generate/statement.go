package generate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// assigned maps each arithmetic assignment to its operator.
var assigned = map[token.Token]token.Token{
	token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB, token.MUL_ASSIGN: token.MUL,
	token.QUO_ASSIGN: token.QUO, token.REM_ASSIGN: token.REM,
}

func (w *walker) statement(s ast.Stmt) {
	if InBlock(s, w.parent()) && w.droppable(s) {
		w.add(Mutant{Operator: Drop, Node: s, Shown: w.replace(s, ""), Compiled: w.replace(s, "if 0 != 0 { "+w.text(s)+" }")})
	}
	switch n := s.(type) {
	case *ast.IncDecStmt:
		opposite := map[token.Token]token.Token{token.INC: token.DEC, token.DEC: token.INC}[n.Tok]
		w.add(Mutant{Operator: Arithmetic, Node: s, Shown: w.swap(n.TokPos, n.Tok, opposite)})
	case *ast.AssignStmt:
		if op := assigned[n.Tok]; w.swappable(op, n.Lhs[0], n.Rhs[0]) {
			w.add(Mutant{Operator: Arithmetic, Node: s, Shown: w.swap(n.TokPos, op, arithmetic[op])})
		}
	case *ast.ReturnStmt:
		w.nilErrors(n)
	}
}

func (w *walker) droppable(s ast.Stmt) bool {
	switch n := s.(type) {
	case *ast.IncDecStmt, *ast.SendStmt, *ast.DeferStmt, *ast.GoStmt:
		return true
	case *ast.BranchStmt:
		return n.Tok == token.BREAK || n.Tok == token.CONTINUE
	case *ast.ReturnStmt:
		// Without a function's last return, nothing differs or nothing compiles. To drop
		// all that a guard does is to force it false.
		guard, _ := w.stack[len(w.stack)-2].(*ast.IfStmt)
		return !w.last(s) && (guard == nil || guard.Else != nil || len(guard.Body.List) > 1)
	case *ast.ExprStmt:
		return !w.panics(n.X) || w.results().Len() == 0 || !w.last(s)
	case *ast.AssignStmt:
		return n.Tok != token.DEFINE && !onlyMarksUse(n)
	}
	return false
}

// onlyMarksUse holds for _ = x, which does nothing.
func onlyMarksUse(s *ast.AssignStmt) bool {
	target, _ := s.Lhs[0].(*ast.Ident)
	_, plain := s.Rhs[0].(*ast.Ident)
	return len(s.Lhs) == 1 && target != nil && target.Name == "_" && plain
}

func (w *walker) panics(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return false
	}
	name, ok := ast.Unparen(call.Fun).(*ast.Ident)
	return ok && w.pkg.Info.Uses[name] == types.Universe.Lookup("panic")
}

// last reports whether nothing in its function would run after s.
func (w *walker) last(s ast.Node) bool {
	for _, outer := range slices.Backward(w.stack) {
		switch outer.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return true
		case *ast.ForStmt, *ast.RangeStmt:
			return false
		}
		if followed(s, outer) {
			return false
		}
		s = outer
	}
	return true
}

func followed(s, outer ast.Node) bool {
	var list []ast.Stmt
	switch n := outer.(type) {
	case *ast.BlockStmt:
		list = n.List
	case *ast.CaseClause:
		list = n.Body
	case *ast.CommClause:
		list = n.Body
	}
	return slices.ContainsFunc(list, func(next ast.Stmt) bool {
		_, labelled := next.(*ast.LabeledStmt)
		return next.Pos() >= s.End() && (labelled || InBlock(next, outer))
	})
}

func (w *walker) nilErrors(s *ast.ReturnStmt) {
	results := w.results()
	if results.Len() != len(s.Results) {
		return
	}
	for i, e := range s.Results {
		if !types.Identical(results.At(i).Type(), types.Universe.Lookup("error").Type()) || w.pkg.Info.Types[e].IsNil() {
			continue
		}
		shown := w.replace(e, "nil")
		changed := w.file.Slice(s.Pos(), shown.From) + shown.Text + w.file.Slice(shown.To, s.End())
		w.add(Mutant{Operator: NilError, Node: s, Shown: shown, Compiled: w.replace(s, "{ "+changed+"; "+w.text(s)+" }")})
	}
}
