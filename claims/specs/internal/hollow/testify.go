package hollow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const testify = "github.com/stretchr/testify/"

// comparisons holds the assertions that pass if their first two operands compare so.
var comparisons = map[string]token.Token{
	"Equal": token.EQL, "EqualValues": token.EQL, "EqualExportedValues": token.EQL, "Exactly": token.EQL, "ElementsMatch": token.EQL,
	"JSONEq": token.EQL, "YAMLEq": token.EQL, "InDelta": token.EQL, "InEpsilon": token.EQL, "Subset": token.EQL,
	"GreaterOrEqual": token.GEQ, "LessOrEqual": token.LEQ, "Greater": token.GTR, "Less": token.LSS, "NotEqual": token.NEQ,
}

// assertion returns the name of the function of testify that is called, less the f of a formatting one.
func (u *unit) assertion(call *ast.CallExpr) string {
	f, ok := u.object(call.Fun).(*types.Func)
	if !ok || f.Pkg() == nil || f.Pkg().Path() != testify+"assert" && f.Pkg().Path() != testify+"require" {
		return ""
	}
	if s := f.Signature(); s.Recv() == nil && (s.Params().Len() == 0 || !isReporter(s.Params().At(0).Type())) {
		return ""
	}
	return strings.TrimSuffix(f.Name(), "f")
}

// operands returns what an assertion is about: not the test, and not the message.
func (f *frame) operands(call *ast.CallExpr) []value {
	var all []value
	params := f.object(call.Fun).(*types.Func).Signature().Params()
	for i, arg := range call.Args[:min(len(call.Args), params.Len())] {
		if param := params.At(i); !isReporter(param.Type()) && !slices.Contains([]string{"msg", "msgAndArgs", "args"}, param.Name()) {
			all = append(all, f.value(arg, call.Rparen))
		}
	}
	return all
}

// passes tells whether an assertion always passes.
func passes(name string, operands []value) truth {
	varies := func(v value) bool { return v.constant() == nil && !v.origin().info.Types[v.origin().expr].IsNil() }
	switch op, compares := comparisons[name]; {
	case len(operands) == 0 || strings.HasPrefix(name, "Fail") || strings.HasSuffix(name, "Exists"):
		return truth{}
	case !slices.ContainsFunc(operands, varies):
		return truth{true, constantly} // It passed once.
	case name == "True":
		return operands[0].truth()
	case name == "False":
		return operands[0].truth().not()
	case compares && len(operands) > 1:
		return compare(operands[0], op, operands[1])
	}
	return truth{}
}
