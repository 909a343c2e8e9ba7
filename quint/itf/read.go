package itf

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/value"
)

// ErrMalformed is wrapped by the error for input that is not ITF as Quint and
// Apalache write it. Other errors say only that no trace could be had: reading
// failed, a limit was passed, there are no states, or init comes after state 0.
var ErrMalformed = errors.New("malformed trace")

// The variables that Quint adds with --mbt.
const (
	actionVar = "mbt::actionTaken"
	picksVar  = "mbt::nondetPicks"
)

// Read reads one trace, which must be all of r.
func Read(r io.Reader) (*Trace, error) { return read(r, defaultLimits) }

// ReadFile reads the trace in a file. Its errors name the file.
func ReadFile(path string) (*Trace, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > countFirst {
		if err := defaultLimits.admit(io.NewSectionReader(f, 0, info.Size())); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	trace, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return trace, nil
}

// decoders keeps buffers between files, as a replay reads thousands of small ones.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

func read(from io.Reader, l limits) (*Trace, error) {
	// The decoder itself rejects duplicate members and invalid UTF-8.
	r := reader{dec: decoders.Get().(*jsontext.Decoder), limits: l, strings: map[string]Value{}}
	defer decoders.Put(r.dec)
	r.dec.Reset(&boundedReader{from: from, limits: &r.limits})

	declared, states, err := r.document()
	if err != nil {
		return nil, r.locate(err)
	}
	trace, err := assemble(declared, states)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	if err := trace.checkIsRun(); err != nil {
		return nil, err
	}
	return trace, nil
}

// locate adds the place where reading stopped to an error.
func (r *reader) locate(err error) error {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.error
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("%w: at %.200q, byte %d: %w", ErrMalformed, syntax.JSONPointer, syntax.ByteOffset, syntax.Err)
	}
	return fmt.Errorf("%w: at %.200q, byte %d: %w", ErrMalformed, r.dec.StackPointer(), r.dec.InputOffset(), err)
}

func (r *reader) document() (declared []string, states []map[string]Value, err error) {
	var hasVars, hasStates bool
	err = r.object(func(name string) error {
		switch name {
		case "#meta":
			return r.object(func(string) error { return r.skip(1) })
		case "vars", "params": // Apalache lists constants as params, and assigns them like variables
			hasVars = hasVars || name == "vars"
			return r.array(func() error {
				if len(declared) == r.limits.variables {
					return overLimit("variable", r.limits.variables, "variables")
				}
				name, err := r.text()
				declared = append(declared, name)
				return err
			})
		case "states":
			hasStates = true
			return r.array(func() error {
				if len(states) == r.limits.states {
					return overLimit("state", r.limits.states, "states")
				}
				state, err := r.state(len(states), len(declared))
				if r.counting {
					state = nil
				}
				states = append(states, state)
				return err
			})
		default:
			return fmt.Errorf("unknown member %.100q", name)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	if !hasVars || !hasStates {
		return nil, nil, errors.New(`a trace needs "vars" and "states"`)
	}
	if _, err := r.dec.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, nil, cmp.Or(err, errors.New("more follows the trace"))
	}
	return declared, states, nil
}

func (r *reader) state(index, sizeHint int) (map[string]Value, error) {
	vars := make(map[string]Value, min(sizeHint, 32))
	indexed := false
	err := r.object(func(name string) (err error) {
		if name == "#meta" {
			indexed, err = r.stateMeta(index)
			return err
		}
		if len(vars) == r.limits.variables {
			return overLimit("variable", r.limits.variables, "variables")
		}
		vars[name], err = r.value(1)
		return err
	})
	if err == nil && !indexed {
		err = fmt.Errorf("state %d has no index in #meta", index)
	}
	return vars, err
}

func (r *reader) stateMeta(index int) (indexed bool, err error) {
	err = r.object(func(name string) error {
		switch name {
		case "index":
			indexed = true
			raw, err := r.scalar('0')
			if err == nil && string(raw) != strconv.Itoa(index) {
				return fmt.Errorf("state %d has the index %.40s", index, raw)
			}
			return err
		case "diagnostics": // what q::debug printed
			_, err := r.text()
			return err
		default:
			return fmt.Errorf("unknown member %.100q", name)
		}
	})
	return indexed, err
}

// assemble holds each state to the declared variables, and takes Quint's bookkeeping out of them.
func assemble(declared []string, states []map[string]Value) (*Trace, error) {
	if err := checkNames(declared); err != nil {
		return nil, err
	}
	mbt := slices.Contains(declared, actionVar)
	if mbt != slices.Contains(declared, picksVar) {
		return nil, fmt.Errorf("%s and %s must be declared together", actionVar, picksVar)
	}
	trace := &Trace{States: make([]State, len(states))}
	for i, vars := range states {
		trace.States[i].Vars = vars
		err := checkAssigned(declared, vars)
		if err == nil && mbt {
			err = trace.States[i].takeBookkeeping()
		}
		if err != nil {
			return nil, fmt.Errorf("state %d: %w", i, err)
		}
	}
	trace.Vars = slices.DeleteFunc(declared, func(name string) bool { return name == actionVar || name == picksVar })
	return trace, nil
}

func (s *State) takeBookkeeping() error {
	action, picks := s.Vars[actionVar], s.Vars[picksVar]
	if value.KindOf(action) != value.KindStr || value.KindOf(picks) != value.KindRecord {
		return fmt.Errorf("%s must be a string and %s a record", actionVar, picksVar)
	}
	delete(s.Vars, actionVar)
	delete(s.Vars, picksVar)
	s.Action = value.AsStr(action)
	for _, pick := range value.Fields(picks) {
		switch tag, payload, _ := value.AsVariant(pick.Value); {
		case tag == "Some":
			if s.Picks == nil {
				s.Picks = map[string]Value{}
			}
			s.Picks[pick.Name] = payload
		case tag != "None" || !value.IsUnit(payload):
			return fmt.Errorf("the pick %.100q is neither Some nor None", pick.Name)
		}
	}
	return nil
}
