package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Assessment is the answer of a check.
type Assessment struct {
	// Outcome is Pass, Fail or Inconclusive.
	Outcome result.Outcome `json:"outcome"`
	// Reason says why the outcome is not a pass.
	Reason string `json:"reason,omitempty"`
	Stale  bool   `json:"stale"`
	// Missing holds the planned ids that have no result.
	Missing []string `json:"missing"`
	Claims  []Claim  `json:"claims"`
	// Findings holds the faults of the register itself.
	Findings []Finding `json:"findings"`
	result.Run
}

// Assess judges a run against the config and the input as they are now.
func Assess(c *config.Config, run result.Run, current result.Input) Assessment {
	r := register{config: c, run: run, stale: run.Stale(current), results: run.ByID()}
	r.planned, r.witnesses = map[string]bool{}, map[string][]string{}
	a := Assessment{Run: run, Stale: r.stale}
	for _, id := range run.Planned {
		r.planned[id] = true
		if kind, name, _ := result.SplitID(id); kind == result.KindWitness {
			model, _, _ := strings.Cut(name, "/")
			r.witnesses[model] = append(r.witnesses[model], id)
		}
		if _, ok := r.results[id]; !ok {
			a.Missing = append(a.Missing, id)
		}
	}
	for _, claim := range c.Claims {
		a.Claims = append(a.Claims, r.judge(claim))
	}
	a.Outcome, a.Reason = a.decide()
	return a
}

// decide lets a finding outrank all doubt, and all doubt outrank a pass.
func (a Assessment) decide() (result.Outcome, string) {
	counts := map[result.Outcome]int{}
	for _, r := range a.Results {
		counts[r.Outcome]++
	}
	incomplete := slices.IndexFunc(a.Claims, func(claim Claim) bool { return claim.Status == Incomplete })
	switch {
	case counts[result.Fail] > 0:
		return result.Fail, fmt.Sprintf("%d of %d results failed", counts[result.Fail], len(a.Planned))
	case a.Stale:
		return result.Inconclusive, "the results are stale"
	case a.State == result.Interrupted:
		return result.Inconclusive, "the run was interrupted"
	case a.State != result.Finished:
		return result.Inconclusive, "the run has not ended"
	case a.Gap != "":
		return result.Inconclusive, a.Gap
	case len(a.Missing) > 0:
		return result.Inconclusive, a.Missing[0] + " is missing"
	case counts[result.Pass]+counts[result.Skipped] < len(a.Results):
		return result.Inconclusive, "not every result is conclusive"
	case incomplete >= 0:
		return result.Inconclusive, "the claim " + a.Claims[incomplete].ID + " is incomplete"
	case counts[result.Pass] == 0:
		return result.Inconclusive, "nothing ran"
	}
	return result.Pass, ""
}
