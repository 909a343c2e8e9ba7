package store_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/quint/itf"
	"github.com/surety/surety/replay"
)

// This file puts the calls to one chain in the words of models/attempts.qnt. It decides nothing.

type modelState struct {
	Reply struct {
		Outcome  string
		Attempts []int
		States   []history.State
	}
	History struct {
		Attempts []struct {
			CancelRequested                                     bool
			ID, Subject, Declaration, Independent, Result, Harm itf.Value
		}
		Waivers, Damaged, Behind itf.Value
	}
}

type modelEvent = replay.Event[modelState]

func openModel(t *testing.T) *replay.Spec[modelState] {
	return replay.Open[modelState](t, "attempts", "attempts_unbounded")
}

func callsOf(ops []operation) (calls []replay.Call[modelState]) {
	for _, op := range ops {
		if events := eventsOf(op); len(events) > 0 {
			calls = append(calls, replay.Call[modelState]{Client: op.In.Process, Began: op.Call, Ended: op.Return, Events: events, Pending: op.Out.Never})
		}
	}
	return calls
}

func eventsOf(op operation) (events []modelEvent) {
	in, noFault := op.In, struct{ At, Kind string }{}
	if in.Verb == exit {
		for _, id := range in.Abandoned {
			events = append(events, modelEvent{Action: "kill", Picks: replay.Picks{"id": id}})
		}
		return events
	}
	e := modelEvent{Action: string(in.Verb), Picks: map[verb]replay.Picks{
		start:  {"independent": in.Independent, "fault": noFault},
		finish: {"id": in.Attempt, "ending": map[history.State]string{history.Passed: "pass", history.Failed: "fail"}[in.State], "fault": noFault},
		cancel: {"id": in.Attempt, "fault": noFault},
		poll:   {"id": in.Attempt},
	}[in.Verb]}
	if !op.Out.Never {
		e.Note = fmt.Sprintf("%+v", op.Out)
		e.Fits = func(_, after modelState) bool { return op.Out.Error == "" && answers(after, op) }
	}
	if in.Redeclared {
		// In the model, the declaration is part of the world and not of the call.
		return []modelEvent{{Action: "redeclare"}, e, {Action: "redeclare"}}
	}
	return []modelEvent{e}
}

// answers reports whether the model's reply is the one that the caller got.
func answers(model modelState, op operation) bool {
	outcome := map[verb]string{start: "started", finish: "finished", cancel: "found", poll: "found", list: "listed"}[op.In.Verb]
	if op.Out.Joined {
		outcome = "joined"
	}
	r := model.Reply
	if r.Outcome != outcome || op.In.Verb == start && r.Attempts[0] != op.Out.Attempt {
		return false
	}
	var seen []sight
	for i, state := range r.States {
		asked := model.History.Attempts[r.Attempts[i]-1].CancelRequested
		seen = append(seen, sight{State: state, Asked: asked && state == history.Running && op.In.Verb != cancel})
	}
	return slices.Equal(seen, op.Out.Seen)
}

func TestJudgeTellsGoodHistoriesFromBad(t *testing.T) {
	specification := openModel(t).Porcupine(t)
	legal := func(ops ...operation) bool {
		var inOrder []porcupine.Operation
		for i, call := range callsOf(ops) {
			inOrder = append(inOrder, porcupine.Operation{Input: call, Call: int64(2 * i), Return: int64(2*i + 1)})
		}
		return porcupine.CheckOperations(specification, inOrder)
	}
	saw := func(v verb, states ...history.State) operation {
		op := operation{In: request{Verb: v, Attempt: 1}}
		for _, state := range states {
			op.Out.Seen = append(op.Out.Seen, sight{State: state})
		}
		return op
	}
	starts := func(out reply) operation { return operation{In: request{Verb: start}, Out: out} }
	redeclared := func(out reply) operation { return operation{In: request{Verb: start, Redeclared: true}, Out: out} }
	first, second, joined := reply{Attempt: 1}, reply{Attempt: 2}, reply{Attempt: 1, Joined: true}
	began, died := starts(first), operation{In: request{Verb: exit, Abandoned: []int{1}}}
	passed := operation{In: request{Verb: finish, Attempt: 1, State: history.Passed}}
	cutShort := operation{In: passed.In, Out: reply{Never: true}}
	asked := saw(poll, history.Running)
	asked.Out.Seen[0].Asked = true

	for name, c := range map[string]struct {
		before    []operation
		good, bad operation
	}{
		"a second start joins":      {[]operation{began}, starts(joined), starts(second)},
		"only its like is joined":   {[]operation{began}, redeclared(second), redeclared(joined)},
		"a start does not fail":     {nil, began, starts(reply{Attempt: 1, Error: "file exists"})},
		"the dead are not joined":   {[]operation{began, died}, starts(second), starts(joined)},
		"a start is listed":         {[]operation{began}, saw(list, history.Running), saw(list)},
		"the living are not lost":   {[]operation{began}, saw(poll, history.Running), saw(poll, history.Lost)},
		"a finish is not abandoned": {[]operation{began, passed}, saw(poll, history.Passed), died},
		"a cancel is seen":          {[]operation{began, saw(cancel, history.Running)}, asked, saw(poll, history.Running)},
		"a cancel forbids a pass":   {[]operation{began, saw(cancel, history.Running), passed}, saw(poll, history.Cancelled), saw(poll, history.Passed)},
		"lost stays lost":           {[]operation{began, cutShort, died, saw(poll, history.Lost)}, saw(poll, history.Lost), saw(poll, history.Passed)},
		"passed stays passed":       {[]operation{began, cutShort, saw(poll, history.Passed)}, saw(poll, history.Passed), saw(poll, history.Lost)},
	} {
		assert.True(t, legal(append(c.before, c.good)...), name)
		assert.False(t, legal(append(c.before, c.bad)...), name)
	}
}
