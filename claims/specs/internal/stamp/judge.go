// Package stamp judges and writes the stamps of manual proofs.
package stamp

import (
	"fmt"
	"slices"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/plain"
)

// Verdict is what one stamp is worth now.
type Verdict struct {
	Spec  *spec.Spec
	Proof spec.Proof
	Fresh bool
	// Reason says why the stamp is stale.
	Reason string
}

// Rules turns verdicts into what coverage needs.
func Rules(verdicts []Verdict) coverage.Stamps {
	stamps := coverage.Stamps{}
	for _, v := range verdicts {
		for _, id := range v.Proof.Rules {
			ref := coverage.Ref{Spec: v.Spec.Name, Rule: id}
			stamps[ref] = stamps[ref] || v.Fresh
		}
	}
	return stamps
}

// facts are what git says about one stamp.
type facts struct {
	checkout, known, ancestor bool
	// inScope counts the files of the Scope. committed and uncommitted are those that changed.
	inScope                int
	committed, uncommitted []string
	// then is the spec as it was when the stamp was made, or nil if no commit holds it.
	then *spec.Spec
}

// staleness says why a stamp no longer holds, or nothing if it does. It is pure.
func staleness(s *spec.Spec, proof spec.Proof, f facts) string {
	commit := proof.Stamp.Commit[:min(len(proof.Stamp.Commit), 12)]
	switch {
	case len(s.Scope) == 0:
		return "the spec has no Scope"
	case !f.checkout:
		return "the project is not in a git checkout"
	case !f.known:
		return fmt.Sprintf("commit %s is unknown here", commit)
	case !f.ancestor:
		return fmt.Sprintf("commit %s is not an ancestor of HEAD", commit)
	case len(f.committed) > 0:
		return fmt.Sprintf("a commit since %s touches Scope: %s", commit, plain.List(f.committed))
	case len(f.uncommitted) > 0:
		return "an uncommitted change touches Scope: " + plain.List(f.uncommitted)
	case f.inScope == 0:
		return "its Scope matches no file"
	case f.then == nil:
		return ""
	}
	for _, id := range proof.Rules {
		now, exists := s.Rule(id)
		switch then, existed := f.then.Rule(id); {
		case !exists:
		case !existed:
			return fmt.Sprintf("%s did not exist at %s", id, commit)
		case then.Text != now.Text:
			return fmt.Sprintf("%s was reworded since %s", id, commit)
		case names(f.then, proof.ID, "") && !names(f.then, proof.ID, id):
			return fmt.Sprintf("%s did not name %s at %s", proof.ID, id, commit)
		}
	}
	return ""
}

// names reports whether a spec has a line for this proof that names the rule, or any rule if that is empty.
func names(s *spec.Spec, proof, rule string) bool {
	return slices.ContainsFunc(s.Proofs, func(p spec.Proof) bool {
		return p.ID == proof && (rule == "" || slices.Contains(p.Rules, rule))
	})
}

// states reports whether a spec, which may be nil, has every rule of a proof.
func states(s *spec.Spec, proof spec.Proof) bool {
	return s != nil && !slices.ContainsFunc(proof.Rules, func(id string) bool {
		_, ok := s.Rule(id)
		return !ok
	})
}
