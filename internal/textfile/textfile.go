// Package textfile reads the files that people write, however their editor saved them.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text as UTF-8 with LF line ends.
func Read(path string, limit Limit) ([]byte, error) {
	raw, err := limit.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := Decode(raw, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode is [Read] for bytes that are already in memory.
func Decode(raw []byte, limit Limit) ([]byte, error) {
	if err := limit.Check(int64(len(raw))); err != nil {
		return nil, err
	}
	text := Loose(raw)
	if at, cause := damage(raw, text); at >= 0 {
		return nil, fmt.Errorf("line %d %s; save it as UTF-8", 1+bytes.Count(text[:at], []byte("\n")), cause)
	}
	return text, nil
}

// Loose is [Decode] for a file that need not be text: it refuses nothing, and keeps bytes that are not UTF-8.
func Loose(raw []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // neither decoder fails
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

const mixed = "is not UTF-16, as the start of the file is"

// plainLineEnd is how an 8-bit line ends. As little-endian UTF-16 it would be a lone Gurmukhi letter
// after a character of another script.
var plainLineEnd = regexp.MustCompile(`^[ -~]{3}\n$`)

// damage finds a sign that the text is not what its author sees, or gives -1. Most signs come of
// joining files or of a shell's >>, after which a parser would pass over the added lines.
func damage(raw, text []byte) (at int, cause string) {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		switch {
		case r == utf8.RuneError && size == 1:
			return at, "is in another encoding, such as Windows-1252"
		case r == 0:
			return at, "has a NUL, as UTF-32 has, and UTF-16 without a byte-order mark"
		case r == '\uFEFF' && (at == 0 || text[at-1] == '\n' || text[at-1] == '\r'):
			return at, "starts with a stray byte-order mark"
		case r == '\u0A0D' && byteOrder(raw) != nil: // no character, but the two bytes of CRLF
			return at, mixed
		}
		at += size
	}
	if byteOrder(raw) != nil && len(raw)%2 != 0 || byteOrder(raw) == binary.LittleEndian && plainLineEnd.Match(raw[max(0, len(raw)-4):]) {
		return len(text), mixed
	}
	return -1, ""
}
