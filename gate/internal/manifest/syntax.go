package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

const maxNesting = 256

// checkSyntax accepts one JSON value with no duplicate key. Its error names the line at fault.
func checkSyntax(text []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	at := func(offset int64, fault error) error {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")), fault)
	}
	for whole := false; ; whole = decoder.StackDepth() == 0 {
		_, err := decoder.ReadToken()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return at(syntax.ByteOffset, fmt.Errorf("not valid JSON: %w", syntax.Err))
		}
		switch {
		case errors.Is(err, io.EOF) && whole:
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("the file is empty")
		case err != nil:
			return err
		case whole:
			return at(decoder.InputOffset(), errors.New("more follows the end of the manifest"))
		case decoder.StackDepth() > maxNesting:
			return at(decoder.InputOffset(), fmt.Errorf("deeper than the nesting limit of %d", maxNesting))
		}
	}
}
