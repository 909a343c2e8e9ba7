package seeds

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"
	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/result"
)

// counter wrongly adds nothing above its limit.
type counter struct{ sum, limit int }

type add int

func (a add) String() string                            { return fmt.Sprintf("add(%d)", int(a)) }
func (a add) PreCondition(commands.State) bool          { return true }
func (a add) NextState(s commands.State) commands.State { return s.(int) + int(a) }

func (a add) Run(system commands.SystemUnderTest) commands.Result {
	c := system.(*counter)
	if int(a) <= c.limit {
		c.sum += int(a)
	}
	return c.sum
}

func (a add) PostCondition(s commands.State, got commands.Result) *gopter.PropResult {
	return gopter.NewPropResult(s.(int) == got.(int), "the sums differ")
}

func genAdd(p *gopter.GenParameters) *gopter.GenResult {
	return gopter.NewGenResult(add(p.Rng.Intn(100)), func(v any) gopter.Shrink {
		return gen.IntShrinker(int(v.(add))).Map(func(n int) add { return add(n) })
	})
}

func counting(limit int, command gopter.Gen) func(testing.TB) {
	return func(t testing.TB) {
		Stateful(t, &commands.ProtoCommands{
			InitialStateGen:        gen.Const(0),
			NewSystemUnderTestFunc: func(commands.State) commands.SystemUnderTest { return &counter{limit: limit} },
			GenCommandFunc:         func(commands.State) gopter.Gen { return command },
		}, Cases(10), MaxSize(10))
	}
}

func TestStatefulCountsItsCommands(t *testing.T) {
	plainRun(t)
	assert.Equal(t, result.Property{
		Test: "TestIt", Sort: result.SortStateful, Seed: "1", Multiplier: 1, MaxSize: 10, Cases: 10, Distinct: 10, Commands: 55,
	}, probed(t, counting(100, genAdd)).report())
}

func TestStatefulShrinksTheSequenceAndItsCommands(t *testing.T) {
	plainRun(t)
	probed(t, counting(80, genAdd)).requireFailure("the sums differ", "sequential=[add(81)]")
}

func TestAMachineThatChecksNothingIsRefused(t *testing.T) {
	plainRun(t)
	post := func(commands.State, commands.Result) *gopter.PropResult { return &gopter.PropResult{} }
	for _, test := range []struct {
		command gopter.Gen
		says    string
	}{
		{gen.Fail(reflect.TypeFor[add]()), "only 0 of 10 ran"},
		{gen.Const(&commands.ProtoCommand{PreConditionFunc: func(commands.State) bool { return false }}), "only 0 of 10 ran"},
		{gen.Const(&commands.ProtoCommand{Name: "unchecked"}), "none has a postcondition"},
		{gen.Const(&commands.ProtoCommand{PostConditionFunc: post}), "nil, empty or PropProof"},
	} {
		probed(t, counting(100, test.command)).requireFailure(test.says)
	}
}
