package gotest

import (
	"fmt"
	"strings"
)

const excerptEnd = 8 << 10

// Excerpt keeps the first and the last excerptEnd bytes of a text.
type Excerpt struct {
	head, tail []byte
	total      int64
}

func (e *Excerpt) add(text string) {
	e.total += int64(len(text))
	n := min(len(text), excerptEnd-len(e.head))
	e.head, e.tail = append(e.head, text[:n]...), append(e.tail, text[n:]...)
	if len(e.tail) > 2*excerptEnd {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-excerptEnd:]...)
	}
}

// Write lets an excerpt stand for a tool's stderr.
func (e *Excerpt) Write(data []byte) (int, error) {
	e.add(string(data))
	return len(data), nil
}

func (e *Excerpt) String() string {
	tail := e.tail[max(len(e.tail)-excerptEnd, 0):]
	gap := ""
	if omitted := e.total - int64(len(e.head)+len(tail)); omitted > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", omitted)
	}
	return strings.TrimRight(strings.ToValidUTF8(string(e.head)+gap+string(tail), "\uFFFD"), "\n")
}
