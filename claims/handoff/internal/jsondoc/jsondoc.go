// Package jsondoc reads JSON that people write, and keeps each value's line. Its errors quote
// nothing from the text, which may hold a secret.
package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/config"
)

const maxNesting = 256

// Kind is the type of a value, as an error names it. It is empty for null, and for what is absent.
type Kind string

// The kinds.
const (
	Object  Kind = "an object"
	List    Kind = "a list"
	String  Kind = "a string"
	Number  Kind = "a number"
	Boolean Kind = "true or false"
)

var kinds = map[jsontext.Kind]Kind{'{': Object, '[': List, '"': String, '0': Number, 't': Boolean, 'f': Boolean}

// Value is one JSON value.
type Value struct {
	Pos  config.Pos
	Kind Kind
	// Key is its name in the object that holds it.
	Key string
	// Text is a string's content, or the spelling of a number or a boolean.
	Text string
	// Inner holds the members or the elements, in order.
	Inner []Value
}

// Get returns a member, or the zero Value.
func (v Value) Get(key string) Value {
	for _, member := range v.Inner {
		if member.Key == key {
			return member
		}
	}
	return Value{}
}

// String gives the keys and the decoded leaves, for people.
func (v Value) String() string {
	parts := make([]string, len(v.Inner))
	for i, inner := range v.Inner {
		if parts[i] = inner.String(); v.Kind == Object {
			parts[i] = inner.Key + ": " + parts[i]
		}
	}
	return v.Text + strings.Join(parts, ", ")
}

// Reader takes values of the kinds that its caller expects, and keeps the first fault.
type Reader struct{ Err error }

// Fail records a fault.
func (r *Reader) Fail(at config.Pos, format string, args ...any) {
	if r.Err == nil {
		r.Err = &config.Error{Pos: at, Message: fmt.Sprintf(format, args...)}
	}
}

// As returns v if it has this kind or is absent. Its key must be one that the caller knows.
func (r *Reader) As(v Value, kind Kind) Value {
	if v.Kind != kind && v.Kind != "" {
		r.Fail(v.Pos, "%q takes %s here, not %s", v.Key, kind, v.Kind)
		return Value{}
	}
	return v
}

// Each returns the elements of a list, which must all have this kind.
func (r *Reader) Each(list Value, kind Kind) (elements []Value) {
	for _, element := range r.As(list, List).Inner {
		element.Key = list.Key
		if element.Kind == "" {
			r.Fail(element.Pos, "%q takes %s here, not null", list.Key, kind)
		}
		elements = append(elements, r.As(element, kind))
	}
	return elements
}

// Parse reads one object, which starts at this place in its file.
func Parse(text []byte, start config.Pos) (Value, error) {
	p := parser{decoder: jsontext.NewDecoder(bytes.NewBuffer(text)), text: text, pos: start}
	v := p.value()
	if _, err := p.decoder.ReadToken(); p.Err == nil && !errors.Is(err, io.EOF) {
		p.Fail(p.at(int64(len(text)-len(bytes.TrimLeft(text[p.offset:], " \t\r\n")))), "more follows the end of the JSON object")
	}
	if v.Kind != Object {
		p.Fail(start, "this must be a JSON object")
	}
	return v, p.Err
}

type parser struct {
	Reader
	decoder *jsontext.Decoder
	text    []byte
	// pos is the place of offset, which only moves forward.
	pos    config.Pos
	offset int64
}

func (p *parser) at(offset int64) config.Pos {
	offset = min(max(offset, p.offset), int64(len(p.text)))
	p.pos.Line += bytes.Count(p.text[p.offset:offset], []byte("\n"))
	p.offset = offset
	return p.pos
}

func (p *parser) token() (v Value) {
	token, err := p.decoder.ReadToken()
	if err == nil {
		if v = (Value{Pos: p.at(p.decoder.InputOffset()), Kind: kinds[token.Kind()]}); v.Kind != Object && v.Kind != List && v.Kind != "" {
			v.Text = token.String()
		}
		return v
	}
	cause, offset := "look for a missing or extra comma, quote or bracket, or a comment", p.offset
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = syntax.ByteOffset
	}
	if errors.Is(err, jsontext.ErrDuplicateName) {
		cause = "this key is given twice"
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		cause = "it ends too early"
	}
	p.Fail(p.at(offset), "not valid JSON: %s", cause)
	return Value{}
}

func (p *parser) value() Value {
	v := p.token()
	if v.Kind != Object && v.Kind != List {
		return v
	} else if p.decoder.StackDepth() > maxNesting {
		p.Fail(v.Pos, "deeper than the nesting limit of %d", maxNesting)
	}
	for p.Err == nil && p.decoder.PeekKind() != '}' && p.decoder.PeekKind() != ']' {
		key := ""
		if v.Kind == Object {
			key = p.token().Text
		}
		inner := p.value()
		inner.Key = key
		v.Inner = append(v.Inner, inner)
	}
	p.token()
	return v
}
