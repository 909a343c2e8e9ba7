// Package value holds Quint's values: immutable trees in one canonical form,
// so that equal values have equal structure whatever order they were built in.
//
// Value is published as itf.Value, so its methods are promised for ever.
// Everything else is a function of this package.
package value

import (
	"math/big"
	"slices"
	"strings"
)

// Kind says which of Quint's types a Value has. A variant is a record.
type Kind uint8

// The kinds. KindInvalid belongs to the zero Value alone.
const (
	KindInvalid Kind = iota
	KindBool
	KindInt
	KindStr
	KindList
	KindTuple
	KindSet
	KindMap
	KindRecord
)

var kindNames = [...]string{"invalid value", "boolean", "integer", "string", "list", "tuple", "set", "map", "record"}

func (k Kind) String() string { return kindNames[k] }

// Value is an immutable Quint value. The zero Value stands for no value.
type Value struct {
	_    [0]func() // == would panic on a collection, so it must not compile
	kind Kind
	n    int64 // a boolean, or an integer that fits
	ref  any   // string, *big.Int (only beyond int64), []Value, []Entry or []Field; nil when empty
}

// Entry is one key of a map and its value.
type Entry struct{ Key, Value Value }

// Field is one field of a record.
type Field struct {
	Name  string
	Value Value
}

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, n: 1}
	}
	return Value{kind: KindBool}
}

// Int returns an integer.
func Int(n int64) Value { return Value{kind: KindInt, n: n} }

// BigInt returns an integer of any size. It keeps no reference to n.
func BigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Value{kind: KindInt, ref: new(big.Int).Set(n)}
}

// Str returns a string.
func Str(s string) Value { return Value{kind: KindStr, ref: s} }

// List returns a list. Like every constructor, it copies its arguments.
func List(items ...Value) Value { return collection(KindList, slices.Clone(items)) }

// Tuple returns a tuple. The empty tuple is Quint's unit value.
func Tuple(items ...Value) Value { return collection(KindTuple, slices.Clone(items)) }

// Set returns a set of the distinct items.
func Set(items ...Value) Value { return collection(KindSet, canonical(slices.Clone(items), Compare)) }

// Map returns a map. Of entries with equal keys the last one counts.
func Map(entries ...Entry) Value {
	return collection(KindMap, canonical(slices.Clone(entries), compareKeys))
}

// Record returns a record. Of fields with one name the last one counts.
func Record(fields ...Field) Value {
	return collection(KindRecord, canonical(slices.Clone(fields), compareNames))
}

// Variant returns a value of a sum type, which is the record {tag, value}.
// A variant without a payload carries the empty tuple.
func Variant(tag string, v Value) Value {
	return collection(KindRecord, []Field{{"tag", Str(tag)}, {"value", v}})
}

func collection[T any](kind Kind, parts []T) Value {
	if len(parts) == 0 {
		return Value{kind: kind}
	}
	return Value{kind: kind, ref: parts}
}

// canonical sorts parts in place and keeps the last of each run of equals.
func canonical[T any](parts []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(parts, compare)
	kept := parts[:0]
	for i, part := range parts {
		if i+1 == len(parts) || compare(part, parts[i+1]) != 0 {
			kept = append(kept, part)
		}
	}
	return kept
}

func compareKeys(a, b Entry) int  { return Compare(a.Key, b.Key) }
func compareNames(a, b Field) int { return strings.Compare(a.Name, b.Name) }
