package outline

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func def(id int, qualifier, name, typ string) Declaration {
	return Declaration{ID: id, Kind: "def", Qualifier: qualifier, Name: name, Type: typ}
}

var lib = Module{"lib", []Declaration{
	{ID: 1, Kind: "const", Name: "N"},
	def(2, "invariant", "safe", "bool"),
	def(3, "run", "plain", "bool"),
	def(4, "run", "helper", "oper"),
	def(5, "val", "valTest", "bool"),
	def(6, "val", "size", "int"),
}}

func TestScopeFollowsImportsAndExports(t *testing.T) {
	instance := Declaration{Kind: "instance", ProtoName: "lib"}
	o := Outline{[]Module{
		lib,
		{"open", []Declaration{instance}},
		{"named", []Declaration{{Kind: "instance", ProtoName: "lib", QualifiedName: "A"}, {Kind: "export", ProtoName: "A", DefName: "*"}}},
		{"hides", []Declaration{{Kind: "import", ProtoName: "open", DefName: "*"}}},
		{"one", []Declaration{{Kind: "import", ProtoName: "named", DefName: "safe"}}},
		{"prefixed", []Declaration{{Kind: "import", ProtoName: "named"}}},
	}}
	for module, want := range map[string][]string{
		"open": {"safe", "valTest"}, "named": {"safe", "valTest", "A::safe"}, "hides": nil, "one": {"safe"}, "prefixed": {"named::safe"},
	} {
		scope, err := o.Scope(module)
		require.NoError(t, err)
		var got []string
		for _, name := range []string{"safe", "valTest", "A::safe", "named::safe", "size", "plain"} {
			if scope.Predicate(name) == nil {
				got = append(got, name)
			}
		}
		assert.Equal(t, want, got, module)
		assert.Equal(t, len(want) > 0 && want[0] == "safe", len(scope.Declared("invariant")) == 1, module)
	}
}

func TestSuitesLeaveNoTestOut(t *testing.T) {
	o := Outline{[]Module{
		lib,
		{"unused", []Declaration{def(10, "run", "foreign", "bool")}},
		{"deep", []Declaration{def(11, "run", "buried", "bool")}},
		{"mid", []Declaration{{Kind: "import", ProtoName: "deep", DefName: "*"}}},
		{"main", []Declaration{
			{Kind: "instance", ProtoName: "lib"},
			{Kind: "instance", ProtoName: "lib", QualifiedName: "B"},
			{Kind: "import", ProtoName: "mid", DefName: "*"},
		}},
		{"sibling", []Declaration{{Kind: "instance", ProtoName: "lib"}, def(12, "run", "beside", "bool")}},
		{"generic", []Declaration{{ID: 13, Kind: "const", Name: "M"}, def(14, "run", "never", "bool")}},
	}}
	suites, stranded := o.Suites("main", []string{"main", "sibling", "generic"})
	assert.Equal(t, []Suite{{"main", []string{"plain", "plain"}}, {"sibling", []string{"beside"}}, {"mid", []string{"buried"}}}, suites)
	assert.Equal(t, []string{"generic::never"}, stranded)
}
