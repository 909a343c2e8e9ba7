package itf_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/surety/surety/quint/itf"
)

func ExampleRead() {
	trace, err := itf.Read(strings.NewReader(`{"vars": ["tokens"], "states": [
		{"#meta": {"index": 0}, "tokens": {"#map": []}},
		{"#meta": {"index": 1}, "tokens": {"#map": [["a", {"#bigint": "1"}]]}}
	]}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, state := range trace.States {
		var tokens map[string]int
		if err := state.Vars["tokens"].Decode(&tokens); err != nil {
			log.Fatal(err)
		}
		fmt.Println(state.Vars["tokens"], "is", tokens)
	}
	// Output:
	// Map() is map[]
	// Map("a" -> 1) is map[a:1]
}

// Each state must assign every variable.
func ExampleRead_malformed() {
	_, err := itf.Read(strings.NewReader(`{"vars": ["a", "b"], "states": [{"#meta": {"index": 0}, "a": true}]}`))
	fmt.Println(errors.Is(err, itf.ErrMalformed))
	// Output: true
}
