package itf

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/value"
)

// reader takes one trace from a stream of JSON tokens.
type reader struct {
	dec    *jsontext.Decoder
	limits limits
	values int
	// counting says that nothing is kept: the trace is only held against the limits.
	counting bool
	// strings holds each string once, by its JSON text. Most of a trace is the same few names.
	strings map[string]Value
	// items and fields are stacks of the parts of the collections that are open.
	items  []Value
	fields []value.Field
}

var kindNames = map[jsontext.Kind]string{
	'n': "null", 'f': "false", 't': "true", '"': "a string", '0': "a number",
	'{': "an object", '}': "the end of the object", '[': "an array", ']': "the end of the array",
}

// unexpected consumes a token that is not what was wanted, and says so.
func (r *reader) unexpected(want string) error {
	token, err := r.dec.ReadToken()
	if err != nil {
		return err
	}
	return fmt.Errorf("expected %s, found %s", want, kindNames[token.Kind()])
}

func (r *reader) expect(kind jsontext.Kind) error {
	token, err := r.dec.ReadToken()
	if err == nil && token.Kind() != kind {
		return fmt.Errorf("expected %s, found %s", kindNames[kind], kindNames[token.Kind()])
	}
	return err
}

// scalar returns the JSON text of a string or a number, valid until the next read.
func (r *reader) scalar(kind jsontext.Kind) ([]byte, error) {
	if r.dec.PeekKind() != kind {
		return nil, r.unexpected(kindNames[kind])
	}
	return r.dec.ReadValue()
}

func (r *reader) str() (Value, error) {
	raw, err := r.scalar('"')
	if err != nil {
		return Value{}, err
	}
	if v, ok := r.strings[string(raw)]; ok {
		return v, nil
	}
	key := string(raw)
	s := key[1 : len(key)-1]
	if bytes.IndexByte(raw, '\\') >= 0 {
		unquoted, err := jsontext.AppendUnquote(nil, raw)
		if err != nil {
			return Value{}, err
		}
		s = string(unquoted)
	}
	if len(s) > r.limits.stringBytes {
		return Value{}, overLimit("string", r.limits.stringBytes, "bytes")
	}
	v := value.Str(s)
	if !r.counting {
		r.strings[key] = v
	}
	return v, nil
}

func (r *reader) text() (string, error) {
	v, err := r.str()
	return value.AsStr(v), err
}

// object calls member with each name, to read that member's value.
func (r *reader) object(member func(name string) error) error {
	if err := r.expect('{'); err != nil {
		return err
	}
	for r.dec.PeekKind() != '}' {
		name, err := r.text()
		if err == nil {
			err = member(name)
		}
		if err != nil {
			return err
		}
	}
	return r.expect('}')
}

// array calls item to read each item.
func (r *reader) array(item func() error) error {
	if err := r.expect('['); err != nil {
		return err
	}
	for r.dec.PeekKind() != ']' {
		if err := item(); err != nil {
			return err
		}
	}
	return r.expect(']')
}

// count charges one value at a depth against the limits.
func (r *reader) count(depth int) error {
	if depth > r.limits.nesting {
		return overLimit("nesting", r.limits.nesting, "levels")
	}
	if r.values++; r.values > r.limits.values {
		return overLimit("value", r.limits.values, "values")
	}
	return nil
}

// skip passes over metadata, which may be any JSON within the limits.
func (r *reader) skip(depth int) error {
	if err := r.count(depth); err != nil {
		return err
	}
	switch r.dec.PeekKind() {
	case '{':
		return r.object(func(string) error { return r.skip(depth + 1) })
	case '[':
		return r.array(func() error { return r.skip(depth + 1) })
	case '"':
		_, err := r.str()
		return err
	default:
		return r.dec.SkipValue()
	}
}
