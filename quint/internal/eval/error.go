package eval

import "fmt"

// Error is a failure to evaluate the model. It says nothing about whether the model is right.
type Error struct {
	Message string
	// File is as Quint's source map spells it, and Line and Column count from 1. All three are zero
	// without a source map.
	File         string
	Line, Column int
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}
