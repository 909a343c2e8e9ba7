package store_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/internal/replayreport"
)

// operation is a call to one chain, between two readings of the shared clock.
type operation struct {
	In           request
	Out          reply
	Call, Return int64
}

// never is when a call returns whose process died in it.
const never = math.MaxInt64

var (
	errIllegal      = errors.New("the history is not linearizable")
	errInconclusive = errors.New("inconclusive")
)

var chainModel = porcupine.Model{
	Init:              func() any { return specState{} },
	Step:              func(state, in, out any) (bool, any) { return state.(specState).step(in.(request), out.(reply)) },
	Equal:             func(a, b any) bool { return a.(specState).equal(b.(specState)) },
	DescribeOperation: func(in, out any) string { return fmt.Sprintf("%v -> %v", in, out) },
	DescribeState:     func(state any) string { return fmt.Sprintf("%+v", state) },
}

// linearizable judges the history of one chain. Only porcupine's Ok, on a history that could have
// shown a fault, is nil.
func linearizable(ops []operation, patience time.Duration) error {
	if !slices.ContainsFunc(ops, func(op operation) bool { return op.In.Verb != exit && !op.Out.Never }) {
		return fmt.Errorf("%w: no call returned", errInconclusive)
	}
	// Porcupine may reorder calls whose times tie, which would hide a fault.
	var calls []porcupine.Operation
	returned := map[int]int64{}
	for _, op := range slices.SortedFunc(slices.Values(ops), func(a, b operation) int { return cmp.Compare(a.Call, b.Call) }) {
		if op.Call <= returned[op.In.Process] || op.Return <= op.Call {
			return fmt.Errorf("%w: the clock of process %d did not advance", errInconclusive, op.In.Process)
		}
		if !op.Out.Never {
			returned[op.In.Process] = op.Return
		}
		calls = append(calls, porcupine.Operation{ClientId: op.In.Process, Input: op.In, Output: op.Out, Call: op.Call, Return: op.Return})
	}
	result, info := porcupine.CheckOperationsVerbose(chainModel, calls, patience)
	switch result {
	case porcupine.Ok:
		return nil
	case porcupine.Illegal:
		page, err := savePage(info)
		return errors.Join(fmt.Errorf("%w; open %s", errIllegal, page), err)
	default:
		return fmt.Errorf("%w: porcupine gave no answer in %v", errInconclusive, patience)
	}
}

// savePage writes outside the checkout: a failing test must not change its own input.
func savePage(info porcupine.LinearizationInfo) (string, error) {
	dir := cmp.Or(os.Getenv(replayreport.EnvOut), os.TempDir())
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	page, err := os.CreateTemp(dir, "linearizability-*.html")
	if err != nil {
		return "", err
	}
	return page.Name(), errors.Join(porcupine.Visualize(chainModel, info, page), page.Close())
}

// inOrder gives times to calls that ran one after another.
func inOrder(ops ...operation) []operation {
	for i := range ops {
		ops[i].Call, ops[i].Return = int64(2*i+1), int64(2*i+2)
		if ops[i].Out.Never {
			ops[i].Return = never
		}
	}
	return ops
}

func TestJudgeTellsGoodHistoriesFromBad(t *testing.T) {
	saw := func(v verb, states ...history.State) operation {
		op := operation{In: request{Verb: v, Process: 1}}
		for _, state := range states {
			op.Out.Seen = append(op.Out.Seen, sight{State: state})
		}
		return op
	}
	second := func(out reply) operation { return operation{In: request{Verb: start, Process: 1}, Out: out} }
	began, died := operation{In: request{Verb: start}}, operation{In: request{Verb: exit}}
	passed := operation{In: request{Verb: finish, State: history.Passed}}
	cutShort := operation{In: passed.In, Out: reply{Never: true}}

	for name, c := range map[string]struct {
		before    []operation
		good, bad operation
	}{
		"a second start joins":       {[]operation{began}, second(reply{Joined: true}), second(reply{Attempt: 1})},
		"a start does not fail":      {nil, second(reply{}), second(reply{Error: "file exists"})},
		"the dead are not joined":    {[]operation{began, died}, second(reply{Attempt: 1}), second(reply{Joined: true})},
		"a start is listed":          {[]operation{began}, saw(list, history.Running), saw(list)},
		"the living are not lost":    {[]operation{began}, saw(poll, history.Running), saw(poll, history.Lost)},
		"a finish outlasts its exit": {[]operation{began, passed, died}, saw(poll, history.Passed), saw(poll, history.Lost)},
		"a cancel forbids a pass":    {[]operation{began, saw(cancel, history.Running), passed}, saw(poll, history.Cancelled), saw(poll, history.Passed)},
		"lost stays lost":            {[]operation{began, cutShort, died, saw(poll, history.Lost)}, saw(poll, history.Lost), saw(poll, history.Passed)},
		"passed stays passed":        {[]operation{began, cutShort, died, saw(poll, history.Passed)}, saw(poll, history.Passed), saw(poll, history.Lost)},
	} {
		t.Run(name, func(t *testing.T) {
			out := filepath.Join(t.TempDir(), "out")
			t.Setenv(replayreport.EnvOut, out)
			require.NoError(t, linearizable(inOrder(append(c.before, c.good)...), time.Minute))

			verdict := linearizable(inOrder(append(c.before, c.bad)...), time.Minute)
			require.ErrorIs(t, verdict, errIllegal)
			pages, err := filepath.Glob(filepath.Join(out, "*.html"))
			require.NoError(t, err)
			require.Len(t, pages, 1)
			assert.ErrorContains(t, verdict, pages[0])
			assert.Contains(t, string(read(t, pages[0])), "<html")
		})
	}
}

func TestJudgeDoesNotPassWhatItCannotTell(t *testing.T) {
	// No order of these starts explains the error, and there are too many orders to try.
	endless := []operation{{In: request{Verb: list, Process: 63}, Out: reply{Error: "damaged"}, Call: 2, Return: 3}}
	for process := range 40 {
		endless = append(endless, operation{In: request{Verb: start, Process: process, Independent: true}, Out: reply{Never: true}, Call: 1, Return: never})
	}
	for name, ops := range map[string][]operation{
		"empty":            nil,
		"nothing returned": inOrder(operation{In: request{Verb: start}, Out: reply{Never: true}}, operation{In: request{Verb: exit}}),
		"tied":             {{In: request{Verb: start}, Call: 1, Return: 2}, {In: request{Verb: list}, Call: 2, Return: 3}},
		"out of time":      endless,
	} {
		assert.ErrorIs(t, linearizable(ops, 20*time.Millisecond), errInconclusive, name)
	}
}
