package specs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/scratch"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// Lookup returns a function that says what is wrong with the name of a feature of the project at
// root. Its own error is that of a spec which cannot be read.
func Lookup(root string) (func(name string) error, error) {
	t, err := spec.Load(root)
	return func(name string) error {
		_, err := named(t, name)
		return err
	}, err
}

// Prove runs the proofs once, in a temporary copy of these files below the config's root, and gives
// a result for each named feature. No stored proof or receipt counts, and nothing is written in the
// project. The supervisor is as in [RunOptions].
func Prove(ctx context.Context, c *config.Config, files, supervisor, names []string) []result.Result {
	p, err := proveCopy(ctx, c.Root, files, RunOptions{Supervisor: supervisor})
	results := make([]result.Result, len(names))
	for i, name := range names {
		if results[i] = result.New(result.KindFeature, name); err != nil {
			results[i].Reason = plain.Line(err.Error())
		} else {
			results[i] = p.result(results[i], name)
		}
	}
	return results
}

func proveCopy(ctx context.Context, origin string, files []string, o RunOptions) (*proved, error) {
	// A call that recurs is refused before it copies anything.
	if _, err := o.checksFor(origin, origin); err != nil {
		return nil, err
	}
	copied, err := scratch.OfFiles(ctx, origin, files)
	if err != nil {
		return nil, fmt.Errorf("cannot copy the project: %w", err)
	}
	defer copied.Remove()
	checks, err := o.checksFor(copied.Root, origin)
	if err != nil {
		return nil, err
	}
	t, err := spec.Load(copied.Root)
	if err != nil {
		return nil, err
	}
	return o.runProofs(ctx, t, checks, copied.Evidence)
}

func (p *proved) result(r result.Result, name string) result.Result {
	at := slices.IndexFunc(p.features, func(f coverage.Feature) bool { return f.Spec.Name == name })
	if at < 0 {
		return r.With(result.Inconclusive, "its spec is ignored by git, or lies behind a link")
	}
	f := p.features[at]
	r.Counts = map[string]int{"rules": f.Total, "proofs": len(f.Entries)}
	// The copy has no history, so there every stamp is stale.
	switch byHand := keysIn(f, coverage.Manual, coverage.Stale); {
	case f.Status == coverage.Failing:
		r.Detail = p.failures(f)
		return r.With(result.Fail, shortfall(f))
	case !p.believed():
		doubt := p.run.Doubts[0]
		r.Detail = doubt.Output
		return r.With(result.Inconclusive, plain.Line("the run cannot be believed: "+doubt.String()))
	case len(byHand) > 0:
		return r.With(result.Inconclusive, "it rests on a manual stamp, which no run can repeat: "+plain.List(byHand))
	case !f.Status.Proved():
		return r.With(result.Inconclusive, shortfall(f))
	}
	r.Detail = p.unmarked()
	return r.With(result.Pass, "")
}

// failures shows each failing proof that the feature rests on, with its rule and its output.
func (p *proved) failures(f coverage.Feature) string {
	var texts []string
	for _, failing := range p.failing() {
		if slices.Contains(f.Entries, failing.Entry) {
			texts = append(texts, fmt.Sprintf("%s %s: %s\n%s %s\n%s", failing.Feature, failing.Rule, failing.Text, failing.ID, failing.TestName, failing.Output))
		}
	}
	return strings.Join(texts, "\n\n")
}
