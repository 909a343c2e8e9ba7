package eval

import (
	"errors"

	"github.com/surety/surety/internal/value"
)

// Options says how to read a model.
type Options struct {
	// Main is the main module. It may be empty if the file has only one.
	Main string
	// Init is the action that gives the initial states, "init" if empty. The variables that it
	// mentions are the program's variables.
	Init string
	// SourceMap returns the file that `quint parse --source-map` writes. It is called at most once,
	// at the first error. If it is nil or fails, errors have no position.
	SourceMap func() ([]byte, error)
	// AscendingFolds accepts a fold over a set whose result depends on the order, and folds upwards.
	AscendingFolds bool
}

// State gives each variable its value, under the name that it has in Quint's traces.
type State = map[string]value.Value

// Step is one way for an action to be taken.
type Step struct {
	Action string
	// Picks holds the picks that Quint records as Some, unwrapped.
	Picks map[string]value.Value
	Next  State
}

// Program is one main module of a model, ready to evaluate.
type Program struct{}

var errPending = errors.New("the evaluator is not built yet")

// Load reads the file that `quint typecheck --out` wrote.
func Load(checked []byte, opts Options) (*Program, error) { return nil, errPending }

// Vars lists the variables.
func (p *Program) Vars() []string { return nil }

// Invariants lists the main module's `invariant` definitions, sorted.
func (p *Program) Invariants() []string { return nil }

// Observations lists the main module's `observation` definitions, sorted.
func (p *Program) Observations() []string { return nil }

// Actions lists, sorted, the action names that step can record; "" stands for an unnamed branch.
func (p *Program) Actions(step string) ([]string, error) { return nil, errPending }

// Holds evaluates the named boolean definition in s.
func (p *Program) Holds(name string, s State) (bool, error) { return false, errPending }

// Initial lists the distinct ways to take the init action.
func (p *Program) Initial() ([]Step, error) { return nil, errPending }

// Successors lists the distinct ways to take step from s.
func (p *Program) Successors(step string, s State) ([]Step, error) { return nil, errPending }

// AllowsInitial reports whether to is among [Program.Initial].
func (p *Program) AllowsInitial(to Step) (bool, error) { return false, errPending }

// Allows reports whether to is among the successors of s.
func (p *Program) Allows(step string, s State, to Step) (bool, error) { return false, errPending }
