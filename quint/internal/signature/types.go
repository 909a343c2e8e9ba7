package signature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/internal/shape"
	"github.com/surety/surety/quint/internal/eval/ir"
)

// quintType is a type as `quint typecheck --out` writes it.
type quintType struct {
	ID     ir.ID      `json:"id"`
	Kind   string     `json:"kind"`
	Name   string     `json:"name"`
	Elem   *quintType `json:"elem"`
	Arg    *quintType `json:"arg"`
	Res    *quintType `json:"res"`
	Fields *row       `json:"fields"`
}

// row lists some fields. The rest are in Other.
type row struct {
	Fields []struct {
		Name string     `json:"fieldName"`
		Type *quintType `json:"fieldType"`
	} `json:"fields"`
	Other *row `json:"other"`
}

type typed struct {
	Type *quintType `json:"type"`
}

// types holds what Quint inferred for each node, and what each alias stands for.
type types struct {
	Inferred map[ir.ID]typed `json:"types"`
	Aliases  map[ir.ID]typed `json:"table"`
}

func readTypes(checked []byte) (t types, err error) {
	if err := json.Unmarshal(checked, &t); err != nil {
		return t, fmt.Errorf("reading the model's types: %w", err)
	}
	return t, nil
}

func (ts types) of(id ir.ID) shape.Type { return ts.convert(ts.Inferred[id].Type) }

var kinds = map[string]shape.Kind{
	"bool": shape.Bool, "int": shape.Int, "str": shape.Str, "list": shape.List, "set": shape.Set,
	"fun": shape.Map, "tup": shape.Tuple, "rec": shape.Record, "sum": shape.Sum,
}

// convert ends, since Quint refuses a recursive type.
func (ts types) convert(q *quintType) shape.Type {
	if q == nil {
		return shape.Type{}
	}
	if q.Kind == "const" {
		t := ts.convert(ts.Aliases[q.ID].Type)
		t.Name = q.Name
		return t
	}
	t := shape.Type{Kind: kinds[q.Kind]}
	switch t.Kind {
	case shape.List, shape.Set:
		t.Elem = new(ts.convert(q.Elem))
	case shape.Map:
		t.Key, t.Elem = new(ts.convert(q.Arg)), new(ts.convert(q.Res))
	default:
		for r := q.Fields; r != nil; r = r.Other {
			for _, f := range r.Fields {
				t.Fields = append(t.Fields, shape.Field{Name: f.Name, Type: ts.convert(f.Type)})
			}
		}
	}
	// Inference leaves the cases of one type in any order.
	if t.Kind == shape.Sum {
		slices.SortFunc(t.Fields, func(a, b shape.Field) int { return strings.Compare(a.Name, b.Name) })
	}
	return t
}
