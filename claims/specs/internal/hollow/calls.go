package hollow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// maxCalls bounds the calls that are followed for one test.
const maxCalls = 5000

var (
	failing  = []string{"Error", "Errorf", "Fail", "FailNow", "Fatal", "Fatalf"}
	harmless = []string{
		"ArtifactDir", "Attr", "Chdir", "Cleanup", "Context", "Deadline", "Failed", "Helper", "Log", "Logf", "Name", "Output",
		"Parallel", "Setenv", "Skip", "SkipNow", "Skipf", "Skipped", "TempDir",
	}
	// exits are the beginnings of the names of functions that end the test binary.
	exits = []string{"os.Exit", "log.Fatal", "log.Panic", "(*log.Logger).Fatal", "(*log.Logger).Panic", "runtime.Goexit"}
)

// isReporter holds for a type through which a test can be failed: testing.TB, its kin, and parts of it.
func isReporter(t types.Type) bool {
	has := func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		return method != nil
	}
	_, abstract := underlying(t).(*types.Interface)
	return t != nil && (has("FailNow") || abstract && slices.ContainsFunc([]string{"Errorf", "Fail", "Fatal", "Fatalf"}, has))
}

// reporterOf returns the operand and the name of a called method of package testing, or of an interface like it.
func (u *unit) reporterOf(call *ast.CallExpr) (ast.Expr, string) {
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	method, _ := u.object(call.Fun).(*types.Func)
	if !ok || method == nil || method.Pkg() == nil || method.Signature().Recv() == nil || !isReporter(u.info.TypeOf(selector.X)) {
		return nil, ""
	}
	if method.Pkg().Path() != "testing" && !types.IsInterface(method.Signature().Recv().Type()) {
		return nil, ""
	}
	return selector.X, method.Name()
}

func (w *walker) call(call *ast.CallExpr, s spot) {
	name, assertion := s.callee(call), s.assertion(call)
	receiver, method := s.reporterOf(call)
	// kept says that a reporter among the arguments goes nowhere unseen.
	kept := true
	switch {
	case method == "Run" && len(call.Args) == 2:
		w.subtest(call, s)
		return
	case slices.Contains(failing, method), slices.ContainsFunc(exits, func(exit string) bool { return strings.HasPrefix(name, exit) }):
		w.fail(s, flaw{})
	case name == "panic":
		w.fail(s, s.recovered)
	case slices.Contains(harmless, method), assertion == "New":
	case assertion != "":
		var barred flaw
		if t := passes(assertion, s.operands(call)); t.is(true) {
			barred = s.flaw(t.why, call.Pos())
		}
		w.fail(s, barred)
	case receiver != nil:
		w.doubt(s)
	default:
		w.spawns = w.spawns || strings.HasPrefix(name, "os/exec.Command")
		kept = w.follow(call, s)
	}
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		w.operand(selector.X, s, receiver != nil || assertion != "")
	}
	for _, arg := range call.Args {
		w.operand(arg, s, kept)
	}
}

func (w *walker) operand(e ast.Expr, s spot, kept bool) {
	if _, name := e.(*ast.Ident); !name || !kept || !isReporter(s.info.TypeOf(e)) {
		w.visit(e, s)
	}
}

// mention walks a name or a function that is not called on the spot. Whoever gets it may use it in any way.
func (w *walker) mention(e ast.Expr, s spot) {
	if _, variable := s.object(e).(*types.Var); variable && isReporter(s.info.TypeOf(e)) {
		w.doubt(s)
	}
	if selector, ok := e.(*ast.SelectorExpr); ok {
		w.visit(selector.X, s)
	}
	s.recovered = flaw{}
	if f, ok := w.function(s.value(e, e.Pos())); ok {
		w.enter(f, s, nil)
	}
}

// function is one whose source is at hand.
type function struct {
	*frame
	params *ast.FieldList
	body   *ast.BlockStmt
}

// function finds the source of a literal, of a function of a test file, or of one in the module that takes a reporter.
func (w *walker) function(v value) (function, bool) {
	v = v.origin()
	if literal, ok := v.expr.(*ast.FuncLit); ok {
		return function{v.frame, literal.Type.Params, literal.Body}, true
	}
	f, ok := v.object(v.expr).(*types.Func)
	if !ok || f.Pkg() == nil {
		return function{}, false
	}
	reports := slices.ContainsFunc(slices.Collect(f.Signature().Params().Variables()), func(p *types.Var) bool { return isReporter(p.Type()) })
	if !reports && !v.inTest(f.Pos()) {
		return function{}, false
	}
	u, err := w.tests.read(f.Pkg().Path())
	if err != nil || u.functions[f.Origin().FullName()] == nil {
		return function{}, false
	}
	declared := u.functions[f.Origin().FullName()]
	return function{newFrame(u), declared.Type.Params, declared.Body}, true
}

// follow walks the function that is called, and reports whether its parameters keep any reporter in sight.
func (w *walker) follow(call *ast.CallExpr, s spot) bool {
	callee := s.value(call.Fun, call.Pos()).origin()
	f, ok := w.function(callee)
	if !ok {
		if w.opaque(callee) {
			w.doubt(s)
		}
		return false
	}
	if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); !literal {
		s.caller = cmp.Or(s.caller, call.Pos())
	}
	var args []value
	kept := true
	signature, _ := underlying(s.info.TypeOf(call.Fun)).(*types.Signature)
	for i, arg := range call.Args {
		_, several := s.info.TypeOf(arg).(*types.Tuple)
		// A method expression has one argument more than its method has parameters.
		plain := signature != nil && signature.Params().Len() == f.params.NumFields() && !several && (!signature.Variadic() || i < signature.Params().Len()-1)
		if plain {
			args = append(args, s.value(arg, call.Rparen))
		}
		kept = kept && (!isReporter(s.info.TypeOf(arg)) || plain && isReporter(signature.Params().At(i).Type()))
	}
	w.enter(f, s, args)
	return kept
}

// opaque reports whether a function without source may be one of the test's own.
func (w *walker) opaque(callee value) bool {
	if maker, ok := callee.expr.(*ast.CallExpr); ok {
		f, named := callee.object(maker.Fun).(*types.Func)
		return !named || callee.inTest(f.Pos())
	}
	switch f := callee.object(callee.expr).(type) {
	case *types.Func:
		return callee.inTest(f.Pos())
	case *types.Builtin:
		return false
	}
	return !callee.info.Types[callee.expr].IsType()
}

func (w *walker) enter(f function, s spot, args []value) {
	if *w.fuel--; *w.fuel < 0 || slices.Contains(w.active, f.body) {
		w.doubt(s)
		return
	}
	for _, field := range f.params.List {
		for _, name := range field.Names {
			if len(args) > 0 {
				defer f.bind(name, args[0])()
				args = args[1:]
			}
		}
	}
	w.active, s.frame = append(w.active, f.body), f.frame
	w.visit(f.body, s)
	w.active = w.active[:len(w.active)-1]
}
