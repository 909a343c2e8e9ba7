package hollow

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// walker looks through one test, and all that it calls, for a way to fail.
type walker struct {
	tests *Tests
	start token.Pos
	// seeking is the name of a subtest below this test. Unless it is empty, only that subtest counts.
	seeking string
	// named holds the subtests that have the name, and possible those whose names are made at run time.
	named, possible []*walker

	fails, unsure, spawns bool
	// void is the first assertion that cannot fail.
	void flaw

	// active holds the functions that are being walked, and fuel how many more may be.
	active []*ast.BlockStmt
	fuel   *int
}

// spot is what holds at one place of the walk.
type spot struct {
	*frame
	// dead is why the place never runs, and recovered what swallows a panic there.
	dead, recovered flaw
	// caller is the call in the test itself that led to this helper.
	caller token.Pos
}

func (s spot) flaw(why string, at token.Pos) flaw { return flaw{why, cmp.Or(s.caller, at)} }

// unless marks the place dead if a condition is always as given.
func (s spot) unless(condition ast.Expr, holds bool) spot {
	if t := s.value(condition, condition.End()).truth(); t.is(holds) {
		s.dead = cmp.Or(s.dead, s.flaw(t.why, condition.Pos()))
	}
	return s
}

// fail notes a way to fail, which counts unless it is barred.
func (w *walker) fail(s spot, barred flaw) {
	barred = cmp.Or(s.dead, barred)
	w.fails, w.void = w.fails || barred.why == "", cmp.Or(w.void, barred)
}

// doubt notes something that cannot be followed.
func (w *walker) doubt(s spot) {
	w.unsure, w.void = w.unsure || s.dead.why == "", cmp.Or(w.void, s.dead)
}

func (w *walker) visit(root ast.Node, s spot) {
	if root == nil {
		return
	}
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BlockStmt:
			w.block(n.List, s)
		case *ast.IfStmt:
			w.visit(n.Init, s)
			w.visit(n.Cond, s)
			w.visit(n.Body, s.unless(n.Cond, false))
			w.visit(n.Else, s.unless(n.Cond, true))
		case *ast.RangeStmt:
			w.rows(n, s)
		case *ast.GoStmt:
			apart := s
			apart.recovered = flaw{}
			w.visit(n.Call, apart)
		case *ast.AssignStmt:
			return !s.namesFunction(n) && !s.discardsName(n)
		case *ast.CallExpr:
			w.call(n, s)
		case *ast.FuncLit, *ast.Ident, *ast.SelectorExpr:
			w.mention(n.(ast.Expr), s)
		default:
			return true
		}
		return false
	})
}

func (w *walker) block(statements []ast.Stmt, s spot) {
	dead := s.dead
	for _, statement := range statements {
		if _, ok := statement.(*ast.LabeledStmt); ok {
			s.dead = dead
		}
		w.visit(statement, s)
		switch n := statement.(type) {
		case *ast.ReturnStmt:
			s.dead = cmp.Or(s.dead, s.flaw(unreachable, n.Pos()))
		case *ast.IfStmt:
			if slices.ContainsFunc(n.Body.List, func(inner ast.Stmt) bool { _, ok := inner.(*ast.ReturnStmt); return ok }) {
				s = s.unless(n.Cond, true)
			}
		case *ast.DeferStmt:
			if s.swallows(n) {
				s.recovered = s.flaw(swallowed, n.Pos())
				w.fail(s, s.recovered)
			}
		}
	}
}

// namesFunction holds for f := func…, which is walked where f is used.
func (s spot) namesFunction(n *ast.AssignStmt) bool {
	name, _ := n.Lhs[0].(*ast.Ident)
	_, literal := n.Rhs[0].(*ast.FuncLit)
	return len(n.Lhs) == 1 && literal && s.info.Defs[name] != nil && !s.changed[s.info.Defs[name]]
}

// discardsName holds for _ = x.
func (s spot) discardsName(n *ast.AssignStmt) bool {
	target, _ := n.Lhs[0].(*ast.Ident)
	_, name := n.Rhs[0].(*ast.Ident)
	return len(n.Lhs) == 1 && name && target != nil && target.Name == "_"
}

// swallows reports whether a deferred function recovers, and does not panic again.
func (s spot) swallows(n *ast.DeferStmt) bool {
	calls := map[string]bool{}
	if literal, ok := n.Call.Fun.(*ast.FuncLit); ok {
		for node := range ast.Preorder(literal) {
			if call, ok := node.(*ast.CallExpr); ok {
				calls[s.callee(call)] = true
			}
		}
	}
	return calls["recover"] && !calls["panic"]
}

// rows walks a loop. In search of a subtest, it takes the rows of a literal table one by one.
func (w *walker) rows(loop *ast.RangeStmt, s spot) {
	w.visit(loop.X, s)
	table := s.value(loop.X, loop.Pos()).origin()
	literal, ok := table.expr.(*ast.CompositeLit)
	if !ok || w.seeking == "" || len(literal.Elts) == 0 {
		w.visit(loop.Body, s)
		return
	}
	for _, row := range literal.Elts {
		unbindKey := func() {}
		if pair, ok := row.(*ast.KeyValueExpr); ok {
			unbindKey, row = s.bind(loop.Key, table.part(pair.Key)), pair.Value
		}
		unbind := s.bind(loop.Value, table.part(row))
		w.visit(loop.Body, s)
		unbind()
		unbindKey()
	}
}
