package claims

import (
	"slices"

	"github.com/surety/surety/internal/config"
)

// withApalache adds to a claim's needs what Apalache says, in this profile, of the invariants that it
// cites. A claim must not stand on an invariant that the same run has refuted.
func withApalache(c *config.Config, claim config.Claim, profile string, needs []string) []string {
	for _, cited := range citedInvariants(c, claim) {
		for _, id := range cited.model.ApalacheIDs(profile, cited.name) {
			if !slices.Contains(needs, id) {
				needs = append(needs, id)
			}
		}
	}
	return needs
}
