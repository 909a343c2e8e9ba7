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

const (
	maxNesting = 256
	// maxKeys bounds a block mapping, which costs the parser the square of its length.
	maxKeys = 1000
)

// parse returns the one document in a file, or nil if the file is empty.
func parse(file, text string) (ast.Node, error) {
	tokens, err := tokenize(file, text)
	if err != nil {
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

// tokenize tries ever longer starts of a large file first. The lexer cannot be stopped, and a token
// takes hundreds of bytes, so a refusal would otherwise cost as much as the whole file.
func tokenize(file, text string) (token.Tokens, error) {
	const first, growth, cutShort = 32 << 10, 8, 2
	for n := first; n < len(text)/2; n *= growth {
		tokens := lexer.Tokenize(text[:n])
		if err := checkTokens(file, tokens[:max(0, len(tokens)-cutShort)]); err != nil {
			return nil, err
		}
	}
	tokens := lexer.Tokenize(text)
	return tokens, checkTokens(file, tokens)
}

// checkTokens bounds nesting and keys before the parser, which recurses on both, sees the file.
func checkTokens(file string, tokens token.Tokens) error {
	type block struct{ column, keys int }
	var brackets int
	var blocks []block // the open block collections
	open := func(column int) *block {
		for len(blocks) > 0 && blocks[len(blocks)-1].column > column {
			blocks = blocks[:len(blocks)-1]
		}
		if len(blocks) == 0 || blocks[len(blocks)-1].column < column {
			blocks = append(blocks, block{column: column})
		}
		return &blocks[len(blocks)-1]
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
			mapping := open(t.Prev.Position.Column)
			if mapping.keys++; mapping.keys > maxKeys {
				return at(file, t).errorf("a mapping goes past the limit of %d keys", maxKeys)
			}
		}
		if brackets+len(blocks) > maxNesting {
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
