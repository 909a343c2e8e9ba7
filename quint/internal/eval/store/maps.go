package store

import "slices"

// MapOver returns the map with a set of keys in normal form, followed by a value for each.
func (x *Worker) MapOver(keysThenValues []Word) Word { return x.intern(kindMap, keysThenValues) }

// Record returns the record with a set of names, followed by a value for each.
func (x *Worker) Record(namesThenValues []Word) Word { return x.intern(kindRecord, namesThenValues) }

// Pair is a key or a field name, with its value.
type Pair struct{ Key, Value Word }

// RecordOf returns a record. It reorders fields, and of those with one name the last counts.
func (x *Worker) RecordOf(fields []Pair) Word { return x.associate(kindRecord, fields) }

func (x *Worker) associate(k kind, pairs []Pair) Word {
	if len(pairs) > 1 {
		slices.SortStableFunc(pairs, func(a, b Pair) int { return x.Compare(a.Key, b.Key) })
	}
	n := 0
	for i, p := range pairs {
		if i+1 == len(pairs) || pairs[i+1].Key != p.Key {
			pairs[n] = p
			n++
		}
	}
	x.buf = x.buf[:0]
	for _, p := range pairs[:n] {
		x.buf = append(x.buf, p.Key)
	}
	x.buf = append(x.buf[:0], x.intern(kindSet, x.buf))
	for _, p := range pairs[:n] {
		x.buf = append(x.buf, p.Value)
	}
	return x.intern(k, x.buf)
}

// Map returns the map of some 2-tuples. Of those with one key the last counts.
func (x *Worker) Map(tuples []Word) Word {
	pairs := make([]Pair, len(tuples))
	for i, t := range tuples {
		pairs[i] = Pair{x.Normal(x.Item(t, small(1))), x.Item(t, small(2))}
	}
	return x.associate(kindMap, pairs)
}

// SetToMap returns the map of a set of 2-tuples.
func (x *Worker) SetToMap(set Word) Word {
	tuples := x.Elements(set)
	m := x.Map(tuples)
	if len(x.Elements(x.Keys(m))) != len(tuples) {
		Fail("setToMap of a set that gives one key two values")
	}
	return m
}

// Keys is the set of a map's keys.
func (x *Worker) Keys(m Word) Word { return x.items(m, kindMap)[0] }

// FieldNames is the set of a record's field names.
func (x *Worker) FieldNames(record Word) Word { return x.items(record, kindRecord)[0] }

// slot returns where the value of key is among the items of a map or a record, or 0.
func (s *Store) slot(items []Word, key Word) int {
	return 1 + s.position(s.object(items[0]).items, key)
}

func (x *Worker) entry(m, key Word) ([]Word, int) {
	items := x.items(m, kindMap)
	i := x.slot(items, x.Normal(key))
	if i == 0 {
		Fail("the map has no key %s", x.show(key))
	}
	return items, i
}

// Get is the value of a key that m has.
func (x *Worker) Get(m, key Word) Word {
	items, i := x.entry(m, key)
	return items[i]
}

// Update is m with a new value for a key that it has.
func (x *Worker) Update(m, key, w Word) Word {
	items, i := x.entry(m, key)
	return x.replace(kindMap, items, i, w)
}

// Put is m with a value for a key that it may lack.
func (x *Worker) Put(m, key, w Word) Word {
	items := x.items(m, kindMap)
	key = x.Normal(key)
	if i := x.slot(items, key); i != 0 {
		return x.replace(kindMap, items, i, w)
	}
	keys, values := x.Elements(items[0]), items[1:]
	i, _ := slices.BinarySearchFunc(keys, key, x.Compare)
	keySet := x.build(kindSet, keys[:i], []Word{key}, keys[i:])
	return x.build(kindMap, []Word{keySet}, values[:i], []Word{w}, values[i:])
}

// Lookup is the value of a field, or zero if record lacks it.
func (x *Worker) Lookup(record, name Word) Word {
	items := x.items(record, kindRecord)
	if i := x.slot(items, name); i != 0 {
		return items[i]
	}
	return 0
}

func (x *Worker) field(record, name Word) ([]Word, int) {
	items := x.items(record, kindRecord)
	i := x.slot(items, name)
	if i == 0 {
		Fail("the record has no field %s", x.show(name))
	}
	return items, i
}

// Field is record.name.
func (x *Worker) Field(record, name Word) Word {
	items, i := x.field(record, name)
	return items[i]
}

// With is record with a new value for one field.
func (x *Worker) With(record, name, w Word) Word {
	items, i := x.field(record, name)
	return x.replace(kindRecord, items, i, w)
}

// Variant returns a value of a sum type.
func (x *Worker) Variant(tag, payload Word) Word {
	return x.intern(kindRecord, []Word{x.variantFields, tag, payload})
}

// Open takes a variant apart.
func (x *Worker) Open(variant Word) (tag, payload Word) {
	items := x.items(variant, kindRecord)
	if items[0] != x.variantFields {
		Fail("expected a variant")
	}
	return items[1], items[2]
}
