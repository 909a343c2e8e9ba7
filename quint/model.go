// Package quint checks a model with the pinned Quint.
//
//	model, err := quint.Open(ctx, root, declared, declared.CI, seed)
//	...
//	results := model.Simulate(ctx)
//
// Quint parses and typechecks, and an evaluator of Surety's own explores every reachable state. Quint
// checks that evaluator: its samples must be paths of the explored graph, and it must confirm each
// counterexample. What Quint gives is cached and judged afresh on every run, so a warm check starts no
// Node process except for the model's own tests.
package quint

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/graph"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/internal/outline"
	"github.com/surety/surety/quint/internal/source"
)

// ErrInvalidModel is what Open wraps for a model that does not parse or typecheck.
var ErrInvalidModel = errors.New("invalid model")

// ErrUnknownName is what an error wraps if the model has no fit module or definition of a given name.
var ErrUnknownName = errors.New("unknown name")

type unknownNameError struct{ error }

func (unknownNameError) Is(target error) bool { return target == ErrUnknownName }

// Model is a typechecked model, as its files were when it was opened, at some bounds and seed.
// Its methods are safe for concurrent use. Models with the same files share their calls to Quint,
// even across processes.
type Model struct {
	config config.Model
	bounds config.Bounds
	seed   string

	sources *source.Set
	outline outline.Outline
	main    string
	scope   outline.Scope
	program *eval.Program
	actions []string

	// failures holds the error of each cache entry that Quint could not make, by key.
	failures sync.Map

	graph memo[*graph.Graph]
	// defects holds a *memo[defectSearch] for each config.Defect.
	defects sync.Map

	testing sync.Mutex
	tested  *testRun // guarded by testing
}

// Open reads and typechecks m, whose file is relative to root. It installs Quint on first use.
// An error that wraps ErrInvalidModel is a finding; any other says nothing about the model.
func Open(ctx context.Context, root string, m config.Model, b config.Bounds, seed string) (*Model, error) {
	model := &Model{config: m, bounds: b, seed: cmp.Or(seed, config.DefaultSeed)}
	if err := model.open(ctx, root); err != nil {
		return nil, err
	}
	if err := cmp.Or(model.checkable(model.config.Init), model.checkable(model.config.Step)); err != nil {
		return nil, err
	}
	return model, nil
}

// checkable returns nil if each state of Quint's traces of an action is a step of its own.
func (m *Model) checkable(action string) error {
	a, err := m.program.Action(action)
	if err == nil && a.Sequenced() {
		return fmt.Errorf("%s uses then, reps or expect, so Quint's traces cannot check the explorer's steps; "+
			"write it as one action, or use `surety explore`", action)
	}
	return err
}

func (m *Model) open(ctx context.Context, root string) (err error) {
	// Whether Node is needed must not depend on what happens to be cached.
	if _, err := pins.Node(); err != nil {
		return err
	}
	if m.sources, err = source.Read(root, m.config.File); err != nil {
		return fmt.Errorf("reading model %s: %w", m.config.Name, err)
	}
	m.config.Init, m.config.Step = cmp.Or(m.config.Init, "init"), cmp.Or(m.config.Step, "step")
	return m.load(ctx)
}

// checked returns the model's outline and Quint's typechecked form, each as JSON.
func (m *Model) checked(ctx context.Context) (names, checked []byte, err error) {
	entry, err := m.cached(ctx, "checked", nil, func() ([]byte, error) { return m.typecheck(ctx) })
	names, checked, _ = bytes.Cut(entry, []byte("\n"))
	return names, checked, err
}

func (m *Model) load(ctx context.Context) error {
	names, checked, err := m.checked(ctx)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(names, &m.outline); err != nil {
		return err
	}
	m.main = cmp.Or(m.bounds.Main, m.defaultMain())
	if m.scope, err = m.outline.Scope(m.main); err != nil {
		return unknownNameError{fmt.Errorf("%s: %w", m.config.File, err)}
	}
	if err := m.scope.Action(m.config.Init); err != nil {
		return unknownNameError{fmt.Errorf("init: %w", err)}
	}
	if err := m.scope.Action(m.config.Step); err != nil {
		return unknownNameError{fmt.Errorf("step: %w", err)}
	}
	m.program, err = eval.Load(checked, eval.Options{
		Main:           m.main,
		Init:           m.config.Init,
		AscendingFolds: m.config.AscendingFolds,
		SourceMap:      func() ([]byte, error) { return m.sourceMap(ctx) },
	})
	if err != nil {
		return err
	}
	m.actions, err = m.program.Actions(m.config.Step)
	return err
}

// defaultMain is Quint's choice: the file's only module, else the one named like the file.
func (m *Model) defaultMain() string {
	if own := m.sources.Modules(); len(own) == 1 {
		return own[0]
	}
	return strings.TrimSuffix(filepath.Base(m.config.File), ".qnt")
}

// Digest identifies the model's file, all that it imports, and how its folds are read. It is in every
// cache key and script.
func (m *Model) Digest() string {
	if m.config.AscendingFolds {
		return digest.Of(m.sources.Digest(), ascendingFolds)
	}
	return m.sources.Digest()
}

// ascendingFolds is the config's key, and the name of the bound that records it.
const ascendingFolds = "ascendingFolds"

// Qualify adds to the bounds of a result, which may be nil, what the model's reading leaves unchecked.
func (m *Model) Qualify(bounds map[string]int) map[string]int {
	if !m.config.AscendingFolds {
		return bounds
	}
	all := map[string]int{ascendingFolds: 1}
	maps.Copy(all, bounds)
	return all
}

// Files lists the model's file and all that it imports, relative to the root.
func (m *Model) Files() []string { return m.sources.Files() }

// Actions lists, sorted, every action name that the step can record. "" stands for a branch that
// has no name.
func (m *Model) Actions() []string { return append([]string(nil), m.actions...) }

// Tools gives the version of each tool that the results rest on.
func (m *Model) Tools() map[string]string { return map[string]string{"quint": pins.QuintVersion} }
