package store_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/seeds"
)

// A round is one new store, seeded by its number, so a longer run only needs more rounds. In each
// lane, one process follows another.
const (
	linearRounds     = 6
	lanes            = 4
	processesPerLane = 3
	callsPerProcess  = 20
)

func TestConcurrentCallsAreLinearizable(t *testing.T) {
	model, met := openModel(t), map[string]int{}
	for round := range seeds.Count(t, linearRounds) {
		// A list reads chain by chain, and the model's is one step, so each chain is judged alone.
		for _, ops := range runRound(t, round) {
			model.Linearizable(t, callsOf(ops), 2*time.Minute)
			tally(met, ops)
		}
	}
	t.Log(met)
	for _, wanted := range []string{
		"start", "poll", "cancel", "list", "finish", "joined", "never returned", "writers overlapped",
		"running", "passed", "failed", "cancelled", "lost",
	} {
		assert.Positive(t, met[wanted], "the histories show too little: no %q", wanted)
	}
}

func tally(met map[string]int, ops []operation) {
	writes := func(op operation) bool { return (op.In.Verb == start || op.In.Verb == finish) && !op.Out.Never }
	for _, op := range ops {
		met[string(op.In.Verb)]++
		for _, seen := range op.Out.Seen {
			met[string(seen.State)]++
		}
		overlaps := slices.ContainsFunc(ops, func(other operation) bool { return writes(other) && other.Call < op.Call && op.Call < other.Return })
		for name, holds := range map[string]bool{"joined": op.Out.Joined, "never returned": op.Out.Never, "writers overlapped": writes(op) && overlaps} {
			if holds {
				met[name]++
			}
		}
	}
}

// runRound returns the history of each chain.
func runRound(t *testing.T, round int) [][]operation {
	evidence, command := t.TempDir(), self(t, "caller")
	notes, faults := make([][]note, lanes*processesPerLane), make([]error, lanes*processesPerLane)
	var running sync.WaitGroup
	for lane := range lanes {
		running.Go(func() {
			for process := lane; process < len(notes); process += lanes {
				notes[process], faults[process] = runCaller(t.Context(), command, plan{evidence, round, process})
			}
		})
	}
	running.Wait()
	require.NoError(t, errors.Join(faults...))

	histories := make([][]operation, len(subjects))
	for i, subject := range subjects {
		last := operation{In: request{Verb: list, Process: len(notes), Chain: i}, Call: now()}
		chain, err := store.Open(evidence).Read(subject)
		require.NoError(t, err)
		for _, a := range chain.Attempts {
			last.Out.Seen = append(last.Out.Seen, sightOf(a))
		}
		last.Return = now()
		histories[i] = append(operationsOn(i, chain, slices.Concat(notes...)), last)
	}
	return histories
}

// runCaller returns a note for each call that a process made, and one for its exit.
func runCaller(ctx context.Context, command []string, p plan) (notes []note, err error) {
	var stdin, stdout bytes.Buffer
	if err := gob.NewEncoder(&stdin).Encode(p); err != nil {
		return nil, err
	}
	ended, err := proc.Run(ctx, proc.Spec{Args: command, Stdin: &stdin, Stdout: &stdout, Stderr: os.Stderr, Timeout: 5 * time.Minute})
	reaped := now()
	for sent := gob.NewDecoder(&stdout); err == nil; {
		var n note
		if err = sent.Decode(&n); err != nil {
			break
		}
		if last := len(notes) - 1; last >= 0 && notes[last].Op.Call == n.Op.Call {
			notes = notes[:last]
		}
		notes = append(notes, n)
	}
	if !errors.Is(err, io.EOF) || len(notes) == 0 || notes[len(notes)-1].Op.In.Verb != exit {
		return nil, fmt.Errorf("process %d did not end as planned (%v): %w", p.Process, ended, err)
	}
	for i, n := range notes {
		if n.Op.Out.Never || n.Op.In.Verb == exit {
			notes[i].Op.Return = reaped
		}
	}
	return notes, nil
}

// operationsOn picks the calls that concern one chain. A handle's number is its place in the chain
// at the end, so one that was given out and then lost has the number 0, which is never right.
func operationsOn(index int, chain *history.Chain, notes []note) (ops []operation) {
	for _, n := range notes {
		op := n.Op
		number := 1 + slices.IndexFunc(chain.Attempts, func(a *history.Attempt) bool { return a.Attempt == n.Handle })
		switch op.In.Verb {
		case exit:
			op.In.Chain = index
			for i, a := range chain.Attempts {
				if a.Cwd == fmt.Sprint(op.In.Process) && a.Ended == 0 {
					op.In.Abandoned = append(op.In.Abandoned, i+1)
				}
			}
		case list:
			if op.In.Chain = index; !op.Out.Never {
				op.Out.Seen = n.Listed[index]
			}
		case start:
			op.Out.Attempt = number
		default:
			op.In.Attempt = number
		}
		if op.In.Chain == index {
			ops = append(ops, op)
		}
	}
	return ops
}
