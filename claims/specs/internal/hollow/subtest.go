package hollow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const anything = ".*"

var verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// subtest walks a call of Run: as part of this test, or on its own if it may be the subtest that is sought.
func (w *walker) subtest(call *ast.CallExpr, s spot) {
	s.recovered = flaw{}
	if w.seeking == "" {
		w.body(call.Args[1], s)
		return
	} else if s.dead.why != "" {
		return
	}
	pattern, whole := s.value(call.Args[0], call.Pos()).pattern()
	// go test numbers a name that is repeated or empty.
	name, err := regexp.Compile("^" + pattern + `(#\d+)?$`)
	if err != nil {
		w.doubt(s)
		return
	}
	// A name may hold slashes itself.
	for i, c := range w.seeking + "/" {
		if c != '/' || !name.MatchString(w.seeking[:i]) {
			continue
		}
		inner := &walker{tests: w.tests, start: call.Pos(), seeking: strings.TrimPrefix(w.seeking[i:], "/"), active: slices.Clone(w.active), fuel: w.fuel}
		inner.body(call.Args[1], spot{frame: s.frame})
		switch {
		case inner.seeking != "" && len(inner.candidates()) == 0 && !inner.unsure:
		case whole && regexp.QuoteMeta(w.seeking[:i]) == pattern:
			w.named = append(w.named, inner)
		default:
			w.possible = append(w.possible, inner)
		}
	}
}

func (w *walker) body(e ast.Expr, s spot) {
	if f, ok := w.function(s.value(e, e.Pos())); ok {
		w.enter(f, s, nil)
	} else {
		w.doubt(s)
	}
}

// pattern returns a regular expression for a subtest's name, and whether all of the name is known.
func (v value) pattern() (string, bool) {
	v = v.origin()
	if fixed := v.info.Types[v.expr].Value; fixed != nil && fixed.Kind() == constant.String {
		return printed(constant.StringVal(fixed)), true
	}
	if sum, ok := v.expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		x, knownX := v.part(sum.X).pattern()
		y, knownY := v.part(sum.Y).pattern()
		return x + y, knownX && knownY
	}
	if name, args := v.call(); name == "fmt.Sprintf" && args[0].constant() != nil {
		parts := verb.Split(constant.StringVal(args[0].constant()), -1)
		for i, part := range parts {
			parts[i] = printed(part)
		}
		return strings.Join(parts, anything), false
	}
	return anything, false
}

// printed matches a name as package testing rewrites it.
func printed(name string) string {
	var b strings.Builder
	for _, r := range name {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte('_')
		case strconv.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return regexp.QuoteMeta(b.String())
}
