package value

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// KindOf returns the kind of v.
func KindOf(v Value) Kind { return v.kind }

// AsBool returns a boolean's value, and false for any other kind.
func AsBool(v Value) bool { return v.kind == KindBool && v.n != 0 }

// AsInt64 returns an integer's value; ok is false if v is no integer or does not fit.
func AsInt64(v Value) (n int64, ok bool) {
	if v.kind != KindInt || v.ref != nil {
		return 0, false
	}
	return v.n, true
}

// AsBigInt returns a copy of an integer's value, and nil for any other kind.
func AsBigInt(v Value) *big.Int {
	if v.kind != KindInt {
		return nil
	}
	if n, ok := v.ref.(*big.Int); ok {
		return new(big.Int).Set(n)
	}
	return big.NewInt(v.n)
}

// AsStr returns a string's value, and "" for any other kind.
func AsStr(v Value) string {
	s, _ := v.ref.(string)
	return s
}

// Items returns the items of a list, a tuple or (sorted) a set. The caller must not change them.
func Items(v Value) []Value {
	items, _ := v.ref.([]Value)
	return slices.Clip(items)
}

// Entries returns a map's entries, sorted by key. The caller must not change them.
func Entries(v Value) []Entry {
	entries, _ := v.ref.([]Entry)
	return slices.Clip(entries)
}

// Fields returns a record's fields, sorted by name. The caller must not change them.
func Fields(v Value) []Field {
	fields, _ := v.ref.([]Field)
	return slices.Clip(fields)
}

// FieldOf returns the named field of a record.
func FieldOf(v Value, name string) (Value, bool) {
	for _, f := range Fields(v) {
		if f.Name == name {
			return f.Value, true
		}
	}
	return Value{}, false
}

// AsVariant takes apart a record that has exactly a string tag and a value.
func AsVariant(v Value) (tag string, payload Value, ok bool) {
	f := Fields(v)
	if len(f) != 2 || f[0].Name != "tag" || f[0].Value.kind != KindStr || f[1].Name != "value" {
		return "", Value{}, false
	}
	return AsStr(f[0].Value), f[1].Value, true
}

// IsUnit reports whether v is the empty tuple, the payload of a variant that has none.
func IsUnit(v Value) bool { return v.kind == KindTuple && v.ref == nil }

// Equal reports whether a and b are the same value.
func Equal(a, b Value) bool { return Compare(a, b) == 0 }

// Compare is a total order: by kind, then integers by size, strings by bytes,
// and collections part by part.
func Compare(a, b Value) int {
	if a.kind != b.kind {
		return cmp.Compare(a.kind, b.kind)
	}
	switch a.kind {
	case KindStr:
		return strings.Compare(AsStr(a), AsStr(b))
	case KindList, KindTuple, KindSet:
		return slices.CompareFunc(Items(a), Items(b), Compare)
	case KindMap:
		return slices.CompareFunc(Entries(a), Entries(b), func(x, y Entry) int {
			if c := compareKeys(x, y); c != 0 {
				return c
			}
			return Compare(x.Value, y.Value)
		})
	case KindRecord:
		return slices.CompareFunc(Fields(a), Fields(b), func(x, y Field) int {
			if c := compareNames(x, y); c != 0 {
				return c
			}
			return Compare(x.Value, y.Value)
		})
	default:
		if a.ref != nil || b.ref != nil {
			return AsBigInt(a).Cmp(AsBigInt(b))
		}
		return cmp.Compare(a.n, b.n)
	}
}
