package digest

import (
	"crypto/hmac"
	"crypto/sha256"
)

// Key is a secret for hashes that say nothing about their fields to whoever lacks it.
type Key [32]byte

// Of is the HMAC-SHA-256 of these fields, in hex.
func (k Key) Of(fields ...string) string {
	f := &Framer{hash: hmac.New(sha256.New, k[:])}
	f.Add(fields...)
	return f.Sum()
}
