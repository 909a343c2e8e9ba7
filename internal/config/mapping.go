package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

func (d *decoder) decodeMap(node ast.Node, name string, target reflect.Value) error {
	if node.Type() == ast.NullType {
		return nil
	}
	members, err := d.members(node, name, 0)
	if err != nil {
		return err
	}
	target.Set(reflect.MakeMap(target.Type()))
	for _, m := range members {
		value := reflect.New(target.Type().Elem()).Elem()
		if err := d.decode(m.value, m.key, value); err != nil {
			return err
		}
		target.SetMapIndex(reflect.ValueOf(m.key), value)
	}
	return nil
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
			// An entry that was pasted into the wrong list is only found by that list's name.
			where := ""
			if strings.HasPrefix(name, entryOf) {
				where = " in " + name
			}
			return m.pos.errorf("unknown key %q%s%s", m.key, where, Suggest(m.key, known))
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
