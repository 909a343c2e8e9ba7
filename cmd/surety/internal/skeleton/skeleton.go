// Package skeleton writes the Go text of a replay driver from a model's shape. The driver compiles, and
// fails until each of its parts is filled in.
package skeleton

import (
	"bytes"
	_ "embed"
	"go/format"
	"slices"
	"strings"
	"text/template"

	"github.com/surety/surety/internal/shape"
	"github.com/surety/surety/internal/value"
)

//go:embed driver.go.tmpl
var text string

var driver = template.Must(template.New("driver").Parse(text))

type action struct {
	Name      string
	Picks     []pick
	Sometimes string
}

type pick struct{ Name, Variable, Type string }

// TestName is the test of a model's driver, unless the config names another.
func TestName(model string) string { return "Test" + Exported(model) + "Conforms" }

// Source returns the driver of the model of this name, as a test file of a package. Its types start
// with the model's name, so that one package can hold several drivers.
func Source(pkg, model, test string, s shape.Model) ([]byte, error) {
	ty := &typer{prefix: unexported(model) + "Model", names: scope{}, declared: map[string]string{}}
	state := ty.names.take(ty.prefix + "State")
	fields := ty.record(shortened(s.Vars))
	var actions []action
	picking := false
	for _, a := range s.Actions {
		if a.Name == "" {
			continue
		}
		next, names := action{Name: a.Name, Sometimes: strings.Join(a.Sometimes, ", ")}, scope{"step": true, "fmt": true, "replay": true}
		for _, p := range a.Picks {
			next.Picks = append(next.Picks, pick{p.Name, names.take(unexported(p.Name)), ty.spell(p.Type, p.Name)})
			picking = true
		}
		actions = append(actions, next)
	}
	var out bytes.Buffer
	err := driver.Execute(&out, struct {
		Package, Model, Test, New, State, Fields string
		Types                                    []declaration
		Actions                                  []action
		Picking                                  bool
	}{pkg, model, test, "new" + Exported(model) + "Driver", state, fields, ty.declarations, actions, picking})
	if err != nil {
		return nil, err
	}
	return format.Source(out.Bytes())
}

func shortened(vars []shape.Field) []shape.Field {
	var names []string
	for _, v := range vars {
		names = append(names, v.Name)
	}
	fields := slices.Clone(vars)
	for i, name := range value.ShortNames(names) {
		fields[i].Name = name
	}
	return fields
}
