// Package propreport is the protocol between a property test and the harness:
// environment variables one way, and testing.T attributes the other.
package propreport

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/result"
)

// Attribute keys. Each value is short, since `go test -json` takes a long one for plain output.
const (
	KeyReport   = "surety.property"          // a result.Property
	KeyReplayed = "surety.property.replayed" // the id of a corpus entry whose case ran and held
	KeyFailure  = "surety.property.failure"  // the command, from the root, that repeats a failing case
)

// Environment variables that a property reads, beside the seed.
const (
	EnvRuns = "SURETY_PROPERTY_RUNS"
	EnvCase = "SURETY_CASE" // SEED:SIZE, to be run before all other cases
)

// MaxMultiplier is the largest soak multiplier.
const MaxMultiplier = 100

// Multiplier reads EnvRuns. It is 1 if that is unset.
func Multiplier() (int, error) {
	text, set := os.LookupEnv(EnvRuns)
	if !set {
		return 1, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > MaxMultiplier || strconv.Itoa(n) != text {
		return 0, fmt.Errorf("%s is %.40q; unset it, or give a whole number from 1 to %d with no sign, space or leading zero", EnvRuns, text, MaxMultiplier)
	}
	return n, nil
}

// Encode returns the value of KeyReport.
func Encode(p result.Property) string {
	// With invalid UTF-8 allowed, nothing in the type can fail to encode.
	b, _ := json.Marshal(p, jsontext.AllowInvalidUTF8(true))
	return string(b)
}

// Parse reads the value of KeyReport. It refuses a report of no work.
func Parse(s string) (result.Property, error) {
	var p result.Property
	err := json.Unmarshal([]byte(s), &p, json.RejectUnknownMembers(true))
	switch {
	case err != nil:
	case Encode(p) != s:
		err = errors.New("a member is missing, null or out of order")
	case p.Sort != result.SortProperty && p.Sort != result.SortStateful:
		err = fmt.Errorf("unknown sort %q", p.Sort)
	case p.Distinct < 2 || p.Cases < p.Distinct || p.Discarded < 0 || (p.Sort == result.SortStateful && p.Commands < p.Cases):
		err = fmt.Errorf("impossible counts: %d cases, %d distinct, %d discarded, %d commands", p.Cases, p.Distinct, p.Discarded, p.Commands)
	}
	if err != nil {
		return result.Property{}, fmt.Errorf("property report: %w", err)
	}
	return p, nil
}
