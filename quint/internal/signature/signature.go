// Package signature reads a model's shape from its typechecked text. It evaluates nothing, so the model
// may be of any size. The shape only starts a driver off: no result rests on it.
package signature

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/internal/shape"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/internal/eval/ir"
)

// Read gives the variables and actions of a program that was loaded from checked.
func Read(checked []byte, program *eval.Program, main, init, step string) (shape.Model, error) {
	model, err := ir.Read(checked)
	if err != nil {
		return shape.Model{}, err
	}
	names, err := model.Names(main)
	if err != nil {
		return shape.Model{}, err
	}
	types, err := readTypes(checked)
	if err != nil {
		return shape.Model{}, err
	}
	actions, err := program.Actions(step)
	if err != nil {
		return shape.Model{}, err
	}
	labelsOf := func(name string) labels {
		return walker{model}.after(model.Decls[names[name].ID].Body, erased().entering(name))
	}

	var s shape.Model
	ids := program.VarIDs()
	for _, name := range program.Vars() {
		s.Vars = append(s.Vars, shape.Field{Name: name, Type: types.of(ids[name])})
	}
	slices.SortStableFunc(s.Vars, func(a, b shape.Field) int { return cmp.Compare(ids[a.Name], ids[b.Name]) })
	steps := labelsOf(step)
	for _, name := range actions {
		s.Actions = append(s.Actions, types.action(name, steps[name]))
	}
	// However init branches, a driver meets it under one name.
	starts := labels{}
	for _, p := range labelsOf(init) {
		starts = starts.or(labels{"init": p})
	}
	if len(starts["init"]) > 0 {
		s.Actions = append(s.Actions, types.action("init", starts["init"]))
	}
	slices.SortFunc(s.Actions, func(a, b shape.Action) int { return strings.Compare(a.Name, b.Name) })
	return s, nil
}

func (ts types) action(name string, p picks) shape.Action {
	a := shape.Action{Name: name}
	for _, pick := range slices.Sorted(maps.Keys(p)) {
		if p[pick].sometimes {
			a.Sometimes = append(a.Sometimes, pick)
		} else {
			a.Picks = append(a.Picks, shape.Field{Name: pick, Type: ts.of(p[pick].id)})
		}
	}
	return a
}
