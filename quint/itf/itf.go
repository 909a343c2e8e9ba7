// Package itf reads and writes traces in the Informal Trace Format, as Quint
// and Apalache write it.
//
//	trace, err := itf.ReadFile("run.itf.json")
//	...
//	var phase map[string]struct{ Tag string; Value int }
//	err = trace.States[3].Vars["phase"].Decode(&phase)
//
// The reader is strict: a trace that it returns has at least one state, and
// every state assigns exactly the declared variables. It refuses a trace of
// more than 256 MiB, 1,000,000 states, 10,000 variables or 16,000,000 values,
// values nested deeper than 256, a string over 16 MiB and an integer of over
// 100,000 digits.
package itf

import "github.com/surety/surety/internal/value"

// Value is an immutable Quint value. It has three methods:
//
//	Decode(target any) error      // into ordinary Go, by the type that target points to
//	String() string               // Quint syntax
//	MarshalJSON() ([]byte, error) // ITF; equal values give equal bytes
//
// Decode never drops or invents data. These are the types that it fills:
//
//	bool, str      bool, string
//	int            any integer type that can hold the number, big.Int, *big.Int
//	list           slice, or array of the same length
//	tuple          struct (fields in order), array or slice
//	set            map[T]bool, map[T]struct{} or slice
//	map            map, where keys that are tuples or records become structs or
//	               arrays; for any key, a slice of struct{ Key K; Value V }
//	record         struct with exactly the record's fields, matched by an
//	               `itf:"name"` tag or by name in any case; `itf:"-"` skips a Go field
//	variant        struct{ Tag string; Value T }, where Value stays zero if the
//	               variant has no payload; string (the tag) if it has none
//	Some(x), None  pointer
//	anything       Value, or an empty interface that then holds a Value
type Value = value.Value

// Trace is one run of a model.
type Trace struct {
	// Vars names the model's variables as the file does, without Quint's mbt:: bookkeeping.
	Vars []string
	// States starts with the initial state.
	States []State
}

// State is the model's state after one step.
type State struct {
	// Action led to this state. It is empty if the action has no name, or the
	// trace was written without Quint's --mbt.
	Action string
	// Picks holds the nondet picks that the step made, by name.
	Picks map[string]Value
	// Vars holds a value for each of the trace's Vars.
	Vars map[string]Value
}
