package itf

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// limits bounds what one trace may cost. Tests lower them.
type limits struct{ bytes, states, variables, values, nesting, stringBytes, digits int }

var defaultLimits = limits{
	bytes:       256 << 20,
	states:      1_000_000,
	variables:   10_000,
	values:      16_000_000,
	nesting:     256,
	stringBytes: 16 << 20,
	digits:      100_000,
}

// refusal is an error that does not show the file to be malformed.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func overLimit(name string, limit int, unit string) error {
	return refusal{fmt.Errorf("over the %s limit of %d %s", name, limit, unit)}
}

func (l limits) tooLarge() error { return overLimit("trace size", l.bytes, "bytes") }

// countFirst is the size past which a file is held against the limits before any of it is kept.
const countFirst = 16 << 20

// admit refuses a file that passes a limit, in little memory. Other faults are left to the reading.
func (l limits) admit(file *io.SectionReader) error {
	if file.Size() > int64(l.bytes) {
		return l.tooLarge()
	}
	r := reader{dec: jsontext.NewDecoder(file), limits: l, counting: true}
	_, _, err := r.document()
	refused, _ := errors.AsType[refusal](err)
	return refused.error
}

// boundedReader fails past the size limit, where io.LimitReader would fake an end of file.
type boundedReader struct {
	from   io.Reader
	limits *limits
	read   int
	err    error
}

func (b *boundedReader) Read(p []byte) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	n, err := b.from.Read(p)
	if b.read += n; b.read > b.limits.bytes {
		b.err = b.limits.tooLarge()
	} else if err != nil && err != io.EOF {
		b.err = refusal{err}
	}
	if b.err != nil {
		return 0, b.err
	}
	return n, err
}
