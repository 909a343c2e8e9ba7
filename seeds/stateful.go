package seeds

import (
	"reflect"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
)

// counted is the machine's property, which counts the postconditions that each case checks.
func counted(machine commands.Commands) property {
	checked := new(int)
	// Building the property already runs the machine's generators, so it waits for a case, where a panic is caught.
	var sequences gopter.Prop
	return func(p *gopter.GenParameters) (*gopter.PropResult, int) {
		if sequences == nil {
			sequences = commands.Prop(countingMachine{machine, checked})
		}
		*checked = 0
		r := sequences(p)
		return r, *checked
	}
}

type countingMachine struct {
	commands.Commands
	checked *int
}

// GenCommand wraps each command by hand, since Map would lose its shrinker.
func (m countingMachine) GenCommand(state commands.State) gopter.Gen {
	generate := m.Commands.GenCommand(state)
	wrap := func(c commands.Command) commands.Command { return countingCommand{c, m.checked} }
	return func(p *gopter.GenParameters) *gopter.GenResult {
		drawn := generate(p)
		wrapped := gopter.NewEmptyResult(reflect.TypeFor[commands.Command]())
		value, ok := drawn.Retrieve()
		if !ok {
			return wrapped
		}
		wrapped.Result = wrap(value.(commands.Command))
		wrapped.Shrinker = func(v any) gopter.Shrink {
			return drawn.Shrinker(v.(countingCommand).Command).Filter(drawn.Sieve).Map(wrap)
		}
		return wrapped
	}
}

type countingCommand struct {
	commands.Command
	checked *int
}

func (c countingCommand) PostCondition(state commands.State, got commands.Result) *gopter.PropResult {
	if proto, ok := c.Command.(*commands.ProtoCommand); !ok || proto.PostConditionFunc != nil {
		*c.checked++
	}
	return decided(c.Command.PostCondition(state, got))
}
