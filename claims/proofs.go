package claims

import (
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// proofLacks asks for a differential test too: a theorem speaks of Lean's definitions, not of the Go.
func proofLacks(c *config.Config, claim config.Claim, results map[string]result.Result) string {
	if len(cited(claim, result.KindProof)) == 0 {
		return "a proof claim must cite a proof"
	}
	return differentialLacks(c, claim, results)
}
