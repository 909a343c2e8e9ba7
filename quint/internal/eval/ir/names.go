package ir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// named is a top-level name. An imported one is hidden from the importers of its module.
type named struct {
	Ref
	hidden bool
}

// Names returns what each name means at the top of the main module. Quint's table covers only the
// names that the model mentions, so this follows imports, instances and exports as Quint does.
func (m *Model) Names(main string) (map[string]Ref, error) {
	if main == "" && len(m.Modules) == 1 {
		main = m.Modules[0].Name
	}
	visible := map[string]map[string]named{}
	var all []string
	for _, module := range m.Modules {
		names := m.collect(module, visible)
		if module.Name == main {
			refs := make(map[string]Ref, len(names))
			for name, n := range names {
				refs[name] = n.Ref
			}
			return refs, nil
		}
		visible[module.Name] = names
		all = append(all, module.Name)
	}
	return nil, fmt.Errorf("the model has no module %q; choose the main module from: %s", main, strings.Join(all, ", "))
}

func (m *Model) collect(module Module, visible map[string]map[string]named) map[string]named {
	// Quint sorts declarations by dependency, but resolves names in source order, which ids follow.
	decls := slices.SortedFunc(slices.Values(module.Decls), func(a, b Decl) int { return cmp.Compare(a.ID, b.ID) })
	names := map[string]named{}
	for _, d := range decls {
		switch d.Kind {
		case "def", "var", "const":
			names[d.Name] = named{Ref: Ref{ID: d.ID}}
		case "import", "instance", "export":
			source := visible[d.Module]
			if d.Alias != "" && d.Kind != "export" {
				visible[d.Alias] = source
			}
			maps.Copy(names, m.bring(d, module.Name, source))
		}
	}
	return names
}

// bring returns the names that d brings from source into the module called host.
func (m *Model) bring(d Decl, host string, source map[string]named) map[string]named {
	var prefix string
	var namespaces []string
	switch {
	case d.Kind == "instance":
		prefix, namespaces = d.Alias, []string{cmp.Or(d.Alias, d.Module), host}
	case d.Only == "":
		prefix = cmp.Or(d.Alias, d.Module)
		namespaces = []string{prefix}
	}
	brought := map[string]named{}
	for name, n := range source {
		target := m.Decls[n.ID]
		if n.hidden && target.Kind != "const" || d.Only != "" && d.Only != "*" && d.Only != name {
			continue
		}
		for _, space := range namespaces {
			repeated := len(n.Namespaces) > 0 && n.Namespaces[len(n.Namespaces)-1] == space
			if !repeated && !strings.HasPrefix(target.Name, space+"::") {
				n.Namespaces = append(slices.Clip(n.Namespaces), space)
			}
		}
		n.Via.ID, n.Via.Kind = d.ID, d.Kind
		n.hidden = n.hidden || d.Kind != "export"
		if prefix != "" {
			name = prefix + "::" + name
		}
		brought[name] = n
	}
	return brought
}
