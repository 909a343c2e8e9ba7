package hollow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// truth is what a condition always comes to, and why. Without a why, it may come to either.
type truth struct {
	holds bool
	why   string
}

func (t truth) is(holds bool) bool { return t.why != "" && t.holds == holds }

func (t truth) not() truth { return truth{!t.holds, t.why} }

const cmpDiff = "github.com/google/go-cmp/cmp.Diff"

var (
	equalities = []string{
		"reflect.DeepEqual", "bytes.Equal", "slices.Equal", "maps.Equal", "strings.EqualFold",
		"github.com/google/go-cmp/cmp.Equal", testify + "assert.ObjectsAreEqual",
	}
	// converse holds the operator that compares the same way with its operands swapped.
	converse = map[token.Token]token.Token{
		token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
	}
)

func (v value) truth() truth {
	if fixed := v.constant(); fixed != nil && fixed.Kind() == constant.Bool {
		return truth{constant.BoolVal(fixed), constantly}
	}
	if name, args := v.call(); slices.Contains(equalities, name) && len(args) > 1 {
		return compare(args[0], token.EQL, args[1])
	}
	v = v.origin()
	switch e := v.expr.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return v.part(e.X).truth().not()
		}
	case *ast.BinaryExpr:
		x, y := v.part(e.X), v.part(e.Y)
		if e.Op == token.LAND || e.Op == token.LOR {
			return either(x.truth(), y.truth(), e.Op == token.LOR)
		}
		// Two calls need not return one pointer, and x != x is how to find a NaN.
		t := v.info.TypeOf(e.X)
		if !isPointer(t) && (!isBasic(t, types.IsFloat) || v.object(e.X) == nil || v.object(e.X) != v.object(e.Y)) {
			return compare(x, e.Op, y)
		}
	}
	return truth{}
}

// either joins two operands, of which one that is decisive settles the whole.
func either(x, y truth, decisive bool) truth {
	switch {
	case x.is(decisive):
		return x
	case y.is(decisive) || x.why != "":
		return y
	}
	return truth{}
}

func compare(x value, op token.Token, y value) truth {
	a, b := x.constant(), y.constant()
	name, args := x.call()
	switch {
	case converse[op] == token.ILLEGAL:
		return truth{}
	case a != nil && b != nil && a.Kind() == b.Kind():
		return truth{constant.Compare(a, op, b), constantly}
	case a != nil && b == nil:
		return compare(y, converse[op], x)
	case b != nil && name == cmpDiff && b.ExactString() == `""` && len(args) > 1 && mirror(args[0], args[1]):
		return truth{constant.Compare(b, op, b), mirrored}
	case b != nil && b.Kind() == constant.Int && (name == "len" || name == "cap" || isBasic(x.info.TypeOf(x.expr), types.IsUnsigned)):
		if constant.Sign(b) < 0 || constant.Sign(b) == 0 && (op == token.GEQ || op == token.LSS) {
			return truth{op == token.GEQ || op == token.GTR || op == token.NEQ, constantly}
		}
	case mirror(x, y):
		return truth{op == token.EQL || op == token.LEQ || op == token.GEQ, mirrored}
	}
	return truth{}
}
