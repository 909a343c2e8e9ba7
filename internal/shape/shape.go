// Package shape describes a model as a replay driver meets it: its variables, its actions and their
// picks, each with its type.
package shape

// Model is the shape of one main module.
type Model struct {
	// Vars are in the order of the model's text.
	Vars []Field
	// Actions is sorted by name. It holds "init" only if that has picks, and "" for an unnamed branch.
	Actions []Action
	// Predicates names the boolean definitions that could be listed as invariants.
	Predicates []string
}

// Action is a name that a step can record.
type Action struct {
	Name string
	// Picks are recorded with every step of this name, and Sometimes with only some.
	Picks     []Field
	Sometimes []string
}

// Field is a variable, a pick, a field of a record or a tuple, or a case of a sum.
type Field struct {
	Name string
	Type Type
}

// Kind is the outermost constructor of a type.
type Kind uint8

// The kinds. Unknown is that of a type which the model leaves open.
const (
	Unknown Kind = iota
	Bool
	Int
	Str
	List
	Set
	Map
	Tuple
	Record
	Sum
)

// Type is a Quint type.
type Type struct {
	Kind Kind
	// Name is what the model calls the type, if anything.
	Name string
	// Key is set for a Map, and Elem for a Map, a List and a Set.
	Key, Elem *Type
	Fields    []Field
}

// IsUnit reports whether t is the empty tuple, which a case without a payload carries.
func (t Type) IsUnit() bool { return t.Kind == Tuple && len(t.Fields) == 0 }
