package seeds_test

import (
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/surety/surety/seeds"
)

// t is the test of which an example is the body.
var t *testing.T

func TestExamples(test *testing.T) {
	for name, example := range map[string]func(){"Check": ExampleCheck, "Oracle": ExampleOracle, "Stateful": ExampleStateful, "Seed": ExampleSeed} {
		test.Run(name, func(own *testing.T) { t = own; example() })
	}
}

func ExampleCheck() {
	seeds.Check(t, prop.ForAll(func(n int) bool {
		back, err := strconv.Atoi(strconv.Itoa(n))
		return err == nil && back == n
	}, gen.Int()), seeds.Cases(200))
}

func ExampleOracle() {
	seeds.Check(t, prop.ForAll(func(words []string) bool {
		want := slices.Clone(words)
		sort.Stable(sort.StringSlice(want))
		return slices.Equal(want, slices.Sorted(slices.Values(words)))
	}, gen.SliceOf(gen.AlphaString())), seeds.Oracle("sort.Stable"), seeds.MaxSize(10))
}

// A queue is held to a count of its items.
func ExampleStateful() {
	push := &commands.ProtoCommand{
		Name: "push",
		RunFunc: func(queue commands.SystemUnderTest) commands.Result {
			queue.(chan bool) <- true
			return len(queue.(chan bool))
		},
		NextStateFunc: func(count commands.State) commands.State { return count.(int) + 1 },
		PostConditionFunc: func(count commands.State, length commands.Result) *gopter.PropResult {
			return gopter.NewPropResult(length == count, "length")
		},
	}
	seeds.Stateful(t, &commands.ProtoCommands{
		NewSystemUnderTestFunc: func(commands.State) commands.SystemUnderTest { return make(chan bool, 1000) },
		InitialStateGen:        gen.Const(0),
		GenCommandFunc:         func(commands.State) gopter.Gen { return gen.Const(push) },
	}, seeds.MaxSize(20))
}

// A test without gopter follows the run's seed and multiplier too.
func ExampleSeed() {
	random := rand.New(rand.NewPCG(uint64(seeds.Seed(t)), 0))
	for range seeds.Count(t, 50) {
		numbers := random.Perm(10)
		if slices.Sort(numbers); !slices.IsSorted(numbers) {
			t.Errorf("not sorted: %v", numbers)
		}
	}
}
