// Package outline knows the top-level names of a typechecked model: which a module can see, what
// each may be used for, and which are tests.
package outline

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json"
)

// Outline lists a model's modules, each after those that it imports. It is stored as JSON.
type Outline struct {
	Modules []Module `json:"modules"`
}

// Module is a module's declarations without their bodies.
type Module struct {
	Name         string        `json:"name"`
	Declarations []Declaration `json:"declarations"`
}

// Declaration is a definition, variable, constant, type, import, instance or export.
type Declaration struct {
	ID        int    `json:"id"`
	Kind      string `json:"kind"`
	Name      string `json:"name,omitzero"`
	Qualifier string `json:"qualifier,omitzero"`
	// Type is the kind of the definition's type: "bool", or "oper" if it takes arguments, and so on.
	Type string `json:"typeKind,omitzero"`

	ProtoName     string `json:"protoName,omitzero"`
	DefName       string `json:"defName,omitzero"`
	QualifiedName string `json:"qualifiedName,omitzero"`
}

type typeNode struct {
	Kind string     `json:"kind"`
	Args []struct{} `json:"args"`
	Res  *typeNode  `json:"res"`
}

// Parse reads the report of a `quint typecheck` that succeeded.
func Parse(report []byte) (Outline, error) {
	var typechecked struct {
		Modules []Module `json:"modules"`
		Types   map[string]struct {
			Type typeNode `json:"type"`
		} `json:"types"`
	}
	if err := json.Unmarshal(report, &typechecked); err != nil {
		return Outline{}, fmt.Errorf("reading Quint's typecheck: %w", err)
	}
	if len(typechecked.Modules) == 0 {
		return Outline{}, errors.New("the file has no module")
	}
	for _, module := range typechecked.Modules {
		for i, d := range module.Declarations {
			t := typechecked.Types[strconv.Itoa(d.ID)].Type
			if t.Res != nil && len(t.Args) == 0 { // written with empty parentheses
				t = *t.Res
			}
			module.Declarations[i].Type = t.Kind
		}
	}
	return Outline{Modules: typechecked.Modules}, nil
}
