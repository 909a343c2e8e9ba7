package value

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

var (
	valueType  = reflect.TypeFor[Value]()
	bigIntType = reflect.TypeFor[big.Int]()
)

// GoField is an exported struct field that stands for a Quint name.
type GoField struct {
	Index int
	// Name is the field's `itf` tag if Tagged, and else its Go name.
	Name   string
	Tagged bool
}

// Matches reports whether the field stands for name: a tag exactly, a Go name in any case.
func (f GoField) Matches(name string) bool {
	return f.Name == name || !f.Tagged && strings.EqualFold(f.Name, name)
}

// GoFields lists a struct type's exported fields, less those tagged `itf:"-"`.
func GoFields(t reflect.Type) []GoField { return layoutOf(t).fields }

// layout is what is known about one struct type.
type layout struct {
	fields []GoField
	// last is the latest binding. A struct nearly always meets records of one type.
	last atomic.Pointer[binding]
}

// binding pairs the fields of a record, in order, with the indexes of a struct's.
type binding struct {
	names   []string
	indexes []int
}

var layouts sync.Map // reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := new(layout)
	for i := range t.NumField() {
		f := t.Field(i)
		switch tag := f.Tag.Get("itf"); {
		case !f.IsExported() || tag == "-":
		case tag != "":
			l.fields = append(l.fields, GoField{i, tag, true})
		default:
			l.fields = append(l.fields, GoField{i, f.Name, false})
		}
	}
	layouts.Store(t, l)
	return l
}

// bind returns the index in t of each of a record's fields. The two must pair
// up exactly: a field left over on either side would go unread or uncompared.
func bind(t reflect.Type, record []Field) ([]int, error) {
	l := layoutOf(t)
	if b := l.last.Load(); b != nil && slices.EqualFunc(b.names, record, func(name string, f Field) bool { return name == f.Name }) {
		return b.indexes, nil
	}
	b := new(binding)
	for _, f := range record {
		var found []int
		for _, g := range l.fields {
			if g.Matches(f.Name) {
				found = append(found, g.Index)
			}
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no exported field for the record's field %s", t, QuoteName(f.Name))
		}
		if len(found) > 1 || slices.Contains(b.indexes, found[0]) {
			return nil, fmt.Errorf("the record's field %s is ambiguous in %s: use `itf` tags", QuoteName(f.Name), t)
		}
		b.names, b.indexes = append(b.names, f.Name), append(b.indexes, found[0])
	}
	for _, g := range l.fields {
		if !slices.Contains(b.indexes, g.Index) {
			return nil, fmt.Errorf("the record has no field %s, which %s needs", g.Name, t)
		}
	}
	l.last.Store(b)
	return b.indexes, nil
}

// asOption takes apart Some(x) and None.
func asOption(v Value) (payload Value, some, ok bool) {
	tag, payload, ok := AsVariant(v)
	return payload, tag == "Some", ok && (tag == "Some" || tag == "None" && IsUnit(payload))
}

// asPairs returns a map as the set of its (key, value) tuples, for keys that a Go map cannot have.
func asPairs(m Value) Value {
	pairs := make([]Value, len(Entries(m)))
	for i, e := range Entries(m) {
		pairs[i] = Tuple(e.Key, e.Value)
	}
	return collection(KindSet, pairs)
}

// asText returns what a Go string holds for v: a string, or the tag of a variant without a payload.
func asText(v Value) (string, bool) {
	if v.kind == KindStr {
		return AsStr(v), true
	}
	tag, payload, ok := AsVariant(v)
	return tag, ok && IsUnit(payload)
}

// lacksPayload reports whether field i of a record is the unit that a variant carries for want of a payload.
func lacksPayload(record Value, i int) bool {
	_, payload, ok := AsVariant(record)
	return ok && i == 1 && IsUnit(payload)
}

// isSetType reports whether a map type can stand for a set.
func isSetType(t reflect.Type) bool {
	elem := t.Elem()
	return elem.Kind() == reflect.Bool || elem.Kind() == reflect.Struct && elem.NumField() == 0
}

// checkKey refuses map keys that Go compares by identity, as no lookup would find them.
func checkKey(t reflect.Type) error {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface:
		return fmt.Errorf("a map's key cannot hold %s, which Go does not compare by content", t)
	case reflect.Array:
		return checkKey(t.Elem())
	case reflect.Struct:
		for _, f := range GoFields(t) {
			if err := checkKey(t.Field(f.Index).Type); err != nil {
				return err
			}
		}
		return nil
	default:
		return nil
	}
}

// errRange marks a value that has the right type and is only too large, or too long or short.
var errRange = errors.New("out of range")

func cannotHold(t reflect.Type, v Value) error {
	return fmt.Errorf("%s cannot hold the %s %s", t, v.kind, Brief(v))
}

// pathError says where in a value an error is.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string {
	return "at " + strings.TrimPrefix(e.path, ".") + ": " + e.err.Error()
}
func (e *pathError) Unwrap() error { return e.err }

func within(step string, err error) error {
	if p, ok := errors.AsType[*pathError](err); ok {
		return &pathError{step + p.path, p.err}
	}
	return &pathError{step, err}
}

func indexStep(i int) string       { return fmt.Sprintf("[%d]", i) }
func keyStep(key Value) string     { return "[" + Brief(key) + "]" }
func fieldStep(name string) string { return "." + QuoteName(name) }
