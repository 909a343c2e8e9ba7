package steps_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/claims/internal/steps"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
)

func TestAStateIsOpenedOnlyWhereItChanged(t *testing.T) {
	one, two := value.Int(1), value.Int(2)
	entry := func(key string, v value.Value) value.Entry { return value.Entry{Key: value.Str(key), Value: v} }
	record := func(v value.Value) value.Value { return value.Record(value.Field{Name: "n", Value: v}) }
	for _, c := range []struct {
		was, now value.Value
		want     []steps.Row
	}{
		{record(one), record(one), []steps.Row{{Path: "x", Value: "{ n: 1 }"}}},
		{value.Set(one), value.Set(one, two), []steps.Row{{Path: "x", Value: "Set(1, 2)", Was: "Set(1)"}}},
		{value.List(one), value.List(one, two), []steps.Row{{Path: "x[0]", Value: "1"}, {Path: "x[1]", Value: "2", Was: value.Absent}}},
		{value.Variant("Held", one), value.Variant("Free", one), []steps.Row{{Path: "x", Value: "Free(1)", Was: "Held(1)"}}},
		{value.Map(entry("a", one)), value.Map(), []steps.Row{{Path: "x", Value: "Map()", Was: `Map("a" -> 1)`}}},
		{
			value.Map(entry("a", record(one)), entry("b", record(one)), entry("c", record(one))),
			value.Map(entry("a", record(two)), entry("b", record(one)), entry("d", record(two))),
			[]steps.Row{
				{Path: `x["a"].n`, Value: "2", Was: "1"},
				{Path: `x["b"]`, Value: "{ n: 1 }"},
				{Path: `x["d"]`, Value: "{ n: 2 }", Was: value.Absent},
				{Path: `x["c"]`, Value: value.Absent, Was: "{ n: 1 }"},
			},
		},
	} {
		all := steps.Of(&itf.Trace{Vars: []string{"small::m::x"}, States: []itf.State{
			{Action: "init", Vars: map[string]itf.Value{"small::m::x": c.was}},
			{Action: "move", Picks: map[string]itf.Value{"by": one}, Vars: map[string]itf.Value{"small::m::x": c.now}},
		}}, 1)
		assert.Equal(t, []steps.Step{
			{Index: 0, Call: "init", Rows: []steps.Row{{Path: "x", Value: c.was.String()}}},
			{Index: 1, Call: "move(by = 1)", Rows: c.want},
		}, all)
	}
}

func TestVariablesOfTwoInstancesKeepTheirFullNames(t *testing.T) {
	state := itf.State{Vars: map[string]itf.Value{"a::x": value.Int(1), "b::x": value.Int(2)}}
	all := steps.Of(&itf.Trace{Vars: []string{"a::x", "b::x"}, States: []itf.State{state}}, 0)
	assert.Equal(t, []steps.Row{{Path: "a::x", Value: "1"}, {Path: "b::x", Value: "2"}}, all[0].Rows)
}
