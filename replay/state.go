package replay

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
)

// comparison pairs the fields of a driver's state with a model's variables.
type comparison struct {
	vars       []string
	pairs      []pair
	uncompared []string
}

type pair struct {
	field    int
	variable string
}

func newComparison(state reflect.Type, vars []string) (*comparison, error) {
	if state.Kind() != reflect.Struct {
		return nil, fmt.Errorf("the driver's state is %s: it must be a struct whose fields name the model's variables", state)
	}
	c := &comparison{vars: vars}
	for _, f := range value.GoFields(state) {
		variable, err := findVariable(vars, f)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", state, err)
		case variable == "":
			return nil, fmt.Errorf("%s: the model has no variable %s, only %s", state, f.Name, strings.Join(vars, ", "))
		case c.compares(variable):
			return nil, fmt.Errorf("%s: two fields name the variable %s", state, variable)
		}
		c.pairs = append(c.pairs, pair{f.Index, variable})
	}
	if len(c.pairs) == 0 {
		return nil, fmt.Errorf("%s compares nothing: give it an exported field for each variable", state)
	}
	for _, variable := range vars {
		if c.compares(variable) {
			continue
		}
		for f := range state.Fields() {
			if !f.IsExported() && f.Tag.Get("itf") != "-" && names(value.GoField{Name: cmp.Or(f.Tag.Get("itf"), f.Name)}, variable) {
				return nil, fmt.Errorf("%s: the field %s names a variable, but would not be compared: export it", state, f.Name)
			}
		}
		c.uncompared = append(c.uncompared, c.shortName(variable))
	}
	slices.Sort(c.uncompared)
	return c, nil
}

func (c *comparison) compares(variable string) bool {
	return slices.ContainsFunc(c.pairs, func(p pair) bool { return p.variable == variable })
}

// names reports whether f names the variable, with all, some or none of its qualifiers.
func names(f value.GoField, variable string) bool {
	for qualified := true; qualified; _, variable, qualified = strings.Cut(variable, "::") {
		if f.Matches(variable) {
			return true
		}
	}
	return false
}

// findVariable returns the one variable that f names, or "" if there is none.
func findVariable(vars []string, f value.GoField) (string, error) {
	if f.Tagged && slices.Contains(vars, f.Name) {
		return f.Name, nil
	}
	found := slices.DeleteFunc(slices.Clone(vars), func(variable string) bool { return !names(f, variable) })
	if len(found) > 1 {
		return "", fmt.Errorf("%s is ambiguous: spell out one of %s (for a field, in an `itf` tag)", f.Name, strings.Join(found, ", "))
	}
	return strings.Join(found, ""), nil
}

// shortName drops a variable's qualifiers, unless it needs them.
func (c *comparison) shortName(variable string) string {
	short := variable[strings.LastIndex(variable, ":")+1:]
	if found, _ := findVariable(c.vars, value.GoField{Name: short, Tagged: true}); found == variable {
		return short
	}
	return variable
}

// differences returns where the driver's state is not the model's.
func (c *comparison) differences(want map[string]itf.Value, got reflect.Value) ([]value.Difference, error) {
	var all []value.Difference
	for _, p := range c.pairs {
		found, err := value.Diff(want[p.variable], got.Field(p.field))
		if err != nil {
			return nil, fmt.Errorf("comparing %s: %w", c.shortName(p.variable), err)
		}
		for _, d := range found {
			d.Path = c.shortName(p.variable) + d.Path
			all = append(all, d)
		}
	}
	return all, nil
}
