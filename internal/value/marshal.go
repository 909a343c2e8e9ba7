package value

import (
	"errors"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// MarshalJSON returns v in ITF. Equal values give equal bytes.
func (v Value) MarshalJSON() ([]byte, error) {
	var w itfWriter
	w.value(v)
	return w.b, w.err
}

type itfWriter struct {
	b   []byte
	err error
}

func (w *itfWriter) raw(s string) { w.b = append(w.b, s...) }

func (w *itfWriter) str(s string) {
	var err error
	if w.b, err = jsontext.AppendQuote(w.b, s); err != nil {
		w.err = err
	}
}

func (w *itfWriter) value(v Value) {
	switch v.kind {
	case KindBool:
		w.b = strconv.AppendBool(w.b, AsBool(v))
	case KindInt:
		w.raw(`{"#bigint":"`)
		w.b = appendInt(w.b, v)
		w.raw(`"}`)
	case KindStr:
		w.str(AsStr(v))
	case KindList:
		writeAll(w, `[`, Items(v), w.value, `]`)
	case KindTuple:
		writeAll(w, `{"#tup":[`, Items(v), w.value, `]}`)
	case KindSet:
		writeAll(w, `{"#set":[`, Items(v), w.value, `]}`)
	case KindMap:
		writeAll(w, `{"#map":[`, Entries(v), func(e Entry) {
			writeAll(w, `[`, []Value{e.Key, e.Value}, w.value, `]`)
		}, `]}`)
	case KindRecord:
		writeAll(w, `{`, Fields(v), func(f Field) {
			w.str(f.Name)
			w.raw(":")
			w.value(f.Value)
		}, `}`)
	default:
		w.err = errors.New("the zero Value has no encoding")
	}
}

func writeAll[T any](w *itfWriter, open string, parts []T, write func(T), end string) {
	w.raw(open)
	for i, part := range parts {
		if i > 0 {
			w.raw(",")
		}
		write(part)
	}
	w.raw(end)
}
