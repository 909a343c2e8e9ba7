// Package ir reads Quint's intermediate representation: the modules and the name table that
// `quint typecheck --out` writes, and the source map of `quint parse --source-map`.
package ir

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// ID numbers a node. Every Quint call on the same sources numbers them alike.
type ID uint32

// Expr is an expression. Kind is bool, int, str, name, app, lambda or let.
type Expr struct {
	ID     ID             `json:"id"`
	Kind   string         `json:"kind"`
	Value  jsontext.Value `json:"value"`
	Name   string         `json:"name"`
	Opcode string         `json:"opcode"`
	Args   []Expr         `json:"args"`
	Params []Param        `json:"params"`
	Def    *Decl          `json:"opdef"`
	Body   *Expr          `json:"expr"`
}

// Param is a parameter of a lambda.
type Param struct {
	ID ID `json:"id"`
}

// Decl is a declaration of a module, or the definition of a let.
type Decl struct {
	ID        ID     `json:"id"`
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Qualifier string `json:"qualifier"`
	Body      *Expr  `json:"expr"`

	// These describe an import, an export or an instance.
	Module    string    `json:"protoName"`
	Alias     string    `json:"qualifiedName"`
	Only      string    `json:"defName"`
	Overrides [][2]Expr `json:"overrides"` // the constant's name, and its value
}

// Ref says what a name refers to.
type Ref struct {
	ID ID `json:"id"`
	// Via is the declaration that last brought the name into the referring module.
	Via struct {
		ID   ID     `json:"id"`
		Kind string `json:"kind"`
	} `json:"importedFrom"`
	// Namespaces qualify the variables of an instance, innermost first.
	Namespaces []string `json:"namespaces"`
}

// Module is one module of a model.
type Module struct {
	Name  string `json:"name"`
	Decls []Decl `json:"declarations"`
}

// Model is a typechecked file with all that it imports.
type Model struct {
	// Modules lists each module after those that it imports.
	Modules []Module
	// Refs has an entry for each name and application, except those of built-in operators.
	Refs map[ID]Ref
	// Decls holds the declarations and the local definitions.
	Decls map[ID]*Decl
}

// Read decodes the output of a successful `quint typecheck --out`.
func Read(data []byte) (*Model, error) {
	var file struct {
		Stage   string           `json:"stage"`
		Errors  []jsontext.Value `json:"errors"`
		Modules []Module         `json:"modules"`
		Table   map[ID]Ref       `json:"table"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("reading the typechecked model: %w", err)
	}
	if len(file.Errors) > 0 {
		return nil, errors.New("the model does not typecheck")
	}
	if file.Stage != "typechecking" {
		return nil, fmt.Errorf("expected the output of `quint typecheck --out`, not of the stage %q", file.Stage)
	}
	m := &Model{Modules: file.Modules, Refs: file.Table, Decls: map[ID]*Decl{}}
	for _, module := range m.Modules {
		for i := range module.Decls {
			if d := &module.Decls[i]; !m.index(d) {
				return nil, fmt.Errorf("the typechecked model has a malformed declaration %q", d.Name)
			}
		}
	}
	return m, nil
}

// index records d and the definitions within it, and reports whether they have all their parts.
func (m *Model) index(d *Decl) bool {
	m.Decls[d.ID] = d
	for i := range d.Overrides {
		if !m.indexExpr(&d.Overrides[i][1]) {
			return false
		}
	}
	return d.Kind != "def" || m.indexExpr(d.Body)
}

func (m *Model) indexExpr(e *Expr) bool {
	if e == nil {
		return false
	}
	for i := range e.Args {
		if !m.indexExpr(&e.Args[i]) {
			return false
		}
	}
	switch e.Kind {
	case "let":
		return e.Def != nil && e.Def.Kind == "def" && m.index(e.Def) && m.indexExpr(e.Body)
	case "lambda":
		return m.indexExpr(e.Body)
	}
	return true
}
