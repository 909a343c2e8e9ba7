package hollow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// frame is one call of a function, with what is known of its parameters and of the rows of its tables.
type frame struct {
	*unit
	bound map[types.Object]value
}

func newFrame(u *unit) *frame { return &frame{u, map[types.Object]value{}} }

// value is an expression in a frame.
type value struct {
	definition
	*frame
	// used is where the frame puts the value to use.
	used token.Pos
}

func (f *frame) value(e ast.Expr, used token.Pos) value { return value{definition{expr: e}, f, used} }

func (v value) part(e ast.Expr) value { return v.value(e, v.used) }

// bind gives a variable a value until the returned function is called.
func (f *frame) bind(name ast.Expr, v value) (undo func()) {
	ident, _ := name.(*ast.Ident)
	object := f.info.Defs[ident]
	if object != nil {
		f.bound[object] = v
	}
	return func() { delete(f.bound, object) }
}

// origin follows variables that never change, and fields of literals, to the expression that made the value.
func (v value) origin() value {
	switch e := v.expr.(type) {
	case *ast.ParenExpr:
		v.expr = e.X
		return v.origin()
	case *ast.Ident:
		object := v.info.Uses[e]
		if _, variable := object.(*types.Var); !variable || v.changed[object] {
			return v
		}
		if bound, ok := v.bound[object]; ok {
			return bound.origin()
		}
		// Another package, or the code under test, may be what sets a global.
		global := object.Parent() == v.pkg.Scope()
		if d, ok := v.defined[object]; ok && (!global || !object.Exported() && v.inTest(object.Pos())) {
			return value{d, v.frame, v.used}.origin()
		}
	case *ast.SelectorExpr:
		if field, ok := v.part(e.X).origin().field(e.Sel.Name); ok {
			return field.origin()
		}
	}
	return v
}

// field finds a field in the literal of a struct. Behind a pointer, anyone could change it.
func (v value) field(name string) (value, bool) {
	literal, isLiteral := v.expr.(*ast.CompositeLit)
	fields, isStruct := underlying(v.info.TypeOf(v.expr)).(*types.Struct)
	if !isLiteral || !isStruct {
		return v, false
	}
	for i, element := range literal.Elts {
		key := fields.Field(i).Name()
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, element = types.ExprString(pair.Key), pair.Value
		}
		if key == name {
			return v.part(element), true
		}
	}
	return v, false
}

// constant returns the value if the test itself fixes it. A constant of the code under test is not
// such a one: a change to that code could fail the test.
func (v value) constant() constant.Value {
	if v = v.origin(); v.result > 0 {
		return nil
	}
	if fixed := v.info.Types[v.expr].Value; fixed != nil && v.selfMade(v.expr) {
		return fixed
	}
	if e, ok := v.expr.(*ast.BinaryExpr); ok && (e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL) {
		if x, y := v.part(e.X).constant(), v.part(e.Y).constant(); x != nil && y != nil && x.Kind() == y.Kind() {
			return constant.BinaryOp(x, e.Op, y)
		}
	}
	return nil
}

func (u *unit) selfMade(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		name, ok := node.(*ast.Ident)
		if object := u.info.Uses[name]; ok && object != nil && object.Pkg() != nil {
			_, fixed := object.(*types.Const)
			if d, ok := u.defined[object]; !ok || !fixed || !u.inTest(object.Pos()) || !u.selfMade(d.expr) {
				return false
			}
		}
	}
	return true
}

// call returns the call that made the value, if one did, and its function's name.
func (v value) call() (name string, args []value) {
	v = v.origin()
	call, ok := v.expr.(*ast.CallExpr)
	if !ok || v.result > 0 {
		return "", nil
	}
	for _, arg := range call.Args {
		args = append(args, v.part(arg))
	}
	return v.callee(call), args
}
