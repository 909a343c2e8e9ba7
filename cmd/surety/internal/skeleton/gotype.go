package skeleton

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/surety/surety/internal/shape"
)

// typer spells Quint's types as replay maps them to Go, and declares the structs that they need.
type typer struct {
	prefix string
	names  scope
	// declared maps the text of a type to its name, and declarations holds them in order.
	declared     map[string]string
	declarations []declaration
}

type declaration struct{ Name, Comment, Text string }

// spell names a struct after the model's own name for it, or else after the hint.
func (ty *typer) spell(t shape.Type, hint string) string {
	hint = cmp.Or(t.Name, hint)
	switch t.Kind {
	case shape.Bool:
		return "bool"
	case shape.Int:
		return "int"
	case shape.Str:
		return "string"
	case shape.List:
		return "[]" + ty.spell(*t.Elem, hint+" item")
	case shape.Set:
		if isKey(*t.Elem) {
			return "map[" + ty.spell(*t.Elem, hint+" item") + "]bool"
		}
		return "[]" + ty.spell(*t.Elem, hint+" item")
	case shape.Map:
		key, value := ty.spell(*t.Key, hint+" key"), ty.spell(*t.Elem, hint+" value")
		if isKey(*t.Key) {
			return "map[" + key + "]" + value
		}
		return "[]" + ty.declare(hint+" entry", "", "struct {\nKey "+key+"\nValue "+value+"\n}")
	case shape.Tuple:
		text := ""
		for i, f := range t.Fields {
			text += fmt.Sprintf("V%d %s\n", i+1, ty.spell(f.Type, fmt.Sprint(hint, i+1)))
		}
		return ty.declare(hint, "is a tuple.", "struct {\n"+text+"}")
	case shape.Record:
		return ty.declare(hint, "", ty.record(t.Fields))
	case shape.Sum:
		return ty.sum(t, hint)
	default:
		return "any"
	}
}

func (ty *typer) record(fields []shape.Field) string {
	text, names := "", scope{}
	for _, f := range fields {
		name := names.take(Exported(f.Name))
		text += name + " " + ty.spell(f.Type, f.Name)
		twin := slices.ContainsFunc(fields, func(g shape.Field) bool { return g.Name != f.Name && strings.EqualFold(g.Name, name) })
		if twin || !strings.EqualFold(name, f.Name) {
			text += fmt.Sprintf(" `itf:%q`", f.Name)
		}
		text += "\n"
	}
	return "struct {\n" + text + "}"
}

func (ty *typer) sum(t shape.Type, hint string) string {
	var tags []string
	for _, c := range t.Fields {
		tags = append(tags, c.Name)
	}
	oneOf := "one of " + strings.Join(tags, ", ") + "."
	switch carried := payloads(t); {
	case len(carried) == 0:
		return ty.declare(hint, "is "+oneOf, "string")
	case isOption(t):
		return "*" + ty.spell(carried[0], hint)
	case len(carried) == 1:
		return ty.declare(hint, "has a Tag that is "+oneOf, "struct {\nTag string\nValue "+ty.spell(carried[0], hint+" value")+"\n}")
	}
	var values []string
	for _, c := range t.Fields {
		if !c.Type.IsUnit() {
			values = append(values, c.Name+": "+ty.spell(c.Type, c.Name))
		}
	}
	return ty.declare(hint, "has a Tag that is "+oneOf, "struct {\nTag string\nValue any // "+strings.Join(values, "; ")+"\n}")
}

func (ty *typer) declare(hint, comment, text string) string {
	// The order of a record's fields is no part of its type.
	key := comment + strings.Join(slices.Sorted(strings.SplitSeq(text, "\n")), "\n")
	name := ty.declared[key]
	if name == "" {
		name = ty.names.take(ty.prefix + Exported(hint))
		ty.declared[key] = name
		ty.declarations = append(ty.declarations, declaration{name, comment, text})
	}
	return name
}

// payloads lists the distinct types that the cases of a sum carry.
func payloads(t shape.Type) (carried []shape.Type) {
	for _, c := range t.Fields {
		if !c.Type.IsUnit() && !slices.ContainsFunc(carried, func(p shape.Type) bool { return reflect.DeepEqual(p, c.Type) }) {
			carried = append(carried, c.Type)
		}
	}
	return carried
}

func isOption(t shape.Type) bool {
	has := func(name string, unit bool) bool {
		return slices.ContainsFunc(t.Fields, func(c shape.Field) bool { return c.Name == name && c.Type.IsUnit() == unit })
	}
	return len(t.Fields) == 2 && has("Some", false) && has("None", true)
}

// isKey reports whether Go compares the type's spelling by content.
func isKey(t shape.Type) bool {
	switch t.Kind {
	case shape.Bool, shape.Int, shape.Str:
		return true
	case shape.Tuple, shape.Record, shape.Sum:
		if t.Kind == shape.Sum && (isOption(t) || len(payloads(t)) > 1) {
			return false
		}
		return !slices.ContainsFunc(t.Fields, func(f shape.Field) bool { return !isKey(f.Type) })
	default:
		return false
	}
}
