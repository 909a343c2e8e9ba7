package eval

import (
	"slices"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
)

// Word is a value of one [Program]. A state is a word for each of [Program.Vars], and two states are
// equal exactly if their words are. The numbers differ from run to run: hash them, never order them.
type Word = store.Word

// Hash mixes the words of a state.
func Hash(state []Word) uint64 { return store.Hash(state) }

// Transition is a [Step] in words.
type Transition struct {
	Action Word // a string
	Picks  Word // a record
	Next   []Word
}

// Machine is the scratch space in which one goroutine evaluates a program.
type Machine struct {
	worker  store.Worker
	program *Program

	slots []Word
	stack []Word // collections under construction
	at    ir.ID  // the node to blame for a fault

	state []Word
	memo  []Word // top-level values in this state, zero until needed
	blank []Word // the state before init
	folds map[foldKey]Word

	action *Action
	next   []Word // zero until assigned
	label  label
	picks  []store.Pair
	sorted []store.Pair
	tried  int
	// disabled is an action that was passed as an argument and is now supposed not to hold.
	disabled ir.ID
	stage    int    // how often then, reps and expect have moved the state on in this branch
	finished int    // counts the branches that held
	held     []bool // whether each unfinished part of a sequence was enabled

	found successors
	only  string // if set, a branch that cannot record this action is not taken

	search  search
	wanted  Transition // any action and picks will do if Action is zero
	matched bool
	skipped ir.ID // a nondet whose set was too large to try in full
}

// NewMachine returns a machine, which is not safe for concurrent use.
func (p *Program) NewMachine() *Machine {
	return &Machine{
		worker: store.Worker{Store: p.store}, program: p, folds: map[foldKey]Word{},
		next: make([]Word, len(p.vars)), blank: make([]Word, len(p.vars)),
	}
}

// Holds evaluates a predicate in a state.
func (m *Machine) Holds(p *Predicate, state []Word) (holds bool, err error) {
	defer m.catch(&err)
	m.begin(p.entry, state)
	w := p.code(m)
	m.at = p.id
	return store.Truth(w), nil
}

// Successors lists the distinct transitions of an action from state, which is nil for init. They come
// in the order of the source, and picks in ascending order. They last until the next call of Successors.
func (m *Machine) Successors(a *Action, state []Word) (list []Transition, err error) {
	defer m.catch(&err)
	m.found.reset(len(m.next))
	m.take(a, state, searchAll)
	return m.found.list(), nil
}

// Allows reports whether t is among the successors. It tries the recorded picks first, so it is
// quick, and can confirm a pick from a set that is too large to enumerate.
func (m *Machine) Allows(a *Action, state []Word, t Transition) (allowed bool, err error) {
	defer m.catch(&err)
	if !m.seek(a, state, t) && m.skipped != 0 {
		m.at = m.skipped
		panic(store.TooLarge)
	}
	return m.matched, nil
}

// Leads reports whether t.Next is among the successors, under any action name and picks. From a set
// that is too large to enumerate it tries only t's pick.
func (m *Machine) Leads(a *Action, state []Word, t Transition) (leads bool, err error) {
	defer m.catch(&err)
	t.Action = 0
	return m.seek(a, state, t), nil
}

func (m *Machine) seek(a *Action, state []Word, t Transition) bool {
	m.wanted, m.matched, m.skipped = t, false, 0
	m.take(a, state, searchRecorded)
	if !m.matched {
		// A pick may have been erased, or hidden by another of the same name.
		m.take(a, state, searchFeasible)
	}
	return m.matched
}

func (m *Machine) begin(e entry, state []Word) {
	if m.at = e.id; state == nil {
		state = m.blank
	}
	if len(state) != len(m.blank) {
		store.Fail("a state has %d values for %d variables", len(state), len(m.blank))
	}
	if len(m.slots) < e.slots {
		m.slots = make([]Word, e.slots)
	}
	if len(m.memo) < e.memos {
		m.memo = make([]Word, e.memos)
	}
	clear(m.memo)
	// The state may be one of the successors that are about to be overwritten.
	m.state = append(m.state[:0], state...)
	m.stack, m.held, m.label, m.stage = m.stack[:0], m.held[:0], label{}, 0
}

func (m *Machine) take(a *Action, state []Word, s search) {
	m.begin(a.entry, state)
	clear(m.next)
	m.action, m.search, m.tried, m.disabled = a, s, 0, 0
	a.flow.run(m)
}

// finish is the end of every branch that holds.
func (m *Machine) finish() {
	if m.disabled != 0 {
		m.at = m.disabled
		store.Fail(actionAsValue)
	}
	m.at = m.action.id
	m.finished++
	action := m.label.action
	if action == 0 {
		action = m.program.unnamed
	}
	if i := slices.Index(m.next, 0); i >= 0 {
		store.Fail("the variable %s is not assigned by the action %q", m.program.vars[i], m.worker.Text(action))
	}
	switch {
	case m.search == searchAll:
		m.found.add(action, m.pickRecord(), m.next)
	case !slices.Equal(m.next, m.wanted.Next):
	case m.wanted.Action == 0, action == m.wanted.Action && m.pickRecord() == m.wanted.Picks:
		m.matched = true
	}
}

func (m *Machine) pickRecord() Word {
	m.sorted = append(m.sorted[:0], m.picks[m.label.from:m.label.to]...)
	return m.worker.RecordOf(m.sorted)
}

// catch turns a fault into an error. Any other panic is a bug, and goes on.
func (m *Machine) catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case store.Fault:
		e := m.program.errorAt(m.at, string(r))
		e.TooLarge = r == store.TooLarge || r == tooManyPicks || r == tooManySuccessors
		*err = e
	default:
		panic(r)
	}
}

// gather evaluates args. Like all that is popped, the result lasts until more code runs.
func (m *Machine) gather(args []code) []Word {
	base := len(m.stack)
	for _, arg := range args {
		w := arg(m)
		m.stack = append(m.stack, w)
	}
	return m.pop(base)
}

func (m *Machine) pop(base int) []Word {
	items := m.stack[base:]
	m.stack = m.stack[:base]
	return items
}
