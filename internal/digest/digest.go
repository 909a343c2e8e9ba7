// Package digest hashes lists of fields so that two different lists never hash the same bytes.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"io"
	"os"
	"sync"
)

// Frame appends a field to dst, behind its length as eight big-endian bytes.
func Frame(dst []byte, field string) []byte {
	return append(binary.BigEndian.AppendUint64(dst, uint64(len(field))), field...)
}

// Framer is a SHA-256 over framed fields.
type Framer struct {
	hash    hash.Hash
	scratch []byte
}

// New returns a Framer with no fields.
func New() *Framer { return &Framer{hash: sha256.New()} }

// Add hashes more fields.
func (f *Framer) Add(fields ...string) {
	for _, field := range fields {
		f.scratch = Frame(f.scratch[:0], field)
		f.hash.Write(f.scratch)
	}
}

// Sum is the digest of the fields so far, in hex.
func (f *Framer) Sum() string { return hex.EncodeToString(f.hash.Sum(nil)) }

// Of is the digest of these fields, in hex.
func Of(fields ...string) string {
	framed := make([]byte, 0, 512) // most lists fit, and then stay on the stack
	for _, field := range fields {
		framed = Frame(framed, field)
	}
	return Bytes(framed)
}

// Bytes is the plain SHA-256 of data, in hex.
func Bytes(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// buffers spare a caller with thousands of small files a new buffer for each.
var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

const bufferSize = 64 << 10

// Stream is the plain SHA-256 of what r holds, in hex, and its length.
func Stream(r io.Reader) (sum string, size int64, err error) {
	h := sha256.New()
	buffer, _ := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	// The wrapper hides a file's WriteTo, which would ignore the buffer.
	size, err = io.CopyBuffer(h, struct{ io.Reader }{r}, buffer[:])
	return hex.EncodeToString(h.Sum(nil)), size, err
}

// File is the plain SHA-256 of a file, in hex.
func File(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum, _, err := Stream(file)
	return sum, err
}
