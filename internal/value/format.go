package value

import (
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// String returns v in Quint's syntax, on one line and with control characters escaped.
func (v Value) String() string { return string(appendQuint(nil, v)) }

// Brief is String, cut short to fit in a message.
func Brief(v Value) string {
	const limit = 200
	s := v.String()
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

// Call writes a step as its action and picks, as in `write(w = "a")`.
func Call(action string, picks map[string]Value) string {
	name := "(no action recorded)"
	if action != "" {
		name = QuoteName(action)
	}
	if len(picks) == 0 {
		return name
	}
	return string(appendAll([]byte(name), "(", slices.Sorted(maps.Keys(picks)), func(b []byte, pick string) []byte {
		return appendQuint(append(b, QuoteName(pick)+" = "...), picks[pick])
	}, ")"))
}

// ShortNames gives each variable without its qualifiers, if it is the only one of its name.
func ShortNames(vars []string) []string {
	short, uses := make([]string, len(vars)), map[string]int{}
	for i, name := range vars {
		short[i] = name[strings.LastIndex(name, ":")+1:]
		uses[short[i]]++
	}
	for i, name := range vars {
		if uses[short[i]] > 1 {
			short[i] = name
		}
	}
	return short
}

func appendQuint(b []byte, v Value) []byte {
	switch v.kind {
	case KindBool:
		return strconv.AppendBool(b, AsBool(v))
	case KindInt:
		return appendInt(b, v)
	case KindStr:
		return strconv.AppendQuote(b, AsStr(v))
	case KindList:
		return appendAll(b, "[", Items(v), appendQuint, "]")
	case KindTuple:
		return appendAll(b, "(", Items(v), appendQuint, ")")
	case KindSet:
		return appendAll(b, "Set(", Items(v), appendQuint, ")")
	case KindMap:
		return appendAll(b, "Map(", Entries(v), func(b []byte, e Entry) []byte {
			return appendQuint(append(appendQuint(b, e.Key), " -> "...), e.Value)
		}, ")")
	case KindRecord:
		return appendRecord(b, v)
	default:
		return append(b, "<no value>"...)
	}
}

func appendRecord(b []byte, v Value) []byte {
	if tag, payload, ok := AsVariant(v); ok && isConstructor(tag) {
		b = append(b, tag...)
		if IsUnit(payload) {
			return b
		}
		return append(appendQuint(append(b, '('), payload), ')')
	}
	if v.ref == nil {
		return append(b, "{}"...)
	}
	return appendAll(b, "{ ", Fields(v), func(b []byte, f Field) []byte {
		return appendQuint(append(append(b, QuoteName(f.Name)...), ": "...), f.Value)
	}, " }")
}

func appendAll[T any](b []byte, open string, parts []T, appendPart func([]byte, T) []byte, end string) []byte {
	b = append(b, open...)
	for i, part := range parts {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendPart(b, part)
	}
	return append(b, end...)
}

func appendInt(b []byte, v Value) []byte {
	if n, ok := v.ref.(*big.Int); ok {
		return n.Append(b, 10)
	}
	return strconv.AppendInt(b, v.n, 10)
}

// QuoteName returns a Quint name as it is and anything else quoted, so that it is safe to print.
func QuoteName(s string) string {
	if isName(s) {
		return s
	}
	return strconv.Quote(s)
}

// isConstructor guesses whether a tag belongs to a variant. A trace cannot tell one
// from a record with the same two fields, but Quint's constructors start with a capital.
func isConstructor(tag string) bool { return isName(tag) && unicode.IsUpper(rune(tag[0])) }

func isName(s string) bool {
	for _, c := range []byte(s) {
		if c != '_' && c != ':' && (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') {
			return false
		}
	}
	return s != ""
}
