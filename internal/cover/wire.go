package cover

import (
	"encoding/binary"
	"maps"
	"math/big"
	"slices"

	"github.com/surety/surety/internal/graph"
	"github.com/surety/surety/internal/value"
)

func appendInt[N int | int32](b []byte, n N) []byte { return binary.AppendVarint(b, int64(n)) }
func appendText(b []byte, s string) []byte          { return append(appendInt(b, len(s)), s...) }
func appendInts(b []byte, ns []int32) []byte        { return appendList(b, ns, appendInt) }

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = appendInt(b, len(items))
	for _, item := range items {
		b = appendItem(b, item)
	}
	return b
}

// reader undoes the append functions. It checks nothing: its bytes have matched their digest.
type reader struct {
	rest   []byte
	values []value.Value
}

func (r *reader) int() int {
	n, size := binary.Varint(r.rest)
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) int32() int32  { return int32(r.int()) }
func (r *reader) ints() []int32 { return readList(r, r.int32) }

func (r *reader) text() string {
	size := r.int()
	s := string(r.rest[:size])
	r.rest = r.rest[size:]
	return s
}

func readList[T any](r *reader, readItem func() T) []T {
	var items []T
	if size := r.int(); size > 0 {
		items = make([]T, size)
	}
	for i := range items {
		items[i] = readItem()
	}
	return items
}

// valueTable holds each distinct value, and each part of one, once and after its own parts.
type valueTable struct {
	numbering[string]
	values  []value.Value
	encoded []byte
}

func (t *valueTable) add(v value.Value) int32 {
	b := appendInt(make([]byte, 0, 32), int(value.KindOf(v)))
	switch value.KindOf(v) {
	case value.KindBool, value.KindInt:
		b = appendText(b, v.String())
	case value.KindStr:
		b = appendText(b, value.AsStr(v))
	case value.KindMap:
		b = appendList(b, value.Entries(v), func(b []byte, e value.Entry) []byte { return t.appendValue(t.appendValue(b, e.Key), e.Value) })
	case value.KindRecord:
		b = appendList(b, value.Fields(v), func(b []byte, f value.Field) []byte { return t.appendNamed(b, f.Name, f.Value) })
	default:
		b = appendList(b, value.Items(v), t.appendValue)
	}
	n, fresh := t.of(string(b))
	if fresh {
		t.values, t.encoded = append(t.values, v), append(t.encoded, b...)
	}
	return n
}

// entry reads the next value of a table.
func (r *reader) entry() value.Value {
	switch value.Kind(r.int()) {
	case value.KindBool:
		return value.Bool(r.text() == "true")
	case value.KindInt:
		n, _ := new(big.Int).SetString(r.text(), 10)
		return value.BigInt(n)
	case value.KindStr:
		return value.Str(r.text())
	case value.KindMap:
		return value.Map(readList(r, func() value.Entry { return value.Entry{Key: r.value(), Value: r.value()} })...)
	case value.KindRecord:
		return value.Record(readList(r, r.named)...)
	case value.KindSet:
		return value.Set(readList(r, r.value)...)
	case value.KindTuple:
		return value.Tuple(readList(r, r.value)...)
	default:
		return value.List(readList(r, r.value)...)
	}
}

func (t *valueTable) appendValue(b []byte, v value.Value) []byte { return appendInt(b, t.add(v)) }
func (r *reader) value() value.Value                             { return r.values[r.int()] }

func (t *valueTable) appendNamed(b []byte, name string, v value.Value) []byte {
	return t.appendValue(t.appendValue(b, value.Str(name)), v)
}

func (r *reader) named() value.Field {
	return value.Field{Name: value.AsStr(r.value()), Value: r.value()}
}

func (t *valueTable) appendLabel(b []byte, l graph.Label) []byte {
	return appendList(appendText(b, l.Action), slices.Sorted(maps.Keys(l.Picks)), func(b []byte, name string) []byte {
		return t.appendNamed(b, name, l.Picks[name])
	})
}

func (r *reader) label() graph.Label {
	l := graph.Label{Action: r.text(), Picks: map[string]value.Value{}}
	for _, pick := range readList(r, r.named) {
		l.Picks[pick.Name] = pick.Value
	}
	return l
}

func (t *valueTable) appendPaths(b []byte, p *Paths) []byte {
	b = appendList(b, p.Vars, appendText)
	b = appendList(b, p.Values, t.appendValue)
	b = appendInts(b, p.States)
	b = appendList(b, p.Labels, t.appendLabel)
	b = appendList(b, p.Transitions, func(b []byte, t Transition) []byte {
		return appendInt(appendInt(appendInt(b, t.From), t.Label), t.To)
	})
	return appendList(b, p.All, appendInts)
}

func (r *reader) paths() *Paths {
	return &Paths{
		Vars:        readList(r, r.text),
		Values:      readList(r, r.value),
		States:      r.ints(),
		Labels:      readList(r, r.label),
		Transitions: readList(r, func() Transition { return Transition{r.int32(), r.int32(), r.int32()} }),
		All:         readList(r, r.ints),
	}
}
