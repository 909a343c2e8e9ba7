package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

const maxNesting = 256

// parse returns the one document in a file, or nil if the file is empty.
func parse(file, text string) (ast.Node, error) {
	tokens := lexer.Tokenize(text)
	if err := checkTokens(file, tokens); err != nil {
		return nil, err
	}
	// The decoder reports duplicate keys, with both lines.
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return nil, at(file, syntax.GetToken()).errorf("invalid YAML: %s%s", syntax.GetMessage(), invisibleCause(text))
	} else if err != nil {
		return nil, Pos{File: file}.errorf("invalid YAML: %v", err)
	}
	var body ast.Node
	for _, doc := range parsed.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, at(file, doc.Body.GetToken()).errorf("a second YAML document; put it in a file of its own and include that")
		}
		body = doc.Body
	}
	return body, nil
}

// invisibleCause points at a no-break space, which comes with pasted text and looks like the space that YAML needs.
func invisibleCause(text string) string {
	before, _, found := strings.Cut(text, "\u00a0")
	if !found {
		return ""
	}
	return fmt.Sprintf("; line %d has a no-break space (U+00A0)", 1+strings.Count(before, "\n"))
}

// checkTokens bounds nesting before the parser, which recurses, sees the file.
func checkTokens(file string, tokens token.Tokens) error {
	var brackets int
	var columns []int // where each open block collection starts
	open := func(column int) {
		for len(columns) > 0 && columns[len(columns)-1] >= column {
			columns = columns[:len(columns)-1]
		}
		columns = append(columns, column)
	}
	for _, t := range tokens {
		switch kind := t.Type; {
		case kind == token.TagType, kind == token.MappingKeyType:
			return at(file, t).errorf("%q starts a YAML tag or complex key, which config does not use; quote the value", t.Value)
		case kind == token.SequenceStartType, kind == token.MappingStartType:
			brackets++
		case kind == token.SequenceEndType, kind == token.MappingEndType:
			brackets = max(brackets-1, 0)
		case kind == token.SequenceEntryType:
			open(t.Position.Column)
		case kind == token.MappingValueType && brackets == 0 && t.Prev != nil:
			open(t.Prev.Position.Column)
		}
		if brackets+len(columns) > maxNesting {
			return at(file, t).errorf("goes past the nesting limit of %d", maxNesting)
		}
	}
	return nil
}

func at(file string, t *token.Token) Pos {
	if t == nil || t.Position == nil {
		return Pos{File: file}
	}
	return Pos{File: file, Line: t.Position.Line}
}
