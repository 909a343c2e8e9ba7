package config

import (
	"reflect"
	"strconv"
	"time"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// maxExpanded bounds a file as it would be with every alias written out.
const maxExpanded = 64 << 20

const entryOf = "an entry of "

// decoder fills the schema's structs from a syntax tree. The library's own
// decoder converts between types and forgets positions; this one does neither.
type decoder struct {
	file string
	// aliases maps each alias to the anchored node that last came before it.
	aliases  map[*ast.AliasNode]ast.Node
	anchors  map[string]ast.Node
	expanded int
}

func decodeDocument(file, text string) (document, error) {
	var doc document
	err := decodeFile(file, text, reflect.ValueOf(&doc).Elem())
	return doc, err
}

func decodeFile(file, text string, target reflect.Value) error {
	body, err := parse(file, text)
	if err != nil || body == nil {
		return err
	}
	d := &decoder{file: file, aliases: map[*ast.AliasNode]ast.Node{}, anchors: map[string]ast.Node{}}
	ast.Walk(d, body)
	return d.decode(body, "the file", target)
}

// Visit binds aliases to anchors. It implements ast.Visitor.
func (d *decoder) Visit(node ast.Node) ast.Visitor {
	switch n := node.(type) {
	case *ast.AnchorNode:
		// An anchor is bound only after its value, so no alias can form a loop.
		ast.Walk(d, n.Value)
		d.anchors[n.Name.GetToken().Value] = n.Value
		return nil
	case *ast.AliasNode:
		d.aliases[n] = d.anchors[n.Value.GetToken().Value]
		return nil
	}
	return d
}

func (d *decoder) pos(node ast.Node) Pos { return at(d.file, node.GetToken()) }

// follow returns the node that an anchor or alias stands for, and charges its size.
func (d *decoder) follow(node ast.Node) (ast.Node, error) {
	const nodeCost = 4
	text, _ := scalarText(node)
	if d.expanded += nodeCost + len(text); d.expanded > maxExpanded {
		return nil, d.pos(node).errorf("aliases expand past the limit of %d MiB", maxExpanded>>20)
	}
	switch n := node.(type) {
	case *ast.AnchorNode:
		return d.follow(n.Value)
	case *ast.AliasNode:
		if d.aliases[n] == nil {
			return nil, d.pos(n).errorf("no anchor for the alias %s; if it is text, quote it", n)
		}
		return d.follow(d.aliases[n])
	}
	return node, nil
}

// decode stores node in target. Errors call the node by the given name.
func (d *decoder) decode(node ast.Node, name string, target reflect.Value) error {
	pos := d.pos(node)
	node, err := d.follow(node)
	if err != nil {
		return err
	}
	text, isText := scalarText(node)
	switch t := target.Addr().Interface().(type) {
	case *Test:
		if !isText {
			return pos.errorf("%s must be PACKAGE:TEST, as in ./store:TestPut", name)
		}
		if *t, err = ParseTest(text); err != nil {
			return pos.errorf("%s: %v", name, err)
		}
	case *include:
		t.pos = pos
		return d.decode(node, name, reflect.ValueOf(&t.path).Elem())
	case *Placed:
		t.Pos = pos
		return d.decode(node, name, reflect.ValueOf(&t.Text).Elem())
	case *declaredPolicy:
		t.pos = pos
		return d.decode(node, name, reflect.ValueOf(&t.Policy).Elem())
	case *Word:
		if !isText {
			if _, scalar := node.(ast.ScalarNode); !scalar || node.GetToken().Type == token.ImplicitNullType {
				return pos.errorf("%s must be one word; if it is empty or meant as text, quote it", name)
			}
			text = node.GetToken().Value
		}
		*t = Word(text)
	case *time.Duration:
		if *t, err = time.ParseDuration(text); err != nil || *t <= 0 {
			return pos.errorf("%s must be a positive duration, as in 90s or 10m", name)
		}
	case *int:
		written := node.GetToken().Value
		n, err := strconv.ParseInt(written, 10, 32)
		if isText || err != nil || n <= 0 || written[0] == '0' {
			return pos.errorf("%s must be a whole number from 1 to 2147483647", name)
		}
		*t = int(n)
	case *bool:
		b, ok := node.(*ast.BoolNode)
		if !ok {
			return pos.errorf("%s must be true or false", name)
		}
		*t = b.Value
	default:
		return d.decodeByKind(node, pos, name, target)
	}
	return nil
}

func (d *decoder) decodeByKind(node ast.Node, pos Pos, name string, target reflect.Value) error {
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return d.decode(node, name, target.Elem())
	case reflect.Struct:
		return d.decodeStruct(node, pos, name, target)
	case reflect.Map:
		return d.decodeMap(node, name, target)
	case reflect.Slice:
		if node.Type() == ast.NullType {
			return nil
		}
		list, ok := node.(*ast.SequenceNode)
		if !ok {
			return pos.errorf("%s must be a list", name)
		}
		target.Set(reflect.MakeSlice(target.Type(), len(list.Values), len(list.Values)))
		for i, item := range list.Values {
			if err := d.decode(item, entryOf+name, target.Index(i)); err != nil {
				return err
			}
		}
		return nil
	default:
		text, ok := scalarText(node)
		if node.Type() == ast.NullType {
			return pos.errorf("%s has no value", name)
		} else if !ok {
			return pos.errorf("%s must be text; if it is meant as text, quote it", name)
		}
		target.SetString(text)
		return nil
	}
}

func scalarText(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n.Value, true
	case *ast.LiteralNode:
		return n.Value.Value, true
	}
	return "", false
}
