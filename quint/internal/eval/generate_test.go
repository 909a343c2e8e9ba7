package eval_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A type is written in prefix form: i, b and s are int, bool and str; S, L and O take one type and are
// a set, a list and an Option; T, R and M take two and are a tuple, a record {f, g} and a map.
// X and Y stand for any type.

// rule is a way to write an expression of a type. In text, <T> is a hole for an expression, <T!> for
// a literal, and <T P…> for a lambda from parameters of the types P.
type rule struct{ op, result, text string }

var rules = []rule{
	{"eq", "b", "<X> == <X>"}, {"neq", "b", "<X> != <X>"}, {"eq", "b", "<SX> == <SX>"},
	{"not", "b", "not(<b>)"}, {"iff", "b", "<b> iff <b>"}, {"implies", "b", "<b> implies <b>"},
	{"and", "b", "<b> and <b>"}, {"or", "b", "or { <b>, <b>, <b> }"},
	{"actionAll", "b", "all { <b>, <b> }"}, {"actionAny", "b", "any { <b!>, <b!> }"},
	{"fail", "b", "<b>.fail()"}, {"assert", "b", "assert(<b> or <b>)"},
	{"ilt", "b", "<i> .ilt(<i>)"}, {"ilte", "b", "<i> .ilte(<i>)"}, {"igt", "b", "<i> .igt(<i>)"}, {"igte", "b", "<i> .igte(<i>)"},
	{"iadd", "i", "<i> + <i>"}, {"isub", "i", "<i> - <i>"}, {"imul", "i", "<i> * <i>"}, {"iuminus", "i", "-<i>"},
	{"idiv", "i", "<i> / <i>"}, {"imod", "i", "<i> % <i>"}, {"ipow", "i", "<i> ^ (<i> % 5)"},

	{"Set", "SX", "Set(<X>, <X>, <X>)"}, {"Bool", "Sb", "Bool"}, {"to", "Si", "to(<i> % 3, <i> % 5)"},
	{"Int", "b", "Int.contains(<i>)"}, {"Nat", "b", "<i>.in(Nat)"}, {"Nat", "b", "<Si>.subseteq(Nat)"},
	{"in", "b", "<X>.in(<SX>)"}, {"contains", "b", "<SX>.contains(<X>)"},
	// The union makes an empty set plain, which keeps clear of the simulator's slip.
	{"subseteq", "b", "<SX>.union(Set()).subseteq(<SX>)"},
	{"union", "SX", "<SX>.union(<SX>)"}, {"intersect", "SX", "<SX>.intersect(<SX>)"}, {"exclude", "SX", "<SX>.exclude(<SX>)"},
	{"exists", "b", "<SX>.exists(<b X>)"}, {"forall", "b", "<SX>.forall(<b X>)"},
	{"filter", "SX", "<SX>.filter(<b X>)"}, {"map", "SY", "<SX>.map(<Y X>)"},
	{"fold", "Y", "<SX>.fold(<Y>, <Y Y X>)"}, {"fold", "i", "<Si>.fold(<i>, plus)"},
	{"size", "i", "<SX>.size()"}, {"isFinite", "b", "<SX>.isFinite()"}, {"flatten", "SX", "<SSX>.flatten()"},
	{"getOnlyElement", "X", "Set(<X>).union(<SX>.intersect(<SX>)).getOnlyElement()"},
	{"powerset", "SSX", "<SX!>.powerset()"}, {"powerset", "b", "<Si>.in(Nat.powerset())"},
	{"tuples", "STXY", "tuples(<SX!>, <SY!>)"}, {"tuples", "b", "<TiX>.in(tuples(Nat, <SX>))"},
	{"setOfMaps", "SMXY", "<SX!>.setOfMaps(<SY!>)"}, {"setOfMaps", "b", "<Mbi>.in(Bool.setOfMaps(Nat))"},
	{"allListsUpTo", "SLX", "<SX!>.allListsUpTo(<i> % 3)"},

	{"Map", "MXY", "Map((<X>, <Y>), (<X>, <Y>))"}, {"keys", "SX", "<MXY>.keys()"},
	{"mapBy", "MXY", "<SX>.mapBy(<Y X>)"}, {"setToMap", "MXY", "<STXY>.setToMap()"},
	{"put", "MXY", "<MXY>.put(<X>, <Y>)"}, {"get", "Y", "<MbY>.put(true, <Y>).get(<b>)"},
	{"set", "MXY", "<MXY>.put(<X!>, <Y>).set(<X!>, <Y>)"}, {"setBy", "MXY", "<MXY>.put(<X!>, <Y>).setBy(<X!>, <Y Y>)"},

	{"List", "LX", "[<X>, <X>, <X>]"}, {"range", "Li", "range(<i> % 3, <i> % 5)"},
	{"append", "LX", "<LX>.append(<X>)"}, {"concat", "LX", "<LX>.concat(<LX>)"},
	{"head", "X", "<LX>.head()"}, {"tail", "LX", "<LX>.tail()"}, {"nth", "X", "<LX>[<i> % 2]"},
	{"length", "i", "<LX>.length()"}, {"indices", "Si", "<LX>.indices()"},
	{"replaceAt", "LX", "<LX>.replaceAt(<i> % 2, <X>)"}, {"slice", "LX", "<LX>.slice(<i> % 2, 1 + <i> % 2)"},
	{"select", "LX", "<LX>.select(<b X>)"}, {"foldl", "Y", "<LX>.foldl(<Y>, <Y Y X>)"},
	{"foldl", "i", "<Li>.foldl(<i>, minus)"}, {"foldr", "i", "<Li>.foldr(<i>, minus)"},

	{"Tup", "TXY", "(<X>, <Y>)"}, {"item", "X", "<TXY>._1"}, {"item", "Y", "<TXY>._2"},
	{"Rec", "RXY", "{ g: <Y>, f: <X> }"}, {"field", "X", "<RXY>.f"}, {"field", "Y", "<RXY>.g"},
	{"with", "RXY", "{ ...<RXY>, g: <Y> }"}, {"fieldNames", "Ss", "<RXY>.fieldNames()"},
	{"variant", "OX", "Some(<X>)"}, {"matchVariant", "Y", "orElse(<OX>, <Y>, <Y X>)"},
	{"matchVariant", "Y", "match <OX> { | None => <Y> | _ => <Y> }"},

	{"ite", "X", "if (<b>) <X> else <X>"}, {"q::debug", "X", `q::debug("", <X>)`},
	{"call", "X", "through(<Y>, <X Y>)"}, {"call", "i", "minus(<i>, minus(<i>, <i>))"},
}

// prelude defines what the rules and the literals use.
const prelude = `
  type Option[a] = Some(a) | None
  var n: int
  val below = n.to(4)
  pure def plus(a, b) = a + b
  pure def minus(a, b) = a - b
  pure def twice(a, f) = f(f(a))
  pure def through(a, f) = f(a)
  pure def orElse(o, other, f) = match o { | Some(a) => f(a) | None => other }
`

// The integers lie on both sides of each change of representation, ours and JavaScript's.
var edges = []string{"1073741823", "1073741824", "(-1073741824)", "(-1073741825)", "4294967296", "9007199254740993", "(-9223372036854775808)", "18446744073709551616"}

var hole = regexp.MustCompile(`<[A-Za-z ]+!?>`)

type local struct{ name, of string }

type generator struct {
	*rand.Rand
	names int
}

func newGenerator(seed uint64) *generator { return &generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

func oneOf[T any](g *generator, items ...T) T { return items[g.IntN(len(items))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// split takes the first type off the front of types.
func split(types string) (first, rest string) {
	end := 0
	for wanted := 1; wanted > 0; end++ {
		wanted += strings.Count("SLOTTRRMM", types[end:end+1]) - 1
	}
	return types[:end], types[end:]
}

// spell writes a type as Quint does.
func spell(of string) string {
	format := map[byte]string{'i': "int", 'b': "bool", 's': "str", 'S': "Set[%s]", 'L': "List[%s]", 'O': "Option[%s]", 'T': "(%s, %s)", 'R': "{f: %s, g: %s}", 'M': "(%s -> %s)"}[of[0]]
	for rest := of[1:]; rest != ""; {
		var part string
		part, rest = split(rest)
		format = strings.Replace(format, "%s", spell(part), 1)
	}
	return format
}

func (g *generator) anyType() string {
	return oneOf(g, "i", "i", "i", "b", "b", "s", "Si", "Li", "Oi", "Tis", "Rbi", "Mbi", "SSb", "LSi")
}

// instantiate returns the rule for an expression of the type of, if there is one. An empty type is any.
func (g *generator) instantiate(r rule, of string) (rule, bool) {
	vars := map[rune]string{'X': g.anyType(), 'Y': g.anyType()}
	for _, c := range r.result {
		switch {
		case of == "":
		case vars[c] != "":
			vars[c], of = split(of)
		case rune(of[0]) == c:
			of = of[1:]
		default:
			return rule{}, false
		}
	}
	fill := strings.NewReplacer("X", vars['X'], "Y", vars['Y']).Replace
	return rule{r.op, fill(r.result), hole.ReplaceAllStringFunc(r.text, fill)}, true
}

func (g *generator) expand(r rule, depth int, scope []local) string {
	return "(" + hole.ReplaceAllStringFunc(r.text, func(h string) string {
		types := strings.Fields(strings.Trim(h, "<!>"))
		if strings.Contains(h, "!") {
			return g.literal(types[0])
		}
		if len(types) == 1 {
			return g.expr(types[0], depth-1, scope)
		}
		var params []string
		inner := scope[:len(scope):len(scope)]
		for _, of := range types[1:] {
			params = append(params, g.name("p"))
			inner = append(inner, local{params[len(params)-1], of})
		}
		return fmt.Sprintf("(%s) => %s", strings.Join(params, ", "), g.expr(types[0], depth-1, inner))
	}) + ")"
}

func (g *generator) expr(of string, depth int, scope []local) string {
	for _, i := range g.Perm(len(scope)) {
		if scope[i].of == of && g.IntN(2+2*max(depth, 0)) < 1+len(scope)/4 {
			return scope[i].name
		}
	}
	if depth <= 0 {
		return g.literal(of)
	}
	if g.IntN(10) == 0 {
		val := local{g.name("v"), oneOf(g, of, "i")}
		return fmt.Sprintf("{ val %s = %s; %s }", val.name, g.expr(val.of, depth-1, scope), g.expr(of, depth, append(scope[:len(scope):len(scope)], val)))
	}
	for {
		// Rules that fit every type would crowd out the others.
		r := oneOf(g, rules...)
		if fit, ok := g.instantiate(r, of); ok && (r.result != "X" && r.result != "Y" || g.IntN(6) == 0) {
			return g.expand(fit, depth, scope)
		}
	}
}

func (g *generator) literal(of string) string {
	var first, second string
	if len(of) > 1 {
		first, second = split(of[1:])
	}
	several := func(of string) string {
		items := make([]string, oneOf(g, 0, 1, 2, 2, 3))
		for i := range items {
			items[i] = g.literal(of)
		}
		return strings.Join(items, ", ")
	}
	switch of[0] {
	case 'i':
		return "(" + oneOf(g, "0", "1", "1", "2", "3", "7", "-1", "-7", "n", oneOf(g, edges...)) + ")"
	case 'b':
		return oneOf(g, "true", "false")
	case 's':
		return oneOf(g, `""`, `"a"`, `"B"`, `"é"`)
	case 'S':
		if first == "i" && g.IntN(4) == 0 {
			return "below"
		}
		return "Set(" + several(first) + ")"
	case 'L':
		return "[" + several(first) + "]"
	case 'M':
		return "Map(" + several("T"+of[1:]) + ")"
	case 'O':
		return oneOf(g, "None", "Some("+g.literal(first)+")")
	case 'T':
		return fmt.Sprintf("(%s, %s)", g.literal(first), g.literal(second))
	}
	return fmt.Sprintf("{ f: %s, g: %s }", g.literal(first), g.literal(second))
}
