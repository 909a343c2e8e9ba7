package value

import (
	"errors"
	"math/big"
	"reflect"
)

// Difference is one place where Go data is not the value that it should be.
type Difference struct {
	// Path leads to the place, as in `.phase["a"]`. It is empty for the whole.
	Path string
	// Want and Got are in Quint's syntax, or Absent.
	Want, Got string
}

// Absent stands in a Difference for a key that one side lacks.
const Absent = "(absent)"

// Diff compares Go data with want, by the rules of Decode, and returns nothing
// only if the two are exactly the same. A number or a length that the Go type
// could never hold is a difference; a type of another shape is an error.
func Diff(want Value, got reflect.Value) ([]Difference, error) {
	if same, err := new(differ).same(want, got); same || err != nil {
		return nil, err
	}
	d := differ{explain: true}
	if same, err := d.same(want, got); err != nil {
		return nil, err
	} else if same {
		return nil, errors.New("the Go data changed while it was being compared")
	}
	return d.found, nil
}

// differ walks a value and Go data together. Only with explain does it pay for words.
type differ struct {
	explain bool
	found   []Difference
}

func (d *differ) verdict(same bool, want Value, got reflect.Value) (bool, error) {
	if !same && d.explain {
		d.found = append(d.found, Difference{"", Brief(want), Brief(fromGo(got, want, 0))})
	}
	return same, nil
}

// part compares one part, and prefixes what it finds there with step.
func (d *differ) part(want Value, got reflect.Value, step func() string) (bool, error) {
	before := len(d.found)
	same, err := d.same(want, got)
	if err != nil {
		return false, within(step(), err)
	}
	for i := before; i < len(d.found); i++ {
		d.found[i].Path = step() + d.found[i].Path
	}
	return same, nil
}

func (d *differ) same(want Value, got reflect.Value) (bool, error) {
	t := got.Type()
	switch kind := t.Kind(); {
	case t == valueType:
		v, _ := reflect.TypeAssert[Value](got)
		return d.verdict(Equal(want, v), want, got)
	case kind == reflect.Interface && got.IsNil():
		_, some, isOption := asOption(want)
		return d.verdict(isOption && !some, want, got)
	case kind == reflect.Interface:
		return d.same(want, got.Elem())
	case kind == reflect.Pointer:
		return d.samePointer(want, got)
	case want.kind == KindInt:
		return d.sameInt(want, got)
	case t == bigIntType:
	case kind == reflect.Bool && want.kind == KindBool:
		return d.verdict(AsBool(want) == got.Bool(), want, got)
	case kind == reflect.String:
		if s, ok := asText(want); ok {
			return d.verdict(s == got.String(), want, got)
		}
	case kind == reflect.Struct && want.kind == KindRecord:
		return d.sameRecord(want, got)
	case kind == reflect.Map && want.kind == KindMap:
		return d.sameMap(want, got)
	case kind == reflect.Map && want.kind == KindSet && isSetType(t):
		return d.sameSetAsMap(want, got)
	case kind == reflect.Slice && want.kind == KindSet:
		return d.sameSetAsSlice(want, got)
	case kind == reflect.Slice && want.kind == KindMap:
		return d.sameSetAsSlice(asPairs(want), got)
	case isSequence(want, t):
		return d.sameSequence(want, got)
	}
	return false, cannotHold(t, want)
}

func (d *differ) samePointer(want Value, got reflect.Value) (bool, error) {
	switch payload, some, isOption := asOption(want); {
	case !isOption && got.Type().Elem().Kind() == reflect.Pointer:
		return false, cannotHold(got.Type(), want)
	case got.IsNil() || isOption && !some:
		return d.verdict(got.IsNil() && isOption && !some, want, got)
	case isOption:
		return d.part(payload, got.Elem(), func() string { return ".value" })
	default:
		return d.same(want, got.Elem())
	}
}

func (d *differ) sameInt(want Value, got reflect.Value) (bool, error) {
	switch {
	case got.CanInt():
		n, ok := AsInt64(want)
		return d.verdict(ok && n == got.Int(), want, got)
	case got.CanUint():
		n, ok := asUint64(want)
		return d.verdict(ok && n == got.Uint(), want, got)
	case got.Type() == bigIntType:
		n, _ := reflect.TypeAssert[big.Int](got)
		return d.verdict(Equal(want, BigInt(&n)), want, got)
	default:
		return false, cannotHold(got.Type(), want)
	}
}

func (d *differ) sameRecord(want Value, got reflect.Value) (bool, error) {
	indexes, err := bind(got.Type(), Fields(want))
	if err != nil {
		return false, err
	}
	// Under another tag the payload may be of another type, so it is not looked at.
	if tag, payload, ok := AsVariant(want); ok && got.Field(indexes[0]).Kind() == reflect.String {
		if sameTag := got.Field(indexes[0]).String() == tag; !sameTag || IsUnit(payload) {
			return d.verdict(sameTag && isNoPayload(got.Field(indexes[1])), want, got)
		}
	}
	all := true
	for i, f := range Fields(want) {
		same, err := d.part(f.Value, got.Field(indexes[i]), func() string { return fieldStep(f.Name) })
		if err != nil {
			return false, err
		}
		all = all && same
	}
	return all, nil
}

func isNoPayload(got reflect.Value) bool {
	if got.Type() == valueType {
		v, _ := reflect.TypeAssert[Value](got)
		return IsUnit(v) || v.kind == KindInvalid
	}
	return got.IsZero() || (got.Kind() == reflect.Slice || got.Kind() == reflect.Map) && got.Len() == 0
}

func (d *differ) sameSequence(want Value, got reflect.Value) (bool, error) {
	if got.Kind() != reflect.Struct && got.Len() != len(Items(want)) {
		return d.verdict(false, want, got)
	}
	all := true
	for i, item := range Items(want) {
		same, err := d.part(item, itemAt(got, i), func() string { return indexStep(i) })
		if err != nil {
			return false, err
		}
		all = all && same
	}
	return all, nil
}
