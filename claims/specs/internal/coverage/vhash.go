package coverage

import (
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/internal/digest"
)

// VHash is the short hash that receipts of this format carry, over distinct keys. It covers no
// rule's text, test or source.
func VHash(keys []string, entries []prooffile.Entry) string {
	proofs := make([]string, len(entries))
	for i, e := range entries {
		proofs[i] = e.ID + ":" + e.Status
	}
	return short(joinSorted(keys) + "|" + joinSorted(proofs))
}

// Combined is the hash of several features' vhashes.
func Combined(vhashes []string) string { return short(joinSorted(vhashes)) }

func joinSorted(items []string) string { return strings.Join(slices.Sorted(slices.Values(items)), ",") }

func short(preimage string) string { return digest.Bytes([]byte(preimage))[:8] }
