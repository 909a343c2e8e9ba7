package receipt

import (
	"fmt"
	"slices"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/internal/plain"
)

// Standing is what a receipt is worth now. The zero value is that of no receipt.
type Standing struct {
	// Holds says that nothing that the receipt is bound to has changed. The feature must also be
	// PASSING, which a stale stamp can undo: see [coverage.Feature.With].
	Holds bool
	// Weak says that the receipt has no digest, so only its vhash was compared.
	Weak bool
	// Reasons say why it does not hold.
	Reasons []string
}

// Judge holds a receipt, which may be nil, against a feature and its parts from [Bind]. It is pure.
func Judge(r *Receipt, f coverage.Feature, now Parts) Standing {
	if r == nil {
		return Standing{}
	}
	s := Standing{Weak: r.Digest == ""}
	if r.VHash != f.VHash {
		s.Reasons = append(s.Reasons, fmt.Sprintf("the vhash was %s and is %s (%s)", r.VHash, f.VHash, vhashChange(r, f)))
	}
	if !s.Weak && r.Digest != now.Digest() {
		s.Reasons = append(s.Reasons, digestChanges(r, now)...)
	}
	s.Holds = len(s.Reasons) == 0
	return s
}

func vhashChange(r *Receipt, f coverage.Feature) string {
	if added := without(f.Keys(), r.Rules); len(added) > 0 {
		return "new: " + plain.List(added)
	}
	if gone := without(r.Rules, f.Keys()); len(gone) > 0 {
		return "gone: " + plain.List(gone)
	}
	return "the proofs or their results changed"
}

func without(keys, others []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(others, key) })
}

func digestChanges(r *Receipt, now Parts) []string {
	if r.Parts.Digest() != r.Digest {
		return []string{"a rule's text, a test file or a Scope file changed"}
	}
	var reasons []string
	for _, part := range []struct{ then, now, reason string }{
		{r.Parts.Rules, now.Rules, "the rule texts changed"},
		{r.Parts.Tests, now.Tests, "a test file changed"},
		{r.Parts.Scope, now.Scope, "a Scope file changed"},
	} {
		if part.then != part.now {
			reasons = append(reasons, part.reason)
		}
	}
	return reasons
}
