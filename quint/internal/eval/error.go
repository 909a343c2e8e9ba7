package eval

import (
	"fmt"
	"sync"

	"github.com/surety/surety/quint/internal/eval/ir"
)

// Error is a failure to evaluate the model. It says nothing about whether the model is right.
type Error struct {
	Message string
	// TooLarge says that there were too many elements, picks or successors to list.
	TooLarge bool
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

func (p *Program) errorAt(id ir.ID, message string) *Error {
	e := &Error{Message: message}
	if id != 0 {
		e.File, e.Line, e.Column = p.sourceMap().Locate(id)
	}
	return e
}

// lazySourceMap fetches the map once. Failing to must not hide the error that it was wanted for.
func lazySourceMap(fetch func() ([]byte, error)) func() ir.SourceMap {
	return sync.OnceValue(func() ir.SourceMap {
		if fetch == nil {
			return ir.SourceMap{}
		}
		data, err := fetch()
		if err != nil {
			return ir.SourceMap{}
		}
		sourceMap, err := ir.ReadSourceMap(data)
		if err != nil {
			return ir.SourceMap{}
		}
		return sourceMap
	})
}
