package store_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"
	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/seeds"
)

func TestCommandsAgreeWithTheReference(t *testing.T) {
	seeds.Stateful(t, &commands.ProtoCommands{
		InitialStateGen:        gen.Const(ledger{}),
		NewSystemUnderTestFunc: func(commands.State) commands.SystemUnderTest { return &machine{disk: memdisk.New()} },
		GenCommandFunc:         func(l commands.State) gopter.Gen { return l.(ledger).genCommand },
	}, seeds.Cases(150), seeds.MaxSize(30))
}

func TestAReuseIsNotReused(t *testing.T) {
	m := &machine{disk: memdisk.New()}
	for _, c := range []command{{verb: "start"}, {verb: "finish", state: history.Passed}, {verb: "reuse"}} {
		assert.Equal(t, "done", m.do(c), c)
	}
	assert.Equal(t, "refused", m.do(command{verb: "reuse"}))
	assert.Len(t, m.read("").attempts, 2)
}

// genCommand favours recent attempts and passes, which most can follow from.
func (l ledger) genCommand(p *gopter.GenParameters) *gopter.GenResult {
	verbs := []string{"start", "start", "finish", "finish", "finish", "cancel", "kill", "reuse", "reuse", "waive"}
	states := []history.State{history.Failed, history.Error, history.TimedOut, history.Cancelled, history.Refused}
	c := command{verb: verbs[p.Rng.Intn(len(verbs))]}
	switch c.verb {
	case "start", "waive":
		c.chain, c.declaration = p.Rng.Intn(len(chainSubjects)), []string{"old", "new"}[p.Rng.Intn(2)]
		c.independent = c.verb == "start" && p.Rng.Intn(4) == 0
	default:
		n := max(len(l.attempts), 1)
		c.back, c.state = min(p.Rng.Intn(n), p.Rng.Intn(n)), history.Passed
		if p.NextBool() {
			c.state = states[p.Rng.Intn(len(states))]
		}
	}
	return gopter.NewGenResult(c, gopter.NoShrinker)
}

func (c command) PreCondition(l commands.State) bool        { return l.(ledger).allows(c) }
func (c command) NextState(l commands.State) commands.State { return l.(ledger).after(c) }

func (c command) Run(system commands.SystemUnderTest) commands.Result {
	m := system.(*machine)
	return m.read(m.do(c))
}

func (c command) PostCondition(state commands.State, result commands.Result) *gopter.PropResult {
	want, got := state.(ledger), result.(ledger)
	if want.answer == got.answer && slices.Equal(want.attempts, got.attempts) && slices.Equal(want.waivers, got.waivers) {
		return &gopter.PropResult{Status: gopter.PropTrue}
	}
	return gopter.NewPropResult(false, fmt.Sprintf("after %s\nreference: %+v\nstore:     %+v", c, want, got))
}

// The first differs from the second by its input alone, and from the third by its label.
var chainSubjects = []history.Subject{
	{Label: "unit", Input: history.Input{ID: "a"}}, {Label: "unit", Input: history.Input{ID: "b"}}, {Label: "lint", Input: history.Input{ID: "a"}},
}

// machine is the production store over a disk in memory. Its slices are by attempt.
type machine struct {
	disk      *memdisk.Disk
	handles   []string
	processes []*memdisk.Process
	duties    []*store.Supervision
}

// do runs a command in a new process, or in the supervisor of its attempt, and returns the answer.
func (m *machine) do(c command) string {
	ctx, process := context.Background(), m.disk.Process()
	s, named := process.Store(), len(m.handles)-1-c.back
	began := func(handle string, duty *store.Supervision) {
		m.handles, m.processes, m.duties = append(m.handles, handle), append(m.processes, process), append(m.duties, duty)
	}
	var err error
	switch c.verb {
	case "start":
		handle, duty, err := s.Start(ctx, chainSubjects[c.chain], history.Start{Declaration: c.declaration, Independent: c.independent})
		if err != nil {
			return err.Error()
		} else if duty == nil {
			return fmt.Sprint("joined ", slices.Index(m.handles, handle))
		}
		began(handle, duty)
	case "waive":
		if _, err = s.Waive(ctx, chainSubjects[c.chain], history.Waive{Declaration: c.declaration}); errors.Is(err, store.ErrRunning) {
			return "refused"
		}
	case "finish":
		err = m.duties[named].Finish(ctx, history.Finish{State: c.state})
	case "kill":
		m.processes[named].Kill()
	case "cancel":
		var a *history.Attempt
		if a, err = s.Cancel(ctx, m.handles[named]); err == nil {
			return "was " + string(a.State)
		}
	case "reuse":
		source, err := s.Find(m.handles[named])
		if err != nil {
			return err.Error()
		}
		handle, err := s.Reuse(ctx, source, func(*history.Chain) bool { return true })
		if err != nil {
			return strings.Replace(err.Error(), "it reuses what is not a run that passed", "refused", 1)
		}
		began(handle, nil)
	}
	if err != nil {
		return err.Error()
	}
	return "done"
}

// read is all that a new process finds on the disk, in the store's own order.
func (m *machine) read(answer string) ledger {
	chains, faults := m.disk.Process().Store().All()
	if len(faults) > 0 {
		return ledger{answer: errors.Join(faults...).Error()}
	}
	type ordered struct {
		order int
		row
	}
	var rows []ordered
	for _, chain := range chains {
		index := slices.Index(chainSubjects, chain.Subject)
		for _, a := range chain.Attempts {
			source := -1
			if a.Source != nil {
				source = slices.Index(m.handles, a.Source.Attempt)
			}
			rows = append(rows, ordered{a.Order, row{index, a.Declaration, a.Independent, a.State, a.CancelRequested, source}})
		}
		for _, w := range chain.Waivers {
			rows = append(rows, ordered{w.Order, row{chain: index, declaration: w.Declaration}})
		}
	}
	slices.SortFunc(rows, func(a, b ordered) int { return cmp.Compare(a.order, b.order) })
	l := ledger{answer: answer}
	for _, r := range rows {
		if r.state == "" {
			l.waivers = append(l.waivers, r.row)
		} else {
			l.attempts = append(l.attempts, r.row)
		}
	}
	return l
}
