package config

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml/ast"
)

// maxExpanded bounds a file as it would be with every alias written out.
const maxExpanded = 64 << 20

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
	body, err := parse(file, text)
	if err != nil || body == nil {
		return doc, err
	}
	d := &decoder{file: file, aliases: map[*ast.AliasNode]ast.Node{}, anchors: map[string]ast.Node{}}
	ast.Walk(d, body)
	err = d.decode(body, "the file", reflect.ValueOf(&doc).Elem())
	return doc, err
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
			if err := d.decode(item, "an entry of "+name, target.Index(i)); err != nil {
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

func (d *decoder) decodeStruct(node ast.Node, pos Pos, name string, target reflect.Value) error {
	members, err := d.members(node, name, 0)
	if err != nil {
		return err
	}
	var known, required []string
	fields := map[string]reflect.Value{}
	for field, value := range target.Fields() {
		key, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if key == "" {
			value.Set(reflect.ValueOf(pos))
			continue
		}
		known, fields[key] = append(known, key), value
		if option == "required" {
			required = append(required, key)
		}
	}
	for _, m := range members {
		field, ok := fields[m.key]
		if !ok {
			return m.pos.errorf("unknown key %q%s", m.key, Suggest(m.key, known))
		}
		if err := d.decode(m.value, m.key, field); err != nil {
			return err
		}
		required = slices.DeleteFunc(required, func(key string) bool { return key == m.key })
	}
	if len(required) > 0 {
		return pos.errorf("%s lacks %s", name, strings.Join(required, ", "))
	}
	return nil
}

type member struct {
	key   string
	pos   Pos
	value ast.Node
}

// members lists a mapping's own keys, then those that it takes in with `<<`.
func (d *decoder) members(node ast.Node, name string, depth int) ([]member, error) {
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return nil, d.pos(node).errorf("%s must be a mapping of keys to values", name)
	}
	if depth > maxNesting {
		return nil, d.pos(node).errorf("merges go past the nesting limit of %d", maxNesting)
	}
	var own, merged []member
	lines := map[string]int{}
	for _, pair := range mapping.Values {
		m := member{key: pair.Key.GetToken().Value, pos: d.pos(pair.Key), value: pair.Value}
		if line, repeated := lines[m.key]; repeated {
			return nil, m.pos.errorf("duplicate key %q, first on line %d", m.key, line)
		}
		lines[m.key] = m.pos.Line
		if !pair.Key.IsMergeKey() {
			own = append(own, m)
			continue
		}
		source, err := d.follow(m.value)
		if err == nil {
			merged, err = d.members(source, "<<", depth+1)
		}
		if err != nil {
			return nil, err
		}
	}
	return append(own, slices.DeleteFunc(merged, func(m member) bool { return lines[m.key] != 0 })...), nil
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
