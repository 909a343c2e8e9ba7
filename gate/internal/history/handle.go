package history

import (
	"fmt"
	"regexp"
)

var handleForm = regexp.MustCompile(`^[0-9a-f]{16}-[0-9a-f]{12}$`)

// Handle names an attempt: its chain, so that it is found at once, and a part that no other has.
func Handle(s Subject, unique [6]byte) string { return fmt.Sprintf("%s-%x", s.Name(), unique) }

// ChainOf returns the name of the chain that a handle is in.
func ChainOf(handle string) (string, bool) {
	return handle[:min(len(handle), NameLength)], handleForm.MatchString(handle)
}
