package textfile

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
)

// EncodeLike spells text as a file with these bytes does, for an edit that leaves the rest alone.
func EncodeLike(raw []byte, text string) []byte {
	order := byteOrder(raw)
	if order == nil {
		return []byte(text)
	}
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return encoded
}

// byteOrder is nil unless the file is marked as UTF-16.
func byteOrder(raw []byte) binary.AppendByteOrder {
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return binary.BigEndian
	}
	return nil
}
