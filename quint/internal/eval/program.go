package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/surety/surety/quint/internal/eval/ir"
	"github.com/surety/surety/quint/internal/eval/store"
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

// Program is one main module of a model, ready to evaluate. It keeps every value that it has computed.
type Program struct {
	store     *store.Store
	vars      []string
	init      *Action
	unnamed   Word
	sourceMap func() ir.SourceMap
	machines  sync.Pool

	// Definitions are compiled when they are first asked for.
	mu         sync.Mutex
	compiler   *compiler
	actions    map[string]*Action
	predicates map[string]*Predicate
}

// entry is a definition at which evaluation starts, and the room that it needs in a machine.
type entry struct {
	id           ir.ID
	slots, memos int
}

// Action is a compiled init or step action.
type Action struct {
	entry
	flow      flow
	sequenced bool
}

// Sequenced reports whether the action uses then, reps or expect.
func (a *Action) Sequenced() bool { return a.sequenced }

// Predicate is a compiled boolean definition.
type Predicate struct {
	entry
	code code
}

// Load reads the file that `quint typecheck --out` wrote.
func Load(checked []byte, opts Options) (*Program, error) {
	model, err := ir.Read(checked)
	if err != nil {
		return nil, err
	}
	names, err := model.Names(opts.Main)
	if err != nil {
		return nil, err
	}
	values := store.New()
	c := &compiler{
		Worker: store.Worker{Store: values}, model: model, names: names, main: newInstance(nil, nil, nil),
		ascendingFolds: opts.AscendingFolds, acting: map[ir.ID]effect{},
	}
	p := &Program{
		store: values, unnamed: values.Str(""), sourceMap: lazySourceMap(opts.SourceMap),
		compiler: c, actions: map[string]*Action{}, predicates: map[string]*Predicate{},
	}
	p.machines.New = func() any { return p.NewMachine() }
	if p.init, err = p.Action(cmp.Or(opts.Init, "init")); err != nil {
		return nil, err
	}
	c.sealed = true
	for _, v := range c.vars {
		if slices.Contains(p.vars, v.name) {
			return nil, p.errorAt(v.id, fmt.Sprintf("two variables are called %s in Quint's traces; rename one", v.name))
		}
		p.vars = append(p.vars, v.name)
	}
	return p, nil
}

// Vars lists the variables, in the order of a state's words.
func (p *Program) Vars() []string { return slices.Clone(p.vars) }

// VarIDs gives the declaration of each of [Program.Vars].
func (p *Program) VarIDs() map[string]ir.ID {
	ids := map[string]ir.ID{}
	for _, v := range p.compiler.vars {
		ids[v.name] = v.id
	}
	return ids
}

// Invariants lists the main module's `invariant` definitions, sorted.
func (p *Program) Invariants() []string { return p.declared("invariant") }

// Observations lists the main module's `observation` definitions, sorted.
func (p *Program) Observations() []string { return p.declared("observation") }

// declared leaves out qualified names, as Quint does when it picks the properties to check.
func (p *Program) declared(qualifier string) []string {
	c := p.compiler
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.names)), func(name string) bool {
		return strings.Contains(name, "::") || c.model.Decls[c.names[name].ID].Qualifier != qualifier
	})
}

// Actions lists, sorted, the action names that step can record; "" stands for an unnamed branch.
// It goes by the text, so it includes an action that is never enabled.
func (p *Program) Actions(step string) ([]string, error) {
	a, err := p.Action(step)
	if err != nil {
		return nil, err
	}
	return slices.Clone(a.flow.outcomes.fresh), nil
}

// Init returns the init action.
func (p *Program) Init() *Action { return p.init }

// Action returns the named action, which takes no parameters.
func (p *Program) Action(name string) (*Action, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if a := p.actions[name]; a != nil {
		return a, nil
	}
	c := p.compiler
	b, id, err := p.lookup(name)
	if err != nil {
		return nil, err
	}
	if b.op == nil || b.op.lambda {
		return nil, p.errorAt(id, name+" is not an action without parameters")
	}
	f := c.entering(b.op.action, c.act(b.op.body, b.op.scope, flow{(*Machine).finish, finalOutcomes}))
	p.actions[name] = &Action{entry{id, c.slots, c.memos}, f, c.sequences(b.op.body, b.op.scope)}
	return p.actions[name], nil
}

// Predicate returns the named boolean definition, which takes no parameters.
func (p *Program) Predicate(name string) (*Predicate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if pred := p.predicates[name]; pred != nil {
		return pred, nil
	}
	c := p.compiler
	b, id, err := p.lookup(name)
	if err != nil {
		return nil, err
	}
	f := b.code
	if b.op != nil {
		if len(b.op.params) > 0 {
			return nil, p.errorAt(id, name+" takes parameters")
		}
		f, _ = c.condition(b.op.body, b.op.scope)
	}
	p.predicates[name] = &Predicate{entry{id, c.slots, c.memos}, f}
	return p.predicates[name], nil
}

func (p *Program) lookup(name string) (*binding, ir.ID, error) {
	c := p.compiler
	ref, ok := c.names[name]
	if !ok {
		return nil, 0, fmt.Errorf("the main module has no definition %q", name)
	}
	return c.global(ref, c.main), ref.ID, nil
}
