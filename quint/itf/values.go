package itf

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/value"
)

func (r *reader) value(depth int) (Value, error) {
	if err := r.count(depth); err != nil {
		return Value{}, err
	}
	switch kind := r.dec.PeekKind(); kind {
	case 't', 'f':
		return value.Bool(kind == 't'), r.expect(kind)
	case '"':
		return r.str()
	case '0':
		raw, err := r.scalar('0')
		if err != nil {
			return Value{}, err
		}
		return r.integer(raw)
	case '[':
		items, err := r.sequence(depth)
		return value.List(items...), err
	case '{':
		return r.compound(depth)
	default:
		return Value{}, r.unexpected("a value")
	}
}

// sequence reads an array of values, which stay valid until the next read.
func (r *reader) sequence(depth int) ([]Value, error) {
	base := len(r.items)
	err := r.array(func() error {
		v, err := r.value(depth + 1)
		if !r.counting {
			r.items = append(r.items, v)
		}
		return err
	})
	items := r.items[base:]
	r.items = r.items[:base]
	if err != nil {
		return nil, err
	}
	return items, nil
}

// compound reads a record, or an object whose only member names an encoding.
func (r *reader) compound(depth int) (Value, error) {
	var encoded Value
	base, members := len(r.fields), 0
	err := r.object(func(name string) (err error) {
		isEncoding := strings.HasPrefix(name, "#")
		if members++; members > 1 && (isEncoding || value.KindOf(encoded) != value.KindInvalid) {
			return fmt.Errorf("extra member %.100q: a member that starts with # must be alone in its object", name)
		}
		if isEncoding {
			encoded, err = r.encoded(name, depth)
			return err
		}
		v, err := r.value(depth + 1)
		if !r.counting {
			r.fields = append(r.fields, value.Field{Name: name, Value: v})
		}
		return err
	})
	fields := r.fields[base:]
	r.fields = r.fields[:base]
	if err != nil || value.KindOf(encoded) != value.KindInvalid {
		return encoded, err
	}
	record := value.Record(fields...)
	if tag, payload, ok := value.AsVariant(record); ok && value.Equal(payload, apalacheUnit) {
		return value.Variant(tag, value.Tuple()), nil
	}
	return record, nil
}

// apalacheUnit is what Apalache writes where a variant has no payload.
var apalacheUnit = value.Record(value.Field{Name: "tag", Value: value.Str("UNIT")})

func (r *reader) encoded(name string, depth int) (Value, error) {
	switch name {
	case "#bigint":
		raw, err := r.scalar('"')
		if err != nil {
			return Value{}, err
		}
		return r.integer(raw[1 : len(raw)-1])
	case "#tup":
		items, err := r.sequence(depth)
		return value.Tuple(items...), err
	case "#set":
		items, err := r.sequence(depth)
		set := value.Set(items...)
		if len(value.Items(set)) != len(items) {
			return Value{}, errors.New("duplicate member in a set")
		}
		return set, err
	case "#map":
		return r.mapping(depth)
	case "#unserializable":
		return Value{}, errors.New("#unserializable: the tool could not write this value down")
	default:
		return Value{}, fmt.Errorf("unknown encoding %.100q", name)
	}
}

func (r *reader) mapping(depth int) (Value, error) {
	entries := make([]value.Entry, 0, 8)
	err := r.array(func() error {
		pair, err := r.sequence(depth)
		if err != nil || r.counting {
			return err
		}
		if len(pair) != 2 {
			return errors.New("a map's entry must be [key, value]")
		}
		entries = append(entries, value.Entry{Key: pair[0], Value: pair[1]})
		return nil
	})
	if err != nil {
		return Value{}, err
	}
	m := value.Map(entries...)
	if len(value.Entries(m)) != len(entries) {
		return Value{}, errors.New("duplicate key in a map")
	}
	return m, nil
}

// integer takes only the one way to write each number.
func (r *reader) integer(text []byte) (Value, error) {
	digits := bytes.TrimPrefix(text, []byte("-"))
	notDigit := func(c rune) bool { return c < '0' || c > '9' }
	if len(digits) == 0 || bytes.ContainsFunc(digits, notDigit) || digits[0] == '0' && len(text) > 1 {
		return Value{}, fmt.Errorf("%.40q is not a canonical integer", text)
	}
	if len(digits) > r.limits.digits {
		return Value{}, overLimit("integer", r.limits.digits, "digits")
	}
	if n, err := strconv.ParseInt(string(text), 10, 64); err == nil {
		return value.Int(n), nil
	}
	n, _ := new(big.Int).SetString(string(text), 10)
	return value.BigInt(n), nil
}
