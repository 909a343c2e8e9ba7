package replay

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/replayreport"
)

func TestFieldsArePairedWithVariables(t *testing.T) {
	vars := []string{"m::a::count", "m::b::count", "m::a::owner", "m::ghost"}
	c, err := newComparison(reflect.TypeFor[struct {
		OWNER   string
		A       int `itf:"a::count"`
		Scratch int `itf:"-"`
	}](), vars)
	require.NoError(t, err)
	assert.Equal(t, []pair{{0, "m::a::owner"}, {1, "m::a::count"}}, c.pairs)
	assert.Equal(t, []string{"ghost", "m::b::count"}, c.uncompared)

	for cause, state := range map[string]reflect.Type{
		"must be a struct":          reflect.TypeFor[map[string]int](),
		"compares nothing":          reflect.TypeFor[struct{}](),
		"has no variable Owners":    reflect.TypeFor[struct{ Owners string }](),
		"Count is ambiguous":        reflect.TypeFor[struct{ Count int }](),
		"two fields name":           reflect.TypeFor[struct{ Owner, OWNER string }](),
		"not be compared: export i": reflect.TypeOf(struct{ Owner, ghost string }{ghost: ""}),
	} {
		_, err := newComparison(state, vars)
		require.ErrorContains(t, err, cause)
	}
}

func TestAStateOfTheWrongShapeIsNoDivergence(t *testing.T) {
	type state struct{ Count string }
	_, f := newEngine(t, func(testing.TB) Driver[state] {
		return Driver[state]{State: func() (state, error) { return state{"0"}, nil }}
	}, nil).conform(specOf(adding(1, 0)))
	requireFailure(t, f, replayreport.Setup, 0, "comparing count: string cannot hold the integer 0")
}
