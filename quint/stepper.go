package quint

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/eval"
)

// Stepper evaluates a model's steps on demand, so the model may be too large to explore.
// It is safe for concurrent use.
type Stepper struct {
	program  *eval.Program
	step     *eval.Action
	vars     []string
	machines sync.Pool
}

// State is a state of one Stepper's model. Equal states are ==. Their order differs from run to run.
type State string

// Move is one way for init or step to go.
type Move struct {
	Picks map[string]value.Value
	To    State
}

// Stepper returns a stepper for the model's init and step.
func (m *Model) Stepper() (*Stepper, error) {
	step, err := m.program.Action(m.config.Step)
	if err != nil {
		return nil, err
	}
	s := &Stepper{program: m.program, step: step, vars: m.program.Vars()}
	s.machines.New = func() any { return m.program.NewMachine() }
	return s, nil
}

// Vars lists the variables, as Quint's traces name them.
func (s *Stepper) Vars() []string { return slices.Clone(s.vars) }

// Value returns the value in a state of one of Vars.
func (s *Stepper) Value(in State, variable string) value.Value {
	return s.program.Value(in.words()[slices.Index(s.vars, variable)])
}

// Initial lists the ways in which init can go, in the same order on every run.
func (s *Stepper) Initial() ([]Move, error) {
	m := s.machines.Get().(*eval.Machine)
	defer s.machines.Put(m)
	return s.moves(m.Successors(s.program.Init(), nil))
}

// Moves lists the ways in which step can go by the named action, in the same order on every run.
func (s *Stepper) Moves(from State, action string) ([]Move, error) {
	m := s.machines.Get().(*eval.Machine)
	defer s.machines.Put(m)
	return s.moves(m.Named(s.step, from.words(), action))
}

func (s *Stepper) moves(transitions []eval.Transition, err error) ([]Move, error) {
	moves := make([]Move, len(transitions))
	for i, t := range transitions {
		var packed []byte
		for _, w := range t.Next {
			packed = binary.LittleEndian.AppendUint32(packed, uint32(w))
		}
		moves[i] = Move{Picks: map[string]value.Value{}, To: State(packed)}
		for _, pick := range value.Fields(s.program.Value(t.Picks)) {
			moves[i].Picks[pick.Name] = pick.Value
		}
	}
	return moves, err
}

func (s State) words() (words []eval.Word) {
	for word := range slices.Chunk([]byte(s), 4) {
		words = append(words, eval.Word(binary.LittleEndian.Uint32(word)))
	}
	return words
}
