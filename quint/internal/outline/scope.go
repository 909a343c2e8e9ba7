package outline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/surety/surety/internal/plain"
)

// Scope is what one module can see, by Quint's rules: a module passes on only its own names and
// those that it exports.
type Scope struct {
	module string
	names  map[string]binding
	// uses holds the module and all that it imports or instantiates, however indirectly.
	uses map[string]bool
	// open is true if a constant has no value, so that the module cannot run.
	open bool
}

type binding struct {
	Declaration
	hidden bool
}

// Scope returns the scope of the named module.
func (o Outline) Scope(module string) (Scope, error) {
	scope, ok := o.scopes()[module]
	if !ok {
		var names []string
		for _, m := range o.Modules {
			names = append(names, m.Name)
		}
		return Scope{}, fmt.Errorf("there is no module %q: set main to one of %s", module, plain.List(names))
	}
	if scope.open {
		return Scope{}, fmt.Errorf("module %q has constants without values: set main to a module that instantiates it", module)
	}
	return scope, nil
}

func (o Outline) scopes() map[string]Scope {
	scopes := map[string]Scope{}
	for _, module := range o.Modules {
		s := Scope{module: module.Name, names: map[string]binding{}, uses: map[string]bool{module.Name: true}}
		aliases := map[string]Scope{}
		for _, d := range module.Declarations {
			if d.ProtoName == "" {
				s.names[d.Name] = binding{Declaration: d}
				s.open = s.open || d.Kind == "const"
				continue
			}
			if d.Kind != "export" && d.QualifiedName != "" {
				aliases[d.QualifiedName] = scopes[d.ProtoName]
			}
		}
		for _, d := range module.Declarations {
			if from, ok := aliases[d.ProtoName]; ok {
				s.take(d, from)
			} else if d.ProtoName != "" {
				s.take(d, scopes[d.ProtoName])
			}
		}
		scopes[module.Name] = s
	}
	return scopes
}

// take adds the names that an import, instance or export brings.
func (s *Scope) take(d Declaration, from Scope) {
	maps.Copy(s.uses, from.uses)
	s.open = s.open || d.Kind == "import" && from.open && (d.DefName == "" || d.DefName == "*")
	prefix := d.QualifiedName
	if d.Kind != "instance" && d.DefName == "" {
		prefix = cmp.Or(d.QualifiedName, d.ProtoName)
	}
	for name, b := range from.names {
		if b.hidden || d.DefName != "" && d.DefName != "*" && d.DefName != name {
			continue
		}
		if prefix != "" {
			name = prefix + "::" + name
		}
		if old, ok := s.names[name]; !ok || old.hidden {
			s.names[name] = binding{Declaration: b.Declaration, hidden: d.Kind != "export"}
		}
	}
}

// Declared lists, sorted, the module's own definitions with a qualifier such as "invariant". As in
// Quint, a name that needs a prefix belongs to another module.
func (s Scope) Declared(qualifier string) []string {
	var names []string
	for name, b := range s.names {
		if b.Qualifier == qualifier && !strings.Contains(name, "::") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Action returns nil if name can be an init or a step, and otherwise the reason.
func (s Scope) Action(name string) error {
	return s.check(name, "an action", "action")
}

// Predicate returns nil if name can be an invariant or a witness, and otherwise the reason.
func (s Scope) Predicate(name string) error {
	return s.check(name, "a boolean definition over one state", "val", "pureval", "def", "puredef", "invariant", "observation")
}

func (s Scope) check(name, want string, qualifiers ...string) error {
	fits := func(b binding) bool { return b.Type == "bool" && slices.Contains(qualifiers, b.Qualifier) }
	b, ok := s.names[name]
	if ok && fits(b) {
		return nil
	}
	if ok {
		return fmt.Errorf("%q in module %s is not %s without parameters", name, s.module, want)
	}
	var others []string
	for other, b := range s.names {
		if fits(b) {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return fmt.Errorf("module %s has no definition %q", s.module, name)
	}
	slices.SortFunc(others, func(a, b string) int {
		return cmp.Or(levenshtein.ComputeDistance(a, name)-levenshtein.ComputeDistance(b, name), cmp.Compare(a, b))
	})
	return fmt.Errorf("module %s has no definition %q (the nearest is %q)", s.module, name, others[0])
}
