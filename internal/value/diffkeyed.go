package value

import (
	"errors"
	"reflect"
	"slices"
	"strings"
)

// lookup returns what the Go map holds for a key, or the zero reflect.Value. It overwrites scratch.
func lookup(m, scratch reflect.Value, key Value) (reflect.Value, error) {
	scratch.SetZero()
	if err := decode(key, scratch); errors.Is(err, errRange) {
		return reflect.Value{}, nil
	} else if err != nil {
		return reflect.Value{}, within(keyStep(key), err)
	}
	return m.MapIndex(scratch), nil
}

func (d *differ) sameMap(want Value, got reflect.Value) (bool, error) {
	if err := checkKey(got.Type().Key()); err != nil {
		return false, err
	}
	all, shared := true, 0
	scratch := reflect.New(got.Type().Key()).Elem()
	for _, e := range Entries(want) {
		elem, err := lookup(got, scratch, e.Key)
		same := false
		if elem.IsValid() {
			shared++
			same, err = d.part(e.Value, elem, func() string { return keyStep(e.Key) })
		} else if d.explain {
			d.found = append(d.found, Difference{keyStep(e.Key), Brief(e.Value), Absent})
		}
		if err != nil {
			return false, err
		}
		all = all && same
	}
	if d.explain && shared != got.Len() {
		d.found = append(d.found, extraKeys(want, got)...)
	}
	return all && shared == got.Len(), nil
}

func extraKeys(want Value, got reflect.Value) []Difference {
	var like Entry
	wanted := reflect.MakeMap(reflect.MapOf(got.Type().Key(), reflect.TypeFor[bool]()))
	for _, like = range Entries(want) {
		if key := reflect.New(got.Type().Key()).Elem(); decode(like.Key, key) == nil {
			wanted.SetMapIndex(key, reflect.ValueOf(true))
		}
	}
	var extra []Difference
	for key, elem := range got.Seq2() {
		if !wanted.MapIndex(key).IsValid() {
			extra = append(extra, Difference{keyStep(fromGo(key, like.Key, 0)), Absent, Brief(fromGo(elem, like.Value, 0))})
		}
	}
	slices.SortFunc(extra, func(a, b Difference) int { return strings.Compare(a.Path+a.Got, b.Path+b.Got) })
	return extra
}

func isMember(elem reflect.Value) bool {
	return elem.IsValid() && (elem.Kind() != reflect.Bool || elem.Bool())
}

func (d *differ) sameSetAsMap(want Value, got reflect.Value) (bool, error) {
	if err := checkKey(got.Type().Key()); err != nil {
		return false, err
	}
	scratch := reflect.New(got.Type().Key()).Elem()
	for _, item := range Items(want) {
		if elem, err := lookup(got, scratch, item); err != nil {
			return false, err
		} else if !isMember(elem) {
			return d.verdict(false, want, got)
		}
	}
	members := got.Len()
	if members != len(Items(want)) {
		for _, elem := range got.Seq2() {
			if !isMember(elem) {
				members--
			}
		}
	}
	return d.verdict(members == len(Items(want)), want, got)
}

// sameSetAsSlice ignores order, but not an item that the slice repeats.
func (d *differ) sameSetAsSlice(want Value, got reflect.Value) (bool, error) {
	items := Items(want)
	if got.Len() != len(items) {
		return d.verdict(false, want, got)
	}
	// Items are distinct and of one type, so no element matches two of them: finding each is enough.
	// The search goes on from the last match, which is one comparison each for a sorted slice.
	var quiet differ
	next := 0
	for _, item := range items {
		found := false
		for tries := 0; tries < len(items) && !found; tries++ {
			var err error
			if found, err = quiet.same(item, got.Index(next)); err != nil {
				return false, within(keyStep(item), err)
			}
			next = (next + 1) % len(items)
		}
		if !found {
			return d.verdict(false, want, got)
		}
	}
	return true, nil
}
