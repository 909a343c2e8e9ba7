package promised

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// listing describes an API as lines that each stand alone, so that whatever is added changes none.
// Names of parameters and the order of fields are left out: no keyed use depends on them.
type listing struct {
	module string
	lines  []string
	seen   map[*types.TypeName]bool
}

// describe lists what the packages export, and the members of each of the module's internal types
// that an alias or an embedded field hands out as the package's own.
func describe(module string, packages ...*types.Package) []string {
	l := listing{module: module, seen: map[*types.TypeName]bool{}}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				l.object(object)
			}
		}
	}
	slices.Sort(l.lines)
	return slices.Compact(l.lines)
}

func (l *listing) qualifier(p *types.Package) string {
	return strings.TrimPrefix(p.Path(), l.module+"/")
}

func (l *listing) add(of types.Object, format string, args ...any) {
	l.lines = append(l.lines, l.qualifier(of.Pkg())+": "+fmt.Sprintf(format, args...))
}

func (l *listing) spell(t types.Type, from types.Object) string {
	return types.TypeString(unnamed(t), func(p *types.Package) string {
		if p == from.Pkg() {
			return ""
		}
		return l.qualifier(p)
	})
}

// unnamed drops the names of a function's parameters and results.
func unnamed(t types.Type) types.Type {
	f, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	bare := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, bare(f.Params()), bare(f.Results()), f.Variadic())
}

func (l *listing) generic(params *types.TypeParamList, from types.Object) string {
	var all []string
	for p := range params.TypeParams() {
		all = append(all, p.Obj().Name()+" "+l.spell(p.Constraint(), from))
	}
	if all == nil {
		return ""
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func (l *listing) function(f *types.Func) string {
	return f.Name() + l.generic(f.Signature().TypeParams(), f) + strings.TrimPrefix(l.spell(f.Type(), f), "func")
}

func (l *listing) object(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		l.add(o, "const %s %s = %s", o.Name(), l.spell(o.Type(), o), o.Val().ExactString())
	case *types.Var:
		l.add(o, "var %s %s", o.Name(), l.spell(o.Type(), o))
	case *types.Func:
		l.add(o, "func %s", l.function(o))
	case *types.TypeName:
		if o.IsAlias() {
			l.add(o, "type %s = %s", o.Name(), l.spell(types.Unalias(o.Type()), o))
		}
		l.members(o.Type())
	}
}

func (l *listing) members(t types.Type) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || !strings.HasPrefix(named.Obj().Pkg().Path(), l.module+"/") || l.seen[named.Obj()] {
		return
	}
	o := named.Obj()
	l.seen[o] = true
	head := "type " + o.Name() + l.generic(named.TypeParams(), o)
	if fields, ok := named.Underlying().(*types.Struct); ok {
		l.add(o, "%s struct", head)
		l.fields(o, fields)
	} else {
		l.add(o, "%s %s", head, l.spell(named.Underlying(), o))
	}
	for m := range named.Methods() {
		if _, pointer := m.Signature().Recv().Type().(*types.Pointer); m.Exported() && pointer {
			l.add(o, "method (*%s) %s", o.Name(), l.function(m))
		} else if m.Exported() {
			l.add(o, "method (%s) %s", o.Name(), l.function(m))
		}
	}
}

func (l *listing) fields(of *types.TypeName, fields *types.Struct) {
	for i := range fields.NumFields() {
		f, kind := fields.Field(i), "field"
		if f.Embedded() {
			kind = "embed"
			l.members(f.Type())
		}
		if f.Exported() {
			l.add(of, "%s", strings.TrimSpace(fmt.Sprintf("%s %s.%s %s %s", kind, of.Name(), f.Name(), l.spell(f.Type(), of), fields.Tag(i))))
		}
	}
}
