package harness

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/harness/internal/tally"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/mutants"
)

// generation is the trial of one package's generated mutants, or of this shard's part of them.
type generation struct {
	*executor
	entry config.MutatedPackage
	// byReplay and byAny hold each mutant as the replays left it, and as all tests did.
	byReplay, byAny map[string]mutants.Generated
	doubt, detail   string
	// packages are those whose tests ran.
	packages []string
}

// generated gives a package's results. The engine takes all cores, so nothing else may be running.
func (e *executor) generated(p config.MutatedPackage) {
	ids := slices.DeleteFunc(slices.Clone(e.run.Planned), func(id string) bool {
		return !slices.Contains(e.config.GeneratedIDs(p), result.WholeID(id))
	})
	if len(ids) == 0 || e.ctx.Err() != nil {
		return
	}
	started, part := time.Now(), e.share.Parts[p.Name()]
	g := &generation{executor: e, entry: p, byReplay: map[string]mutants.Generated{}, byAny: map[string]mutants.Generated{}}
	err := g.try(part.IDs)
	var outside []string
	if err == nil {
		outside, err = g.outside()
	}
	if err != nil {
		g.doubt, g.detail, _ = strings.Cut(err.Error(), "\n")
	}
	var results []result.Result
	for _, id := range ids {
		kind, _, _ := result.SplitID(id)
		tried := g.mutants(kind)
		r := tally.Judge(e.config, id, tally.Trial{Mutants: tried, Of: cmp.Or(part.Of, len(tried)), Doubt: g.doubt, Detail: g.detail})
		if r.Outside, r.Milliseconds = outside, time.Since(started).Milliseconds(); e.runner != nil {
			r.Tools = map[string]string{"go": e.runner.Version}
		}
		results = append(results, r)
	}
	e.record(results...)
}

// try sets the replays on the mutants, and then all tests on those that are left. Without ids, it tries all.
func (g *generation) try(ids []string) error {
	if _, err := g.goRunner(); err != nil {
		return err
	}
	if g.config.HasReplay() {
		for _, m := range g.config.Models {
			if !m.Replay.IsZero() {
				g.work.Go(func() { g.prepare(m, g.shallow.profile) })
			}
		}
		g.work.Wait()
		report, err := g.mutate(mutants.Selection{IDs: ids, ReplayOnly: true})
		if err != nil {
			return err
		}
		ids = nil
		for _, m := range report.Mutants {
			if g.byReplay[m.ID] = m; m.Status == mutants.Killed {
				g.byAny[m.ID] = m
			} else {
				ids = append(ids, m.ID)
			}
		}
		if len(ids) == 0 {
			return nil
		}
	}
	report, err := g.mutate(mutants.Selection{IDs: ids})
	if err != nil {
		return err
	}
	for _, m := range report.Mutants {
		// A replay that hung on it has reached it, whatever the package's own tests make of it.
		if first := g.byReplay[m.ID]; m.Status.Alive() && first.Status != "" && (!first.Status.Alive() || m.Status == mutants.Uncovered) {
			m = first
		}
		g.byAny[m.ID] = m
	}
	return nil
}

func (g *generation) mutate(selection mutants.Selection) (*mutants.Report, error) {
	selection.Packages = []string{g.entry.Package}
	report, err := mutants.Mutate(g.ctx, g.config, mutants.Options{Selection: selection, Env: append(g.testEnv(), replayreport.EnvShorten+"=no")})
	if err != nil {
		return nil, err
	}
	for _, test := range report.Tests {
		if test.Unreliable != "" {
			g.doubt = cmp.Or(g.doubt, test.Name+" passed on clean source, and then did not")
			g.detail = cmp.Or(g.detail, test.Unreliable)
		}
		folder, _, _ := strings.Cut(test.Name, ":")
		g.packages = append(g.packages, folder)
	}
	return report, nil
}

func (g *generation) mutants(kind result.Kind) []result.Mutant {
	var all []result.Mutant
	for id, m := range g.byAny {
		if kind == result.KindReplayKills && m.Status != mutants.Equivalent && m.Status != mutants.Unviable {
			m = g.byReplay[id]
		}
		brief := result.Mutant{ID: id, Line: m.Line, Status: string(m.Status)}
		if m.Status.Alive() {
			brief.Diff = m.Diff
		}
		all = append(all, brief)
	}
	return all
}

// outside is as in result.Result.
func (g *generation) outside() ([]string, error) {
	var all []string
	for _, folder := range sets.Sorted(g.packages) {
		build := gotest.Build{Package: folder, Tags: g.entry.Tags}
		for _, m := range g.config.Models {
			if m.Replay.Package == folder {
				_, tags := g.config.BuildOf(m.Replay)
				build.Tags = slices.Concat(build.Tags, tags)
				if model, err := g.open(m, g.shallow.profile); err == nil {
					all = append(all, model.Files()...)
				}
			}
		}
		sources, err := g.runner.LocalSources(g.ctx, build)
		if err != nil {
			return nil, err
		}
		all = append(all, sources...)
	}
	return g.uncovered(sets.Sorted(all)), nil
}
