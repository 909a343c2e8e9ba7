package config

import (
	"errors"
	"fmt"

	"github.com/agnivade/levenshtein"
)

// ErrNotFound means that no folder at or above the starting one has a config.
var ErrNotFound = errors.New("no " + FileName + " here or in any folder above")

// Pos is a place in a config file. Line is 0 for the file as a whole.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is one fault in the config.
type Error struct {
	Pos     Pos
	Message string
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Message }

func (p Pos) errorf(format string, args ...any) error {
	return &Error{Pos: p, Message: fmt.Sprintf(format, args...)}
}

// Suggest returns the end of a sentence about an unknown word: the nearest of
// the known words, or nothing if there are none.
func Suggest(word string, known []string) string {
	const longest = 200 // The distance costs the product of the lengths.
	word = word[:min(len(word), longest)]
	nearest, least := "", 0
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(word, candidate[:min(len(candidate), longest)])
		if nearest == "" || distance < least {
			nearest, least = candidate, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; the nearest is %q", nearest)
}
