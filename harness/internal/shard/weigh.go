package shard

import (
	"slices"

	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Weights are guesses at seconds of one core. Every shard must guess alike, so nothing is measured.
const (
	buildWeight     = 3
	testWeight      = 3
	mutantWeight    = 5
	modelWeight     = 15
	defectWeight    = 1
	stepsPerWeight  = 5000
	replayWeight    = 20
	apalacheWeight  = 120
	proofWeight     = 30
	featuresWeight  = 60
	surveyWeight    = 60
	generatedWeight = 2
	// largerMain is how many times more a nightly instance of its own is taken to cost.
	largerMain = 5
)

// weigher sorts a check's work into groups, in the config's order.
type weigher struct {
	Work
	groups []*group
	byName map[string]*group
	// keys holds the piece of each planned id, and placed the pieces.
	keys   map[string]string
	placed map[string]bool
}

func weigh(work Work) *weigher {
	w := &weigher{Work: work, byName: map[string]*group{}, keys: map[string]string{}, placed: map[string]bool{}}
	c := work.Config
	for _, m := range c.Models {
		w.model(m)
	}
	for _, id := range w.Run.Planned {
		if kind, address, _ := result.SplitID(id); kind == result.KindTest {
			test, _ := config.ParseTest(address) // A plan has only valid ones.
			w.cleanRun(test, id)
		}
	}
	for _, p := range c.Proofs {
		if ids := w.planned(p.ResultIDs(w.Run.Profile)...); len(ids) > 0 {
			w.add(ids[0], 0, piece{ids[0], proofWeight}, ids...)
		}
	}
	for _, name := range plan.Features(w.Run.Planned) {
		all := string(result.KindFeature)
		w.add(all, 0, piece{all, featuresWeight}, result.ID(result.KindFeature, name))
	}
	for _, entry := range c.Corpus.Entries {
		w.cleanRun(entry.Property.Test(), entry.ResultID())
	}
	for _, m := range c.Mutants {
		w.mutant(m)
	}
	for _, p := range c.Mutate.Packages {
		w.generated(p)
	}
	return w
}

func (w *weigher) planned(ids ...string) []string {
	return slices.DeleteFunc(ids, func(id string) bool { return !slices.Contains(w.Run.Planned, id) })
}

// add puts a piece in the named group, unless it has a place, and has it give these results.
func (w *weigher) add(name string, setup int, p piece, ids ...string) {
	if w.byName[name] == nil {
		w.byName[name] = &group{setup: setup}
		w.groups = append(w.groups, w.byName[name])
	}
	if !w.placed[p.key] {
		w.placed[p.key], w.byName[name].pieces = true, append(w.byName[name].pieces, p)
	}
	for _, id := range ids {
		w.keys[id] = p.key
	}
}

func (w *weigher) size(m config.Model) int {
	if m.Bounds(w.Run.Profile).Main != m.CI.Main {
		return largerMain
	}
	return 1
}

// model makes one piece of all that a model's search decides, and one of all that Apalache does.
func (w *weigher) model(m config.Model) {
	replay, bounds := result.ID(result.KindReplay, m.Name), m.Bounds(w.Run.Profile)
	ids := slices.DeleteFunc(w.planned(m.ResultIDs()...), func(id string) bool { return id == replay })
	if len(ids) > 0 || plan.WantsOwnProperties(m, w.Run.Selection) {
		weight := modelWeight + max(bounds.Samples, bounds.Traces)*bounds.Steps/stepsPerWeight
		w.add(ModelKey(m), w.searchWeight(m), piece{ModelKey(m), weight}, ids...)
	}
	w.cleanRun(m.Replay, replay)
	ids = w.planned(m.ApalacheIDs(w.Run.Profile, m.Invariants...)...)
	if len(ids) > 0 || plan.WantsOwnApalache(m, w.Run.Profile, w.Run.Selection) {
		w.add(ApalacheKey(m), 0, piece{ApalacheKey(m), apalacheWeight * max(len(ids), 1)}, ids...)
	}
}

func (w *weigher) searchWeight(m config.Model) int {
	return (1 + len(m.Defects)) * defectWeight * w.size(m)
}

// replayed finds the model whose replay's result rests on the test.
func (w *weigher) replayed(test config.Test) (config.Model, bool) {
	i := slices.IndexFunc(w.Config.Models, func(m config.Model) bool { return m.Replay == test || m.Concurrent == test })
	if i < 0 {
		return config.Model{}, false
	}
	return w.Config.Models[i], true
}

// cleanRun makes one piece of all the results that are read from one run of a test.
func (w *weigher) cleanRun(test config.Test, id string) {
	if len(w.planned(id)) == 0 {
		return
	}
	if m, is := w.replayed(test); is {
		w.add(ModelKey(m), w.searchWeight(m), piece{m.Replay.ResultID(), buildWeight + replayWeight*w.size(m)}, id)
	} else {
		w.add(test.Package, buildWeight, piece{test.ResultID(), testWeight * w.Run.Multiplier}, id)
	}
}

// mutant keeps together those that need the same test to pass on clean source first.
func (w *weigher) mutant(m config.Mutant) {
	p := piece{m.ResultID(), mutantWeight}
	switch _, isReplay := w.replayed(m.KilledBy); {
	case len(w.planned(p.key)) == 0:
	case isReplay:
		w.add(m.KilledBy.String(), buildWeight+replayWeight, p, p.key)
	default:
		p.weight += testWeight
		w.add(m.KilledBy.Package, buildWeight, p, p.key)
	}
}

func (w *weigher) generated(p config.MutatedPackage) {
	ids := w.planned(w.Config.GeneratedIDs(p)...)
	if len(ids) == 0 {
		return
	}
	name := result.ID(result.KindGenerated, p.Name())
	if len(w.Mutants[p.Name()]) == 0 {
		w.add(name, 0, piece{name, surveyWeight}, ids...)
	}
	for _, mutant := range w.Mutants[p.Name()] {
		w.add(name, surveyWeight, piece{mutant, generatedWeight})
	}
}
