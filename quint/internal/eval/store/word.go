// Package store holds Quint's values as 32-bit words, and implements Quint's operators on them.
//
// A value is stored once, so two words in normal form are equal exactly if their values are. Which
// word a value gets depends on what was stored before; every order here is that of the values. An
// operator that fails panics with a [Fault].
package store

import "fmt"

// Word is a value in a [Store]. The zero Word is no value.
//
// With the low bit set, the other bits are an integer. Otherwise the upper 30 bits index an object,
// and lazyBit marks a value that is, or holds, a set known only by its description.
type Word uint32

const (
	intBit  = 1
	lazyBit = 2
)

// Every store gives these values the same words.
const (
	False Word = (iota + 1) << 2
	True
	EmptySet
)

// The infinite sets.
const (
	Ints Word = 4<<2 | lazyBit
	Nats Word = 5<<2 | lazyBit
)

type kind uint8

// The comments give an object's items.
const (
	kindBool   kind = iota + 1 // 0 or 1
	kindInt                    // the sign, then the bytes of the magnitude
	kindStr                    // the bytes
	kindList                   // the items
	kindTuple                  // the items
	kindMap                    // the set of keys, then a value for each
	kindRecord                 // the set of field names, then a value for each
	kindSet                    // the elements, ascending and in normal form

	// Lazy sets, none of which is empty.
	kindInts
	kindNats
	kindInterval // the first and the last element
	kindPowerset // the base set
	kindProduct  // the factors
	kindMaps     // the domain and the range
)

var kindNames = [...]string{
	kindBool: "a boolean", kindInt: "an integer", kindStr: "a string", kindList: "a list",
	kindTuple: "a tuple", kindMap: "a map", kindRecord: "a record", kindSet: "a set",
}

// Limits, past which an operator fails.
const (
	MaxElements = 1 << 20 // of a set or list that is built
	MaxBits     = 4096    // of an integer
)

// Fault is the panic of an operator that has no value for its arguments.
type Fault string

// Fail panics with a [Fault].
func Fail(format string, args ...any) {
	panic(Fault(fmt.Sprintf(format, args...)))
}

// Bool returns a boolean.
func Bool(b bool) Word {
	if b {
		return True
	}
	return False
}

// Truth returns the value of a boolean.
func Truth(w Word) bool {
	if w != True && w != False {
		panic(Fault("expected a boolean"))
	}
	return w == True
}

func small(n int) Word     { return Word(n)<<1 | intBit }
func (w Word) small() int  { return int(int32(w) >> 1) }
func (w Word) isInt() bool { return w&intBit != 0 }
func (w Word) lazy() bool  { return w&(intBit|lazyBit) == lazyBit }

// Hash mixes words, for a table of values or of states. Like the words, it differs between runs.
func Hash(words []Word) uint64 {
	h := uint64(len(words))
	for _, w := range words {
		h = (h ^ uint64(w)) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}
