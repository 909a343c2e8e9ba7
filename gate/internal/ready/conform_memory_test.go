package ready_test

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/replay"
)

// TestAttemptsConform holds the store, the history and the verdict to models/attempts.qnt.
func TestAttemptsConform(t *testing.T) {
	replay.Run(t, "attempts", func(testing.TB) replay.Driver[memoryState] {
		w := &memoryWorld{disk: memdisk.New(), supervisors: map[string]memorySupervisor{}}
		s := newSession(w)
		return replay.Driver[memoryState]{Actions: s.actions(), State: func() (memoryState, error) { return w.observe(s), nil }}
	})
}

type memoryState struct {
	Reply      reply
	States     []string
	Results    []result
	Verdict    verdict
	Judgements []judgement
}

// result has the exit code -1 if there is none.
type result struct {
	Outcome  outcome.Outcome
	ExitCode int
}

type judgement struct {
	Status  decide.Status
	Reasons []reason.Code
	Events  int
}

// memoryWorld gives each call a process of its own on a disk in memory.
type memoryWorld struct {
	disk        *memdisk.Disk
	spoiled     string
	now         setting
	supervisors map[string]memorySupervisor
}

type memorySupervisor struct {
	*memdisk.Process
	*store.Supervision
	check declared.Check
}

func (w *memoryWorld) read(name string) []byte        { return w.disk.Files[name] }
func (w *memoryWorld) write(name string, data []byte) { w.disk.Files[name] = data }
func (w *memoryWorld) spoil(name string)              { w.spoiled = name }
func (w *memoryWorld) set(now setting)                { w.now = now }
func (w *memoryWorld) kill(handle string)             { w.supervisors[handle].Kill() }

func (w *memoryWorld) remove(name string) {
	delete(w.disk.Files, name)
	if w.spoiled == name {
		w.spoiled = ""
	}
}

func (w *memoryWorld) check(label string) declared.Check {
	commit := strings.Repeat(strconv.Itoa(w.now.input), 40)
	return declared.Check{
		Check: decide.Check{Label: label, Cwd: "/work", Argv: []string{"check", strconv.Itoa(w.now.declaration)}, Mode: receipt.Committed, Identity: commit},
		Input: history.Input{Mode: receipt.Committed, ID: commit}, Informational: !slices.Contains(w.now.lineup, member{label, true}),
		Produce: produce.Spec{Producer: config.ProducerExitCode, FindingCodes: []int{1}, SkipCodes: []int{77}},
	}
}

func (w *memoryWorld) subject(check string) history.Subject { return w.check(check).Subject() }

// afflict arms a process with a fault. One that finds the disk full lives on, with the locks that it keeps.
func (w *memoryWorld) afflict(p *memdisk.Process, f fault) *memdisk.Process {
	wire := tripwire{at: f.At}
	p.Before = func(operation, name string) error {
		switch writes := operation == "lock" || operation == "create" || operation == "replace"; {
		case name == w.spoiled:
			return fs.ErrPermission
		case !writes || f.At == "" || !wire.trips(name):
		case f.Kind == "killed":
			p.Kill()
		default:
			return syscall.ENOSPC
		}
		return nil
	}
	return p
}

func (w *memoryWorld) store(f fault) store.Store { return w.afflict(w.disk.Process(), f).Store() }

func (w *memoryWorld) reader(before func(operation, name string)) store.Store {
	p := w.disk.Process()
	p.Before = func(operation, name string) error {
		before(operation, name)
		return nil
	}
	return p.Store()
}

func (w *memoryWorld) start(label string, independent bool, f fault) (string, bool, error) {
	p, check := w.afflict(w.disk.Process(), f), w.check(label)
	handle, duty, err := p.Store().Start(context.Background(), check.Subject(), attempt.Job{Check: check, Independent: independent}.Start())
	if duty != nil {
		w.supervisors[handle] = memorySupervisor{p, duty, check}
	}
	return handle, duty == nil, err
}

// exits has nothing for a refusal.
var exits = map[string]*proc.Exit{
	"pass": {}, "rewrite": {}, "logsCut": {}, "inputUnreadable": {}, "fail": {Code: 1}, "error": {Code: 2}, "skip": {Code: 77},
	"signal": {Code: -1, Signal: "SIGKILL"}, "timeout": {TimedOut: true}, "interrupt": {Interrupted: true},
}

var mishaps = map[string][]func(*decide.Run){
	"rewrite":         {func(run *decide.Run) { run.Touched = []string{"source.txt"} }},
	"logsCut":         {func(run *decide.Run) { run.Logs.Incomplete = true }},
	"inputUnreadable": {func(run *decide.Run) { run.After = nil }},
}

func (w *memoryWorld) finish(handle, ending string, f fault) error {
	s, ctx := w.supervisors[handle], context.Background()
	w.afflict(s.Process, f)
	recorded, sum, err := s.Record(handle, s.check.Check, exits[ending], mishaps[ending]...)
	if err != nil {
		return err
	}
	finish := history.Finish{Receipt: sum}
	finish.State, finish.Result = history.Conclude(recorded, func(exitCode int) outcome.Result {
		return produce.Before(ctx, s.check.Produce, produce.Setting{}).Read(exitCode, "")
	})
	return s.Finish(ctx, finish)
}

func stateOf(a *history.Attempt, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return string(a.State), nil
}

func (w *memoryWorld) poll(handle string) (string, error) {
	return stateOf(w.store(fault{}).Find(handle))
}

func (w *memoryWorld) cancel(handle string, f fault) (string, error) {
	return stateOf(w.store(f).Cancel(context.Background(), handle))
}

func (w *memoryWorld) waive(label string, f fault, why string) error {
	check := w.check(label)
	waiver, err := w.store(f).Waive(context.Background(), check.Subject(), history.Waive{Declaration: check.Declaration(), Reason: why})
	if err == nil && waiver.Reason != why {
		return errors.New("it answered with another waiver")
	}
	return err
}

func oldestFirst(chains []*history.Chain) (attempts []*history.Attempt) {
	for _, chain := range chains {
		attempts = append(attempts, chain.Attempts...)
	}
	// Newest first among equals, so that an order that is not counted shows.
	slices.Reverse(attempts)
	slices.SortStableFunc(attempts, func(a, b *history.Attempt) int { return cmp.Compare(a.Order, b.Order) })
	return attempts
}

func sightings(chains []*history.Chain) (seen []sighting) {
	for _, a := range oldestFirst(chains) {
		seen = append(seen, sighting{a.Attempt, string(a.State)})
	}
	return seen
}

func (w *memoryWorld) list() ([]sighting, error) {
	chains, faults := w.store(fault{}).All()
	return sightings(chains), errors.Join(faults...)
}

// observe reads each chain once: for the verdict, or else for its attempts' states.
func (w *memoryWorld) observe(s *session) memoryState {
	state, reader := memoryState{Reply: s.reply}, w.store(fault{})
	var known []ready.Check
	var chains []*history.Chain
	var gathered []history.Subject
	for _, e := range w.now.lineup {
		check := w.check(e.Check)
		k, err := attempt.Gather(reader, check)
		judged := ready.Verify(k)
		j := judgement{Status: judged.Status, Reasons: judged.Reasons}
		if err == nil {
			j.Events, chains = k.Chain.Length, append(chains, k.Chain)
			for _, waiver := range k.Chain.Waivers {
				s.waiver(waiver.Reason)
			}
		}
		known, gathered, state.Judgements = append(known, k), append(gathered, check.Subject()), append(state.Judgements, j)
	}
	for _, subject := range s.subjects {
		if slices.Contains(gathered, subject) {
			continue
		}
		if chain, err := reader.Read(subject); err == nil {
			chains = append(chains, chain)
		}
	}
	state.States = s.states(sightings(chains))
	for _, a := range oldestFirst(chains) {
		state.Results = append(state.Results, result{ready.Outcome(a), *cmp.Or(a.Finish.Result.ExitCode, new(-1))})
	}

	v := ready.Decide(known, ready.Policy{BlockWaivers: w.now.policy == "waivers", BlockPassAfterFailure: w.now.policy == "passAfterFailure"})
	state.Verdict = verdict{Ready: v.Ready, Finding: v.Finding, Reasons: texts(v.Reasons)}
	for i, c := range v.Checks {
		state.Verdict.Checks = append(state.Verdict.Checks, s.standing(c, known[i]))
	}
	return state
}

func (s *session) standing(c ready.Standing, known ready.Check) standing {
	shown := standing{Outcome: string(c.Outcome), Reasons: texts(c.Reasons), Blocks: !c.Satisfied && !known.Informational, AfterFailure: c.AfterFailure}
	if c.Waiver != nil {
		shown.Waiver = s.waiver(c.Waiver.Reason)
	}
	return shown
}

func texts(codes []reason.Code) (texts []string) {
	for _, code := range codes {
		texts = append(texts, string(code))
	}
	return texts
}
