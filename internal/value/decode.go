package value

import (
	"fmt"
	"math/big"
	"reflect"
)

// Decode replaces what target points to with v, read as that Go type asks.
// It fails, and leaves the target alone, unless the type holds all of v exactly.
func (v Value) Decode(target any) error {
	p := reflect.ValueOf(target)
	if p.Kind() != reflect.Pointer || p.IsNil() {
		return fmt.Errorf("decoding needs a pointer that is not nil, not %T", target)
	}
	fresh := reflect.New(p.Type().Elem()).Elem()
	if err := decode(v, fresh); err != nil {
		return err
	}
	p.Elem().Set(fresh)
	return nil
}

// decode fills to, which is addressable and zero.
func decode(v Value, to reflect.Value) error {
	t := to.Type()
	switch kind := t.Kind(); {
	case v.kind == KindInvalid:
	case t == valueType, kind == reflect.Interface && t.NumMethod() == 0:
		to.Set(reflect.ValueOf(v))
		return nil
	case kind == reflect.Pointer:
		return decodePointer(v, to)
	case v.kind == KindInt:
		return decodeInt(v, to)
	case t == bigIntType:
	case kind == reflect.Bool && v.kind == KindBool:
		to.SetBool(AsBool(v))
		return nil
	case kind == reflect.String:
		if s, ok := asText(v); ok {
			to.SetString(s)
			return nil
		}
	case kind == reflect.Struct && v.kind == KindRecord:
		return decodeRecord(v, to)
	case kind == reflect.Map && (v.kind == KindMap || v.kind == KindSet && isSetType(t)):
		return decodeMap(v, to)
	case kind == reflect.Slice && v.kind == KindMap:
		return decodeSequence(asPairs(v), to)
	case kind == reflect.Slice && v.kind == KindSet, isSequence(v, t):
		return decodeSequence(v, to)
	}
	return cannotHold(t, v)
}

// isSequence reports whether t holds the items of v by position.
func isSequence(v Value, t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		return v.kind == KindTuple && len(GoFields(t)) == len(Items(v))
	}
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && (v.kind == KindList || v.kind == KindTuple)
}

// itemAt returns position i of a slice, an array or a struct that stands for a tuple.
func itemAt(sequence reflect.Value, i int) reflect.Value {
	if sequence.Kind() == reflect.Struct {
		return sequence.Field(GoFields(sequence.Type())[i].Index)
	}
	return sequence.Index(i)
}

func decodePointer(v Value, to reflect.Value) error {
	elem := to.Type().Elem()
	switch payload, some, isOption := asOption(v); {
	case isOption && !some:
		return nil
	case isOption:
		v = payload
	case elem.Kind() == reflect.Pointer:
		return cannotHold(to.Type(), v)
	}
	to.Set(reflect.New(elem))
	return decode(v, to.Elem())
}

func decodeInt(v Value, to reflect.Value) error {
	n, small := AsInt64(v)
	switch {
	case to.Type() == bigIntType:
		to.Set(reflect.ValueOf(AsBigInt(v)).Elem())
		return nil
	case to.CanInt():
		if small && !to.OverflowInt(n) {
			to.SetInt(n)
			return nil
		}
	case to.CanUint():
		if u, ok := asUint64(v); ok && !to.OverflowUint(u) {
			to.SetUint(u)
			return nil
		}
	default:
		return cannotHold(to.Type(), v)
	}
	return fmt.Errorf("%s is %w for %s", Brief(v), errRange, to.Type())
}

func asUint64(v Value) (uint64, bool) {
	if n, ok := v.ref.(*big.Int); ok {
		return n.Uint64(), n.IsUint64()
	}
	if v.n < 0 {
		return 0, false
	}
	return uint64(v.n), true
}

func decodeRecord(v Value, to reflect.Value) error {
	indexes, err := bind(to.Type(), Fields(v))
	if err != nil {
		return err
	}
	for i, f := range Fields(v) {
		field := to.Field(indexes[i])
		if lacksPayload(v, i) && field.Type() != valueType {
			continue
		}
		if err := decode(f.Value, field); err != nil {
			return within(fieldStep(f.Name), err)
		}
	}
	return nil
}

func decodeSequence(v Value, to reflect.Value) error {
	items := Items(v)
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
	}
	if to.Kind() == reflect.Array && to.Len() != len(items) {
		return fmt.Errorf("a length of %d is %w for %s", len(items), errRange, to.Type())
	}
	for i, item := range items {
		if err := decode(item, itemAt(to, i)); err != nil {
			return within(indexStep(i), err)
		}
	}
	return nil
}

func decodeMap(v Value, to reflect.Value) error {
	t := to.Type()
	if err := checkKey(t.Key()); err != nil {
		return err
	}
	entries := Entries(v)
	member := Bool(true)
	if t.Elem().Kind() == reflect.Struct {
		member = Record()
	}
	for _, item := range Items(v) {
		entries = append(entries, Entry{item, member})
	}
	to.Set(reflect.MakeMapWithSize(t, len(entries)))
	key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for _, e := range entries {
		key.SetZero()
		elem.SetZero()
		err := decode(e.Key, key)
		if err == nil {
			err = decode(e.Value, elem)
		}
		if err != nil {
			return within(keyStep(e.Key), err)
		}
		to.SetMapIndex(key, elem)
	}
	if to.Len() != len(entries) {
		return fmt.Errorf("%s cannot tell the keys of %s apart", t, Brief(v))
	}
	return nil
}
