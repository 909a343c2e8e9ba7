package harness

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/harness/internal/plan"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// knownFeatures has a fault for each claim that cites a planned feature which no spec states.
func knownFeatures(c *config.Config, planned []string) error {
	names := plan.Features(planned)
	if len(names) == 0 {
		return nil
	}
	lookup, err := specs.Lookup(c.Root)
	if err != nil {
		return err
	}
	for _, claim := range c.Claims {
		for _, name := range plan.Features(claim.Evidence) {
			if unknown := lookup(name); unknown != nil && slices.Contains(names, name) {
				err = errors.Join(err, &config.Error{Pos: claim.Pos, Message: fmt.Sprintf("claim %q: evidence: %v", claim.ID, unknown)})
			}
		}
	}
	return err
}

// features gives the results of the planned features, all from one run of the proofs.
func (e *executor) features(supervisor []string) {
	names := plan.Features(e.run.Planned)
	if len(names) == 0 {
		return
	}
	var results []result.Result
	elapsed := e.onCore(func() { results = specs.Prove(e.ctx, e.config, e.files.Paths(), supervisor, names) })
	for i := range results {
		results[i].Milliseconds = elapsed / int64(len(results))
	}
	e.record(results...)
}
