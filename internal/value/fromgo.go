package value

import (
	"math/big"
	"reflect"
	"slices"
	"unicode"
)

// shownDepth keeps a message finite when the Go data has a cycle.
const shownDepth = 12

// fromGo turns Go data into a Value for a message, and never for a decision.
// Where a Go type could stand for several of Quint's, it follows like.
func fromGo(got reflect.Value, like Value, depth int) Value {
	if depth++; depth > shownDepth {
		return Str("…")
	}
	switch kind := got.Kind(); {
	case got.Type() == valueType:
		v, _ := reflect.TypeAssert[Value](got)
		return v
	case got.Type() == bigIntType:
		n, _ := reflect.TypeAssert[big.Int](got)
		return BigInt(&n)
	case got.CanInt():
		return Int(got.Int())
	case got.CanUint():
		return BigInt(new(big.Int).SetUint64(got.Uint()))
	case kind == reflect.Bool:
		return Bool(got.Bool())
	case kind == reflect.String:
		if like.kind == KindRecord && isConstructor(got.String()) {
			return Variant(got.String(), Tuple())
		}
		return Str(got.String())
	case kind == reflect.Pointer || kind == reflect.Interface:
		if got.IsNil() {
			return Variant("None", Tuple())
		}
		if payload, _, ok := asOption(like); ok && kind == reflect.Pointer {
			return Variant("Some", fromGo(got.Elem(), payload, depth))
		}
		return fromGo(got.Elem(), like, depth)
	case kind == reflect.Map:
		return mapFromGo(got, like, depth)
	case kind == reflect.Struct && like.kind != KindTuple:
		return recordFromGo(got, like, depth)
	case kind == reflect.Struct:
		return sequenceFromGo(got, len(GoFields(got.Type())), like, depth)
	case kind == reflect.Slice || kind == reflect.Array:
		return sequenceFromGo(got, got.Len(), like, depth)
	default:
		return Str("<" + got.Type().String() + ">")
	}
}

// likeItem returns the item of like that is the best guide to position i.
func likeItem(like Value, i int) Value {
	if items := Items(like); len(items) > 0 {
		return items[min(i, len(items)-1)]
	}
	return Value{}
}

func sequenceFromGo(got reflect.Value, n int, like Value, depth int) Value {
	items := make([]Value, n)
	for i := range items {
		items[i] = fromGo(itemAt(got, i), likeItem(like, i), depth)
	}
	if like.kind == KindSet {
		slices.SortFunc(items, Compare) // repeats stay, as they may be the difference
	}
	if like.kind == KindSet || like.kind == KindTuple {
		return collection(like.kind, items)
	}
	return List(items...)
}

func mapFromGo(got reflect.Value, like Value, depth int) Value {
	if like.kind == KindSet && isSetType(got.Type()) {
		var items []Value
		for key, elem := range got.Seq2() {
			if isMember(elem) {
				items = append(items, fromGo(key, likeItem(like, 0), depth))
			}
		}
		return Set(items...)
	}
	var first Entry
	if entries := Entries(like); len(entries) > 0 {
		first = entries[0]
	}
	var entries []Entry
	for key, elem := range got.Seq2() {
		entries = append(entries, Entry{fromGo(key, first.Key, depth), fromGo(elem, first.Value, depth)})
	}
	return Map(entries...)
}

func recordFromGo(got reflect.Value, like Value, depth int) Value {
	var fields []Field
	for _, g := range GoFields(got.Type()) {
		f := Field{Name: g.Name}
		if i := slices.IndexFunc(Fields(like), func(f Field) bool { return g.Matches(f.Name) }); i >= 0 {
			f = Fields(like)[i]
		} else if !g.Tagged {
			name := []rune(g.Name)
			f.Name = string(unicode.ToLower(name[0])) + string(name[1:])
		}
		if field := got.Field(g.Index); f.Name == "value" && IsUnit(f.Value) && isNoPayload(field) {
			f.Value = Tuple()
		} else {
			f.Value = fromGo(field, f.Value, depth)
		}
		fields = append(fields, f)
	}
	return Record(fields...)
}
