// Package claims computes each claim's status, and a check's outcome, from
// config and results alone. It runs nothing and reads no files.
package claims

import (
	"cmp"
	"slices"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Status is what has been shown of a claim.
type Status string

// The statuses. A claim has the first that fits.
const (
	Planned     Status = config.StatusPlanned
	NotVerified Status = config.StatusNotVerified
	Stale       Status = "stale"
	Failing     Status = "failing"
	NotRun      Status = "not-run"
	Incomplete  Status = "incomplete"
	Evidenced   Status = "evidenced"
)

// Claim is a claim with its computed status.
type Claim struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Reason says why the claim is not evidenced.
	Reason    string       `json:"reason,omitempty"`
	Statement string       `json:"statement"`
	Area      string       `json:"area,omitempty"`
	Layer     config.Layer `json:"layer"`
	// Needs holds the ids of the results that the status rests on.
	Needs       []string `json:"needs"`
	Assumptions []string `json:"assumptions"`
	NotVerified []string `json:"notVerified"`
	// Pos is where the claim is declared.
	Pos config.Pos `json:"-"`
}

// register holds what every claim's status is computed from.
type register struct {
	config  *config.Config
	run     result.Run
	stale   bool
	results map[string]result.Result
	planned map[string]bool
	// witnesses holds, by model, the ids of the witnesses that the run knew of.
	witnesses map[string][]string
}

func (r register) judge(claim config.Claim) Claim {
	needs := withApalache(r.config, claim, r.run.Profile, needsGiven(r.config, claim, r.witnesses))
	status, reason := r.status(claim, needs)
	return Claim{
		ID: claim.ID, Status: status, Reason: reason, Statement: claim.Statement, Area: claim.Area,
		Layer: claim.Layer, Needs: needs, Assumptions: claim.Assumptions, NotVerified: claim.NotVerified, Pos: claim.Pos,
	}
}

func (r register) status(claim config.Claim, needs []string) (Status, string) {
	switch {
	case claim.Status == config.StatusPlanned:
		return Planned, claim.Reason
	case claim.Status == config.StatusNotVerified:
		return NotVerified, claim.Reason
	case r.stale:
		return Stale, "the results are from another tree"
	}
	for _, id := range needs {
		if r.results[id].Outcome == result.Fail {
			return Failing, id + " failed"
		}
	}
	if reason := r.leftOut(claim, needs); reason != "" {
		return NotRun, reason
	}
	for _, id := range needs {
		if found, ok := r.results[id]; !ok {
			return Incomplete, id + " is missing"
		} else if found.Outcome != result.Pass {
			return Incomplete, id + " is " + found.Outcome.String()
		}
	}
	if reason := cmp.Or(lacks(r.config, claim, r.results), coverLacks(claim, needs, r.results)); reason != "" {
		return Incomplete, reason
	}
	if r.run.State != result.Finished && r.run.State != result.Interrupted {
		return Incomplete, "the run has not ended, so edits during it cannot be ruled out"
	}
	return Evidenced, ""
}

// leftOut says why the run did not set out to evidence the claim, or "" if it did.
func (r register) leftOut(claim config.Claim, needs []string) string {
	selection := r.run.Selection
	named := slices.Contains(selection.Claims, claim.ID)
	switch {
	case !claim.InProfile(r.run.Profile):
		return "belongs to the " + claim.Profile + " profile"
	case selection.Everything() && r.run.Shard == nil:
		return ""
	case !named && !selection.Everything() && (len(selection.Claims) > 0 || len(needs) == 0):
		return "was not selected"
	}
	for _, id := range needs {
		switch shard := r.run.Shard; {
		case r.planned[id]:
		case shard != nil && slices.Contains(shard.Whole, id):
			return id + " needs another shard"
		default:
			return id + " was not selected"
		}
	}
	return ""
}
