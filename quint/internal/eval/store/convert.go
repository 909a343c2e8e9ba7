package store

import "github.com/surety/surety/internal/value"

// Str returns a string.
func (s *Store) Str(text string) Word {
	var buf [32]Word
	return s.intern(kindStr, appendBytes(buf[:0], text))
}

// Text returns the value of a string.
func (s *Store) Text(w Word) string { return string(bytesOf(s.items(w, kindStr))) }

func appendBytes[T string | []byte](words []Word, data T) []Word {
	for i := range len(data) {
		words = append(words, small(int(data[i])))
	}
	return words
}

func bytesOf(words []Word) []byte {
	data := make([]byte, len(words))
	for i, w := range words {
		data[i] = byte(w.small())
	}
	return data
}

// Import stores v, in normal form.
func (x *Worker) Import(v value.Value) Word {
	switch value.KindOf(v) {
	case value.KindBool:
		return Bool(value.AsBool(v))
	case value.KindInt:
		if n, ok := value.AsInt64(v); ok {
			return x.Int(n)
		}
		return x.BigInt(value.AsBigInt(v))
	case value.KindStr:
		return x.Str(value.AsStr(v))
	case value.KindList:
		return x.List(convert(value.Items(v), x.Import))
	case value.KindTuple:
		return x.Tuple(convert(value.Items(v), x.Import))
	case value.KindSet:
		return x.Set(convert(value.Items(v), x.Import))
	case value.KindMap:
		return x.associate(kindMap, convert(value.Entries(v), func(e value.Entry) Pair {
			return Pair{x.Import(e.Key), x.Import(e.Value)}
		}))
	case value.KindRecord:
		return x.RecordOf(convert(value.Fields(v), func(f value.Field) Pair {
			return Pair{x.Str(f.Name), x.Import(f.Value)}
		}))
	}
	panic(Fault("a value is missing"))
}

// Export returns the value of a word in normal form.
func (s *Store) Export(w Word) value.Value {
	if w.isInt() {
		return value.Int(int64(w.small()))
	}
	o := s.object(w)
	switch o.kind {
	case kindBool:
		return value.Bool(w == True)
	case kindInt:
		return value.BigInt(s.big(w))
	case kindStr:
		return value.Str(s.Text(w))
	case kindList:
		return value.List(convert(o.items, s.Export)...)
	case kindTuple:
		return value.Tuple(convert(o.items, s.Export)...)
	case kindMap:
		entries := make([]value.Entry, len(o.items)-1)
		for i, key := range s.items(o.items[0], kindSet) {
			entries[i] = value.Entry{Key: s.Export(key), Value: s.Export(o.items[1+i])}
		}
		return value.Map(entries...)
	case kindRecord:
		fields := make([]value.Field, len(o.items)-1)
		for i, name := range s.items(o.items[0], kindSet) {
			fields[i] = value.Field{Name: s.Text(name), Value: s.Export(o.items[1+i])}
		}
		return value.Record(fields...)
	}
	return value.Set(convert(s.items(w, kindSet), s.Export)...)
}

// show spells a value for a message.
func (x *Worker) show(w Word) string { return x.Export(x.Normal(w)).String() }

func convert[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = f(item)
	}
	return to
}
