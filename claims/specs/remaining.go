package specs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/proving"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/plain"
)

// Work is one thing to do before a verification can pass.
type Work struct {
	// Feature is empty if the work is on a test that has no marker.
	Feature string `json:"feature"`
	// Rule is a key, or empty if the work is for the whole feature.
	Rule string `json:"rule,omitzero"`
	Todo string `json:"todo"`
	// Command does the work or shows that it is done, when it is run from the project's root.
	Command string `json:"command"`
}

// VerifyCommand is the command line that verifies by the same checks, with these flags.
func (o RunOptions) VerifyCommand(flags ...string) string {
	args := append([]string{"surety", "specs", "verify"}, flags...)
	for _, glob := range o.JUnit {
		args = append(args, "--junit", glob)
	}
	if len(o.Argv) > 0 {
		args = append(append(args, "--"), o.Argv...)
	}
	return plain.Command(args...)
}

// remaining lists the work for each feature without a receipt, and each other failed test. Of a run in doubt, only the failures are known.
func (p *proved) remaining(s stored, again string) (all []Work) {
	unproving := map[coverage.Ref][]proving.Proof{}
	for _, proof := range slices.Concat(p.run.Failed(), p.run.Unrun) {
		ref := coverage.Ref{Spec: proof.Feature, Rule: proof.Rule}
		unproving[ref] = append(unproving[ref], proof)
	}
	for _, f := range p.features {
		add := func(rule, todo, command string) {
			all = append(all, Work{Feature: f.Spec.Name, Rule: rule, Todo: todo, Command: cmp.Or(command, again)})
		}
		for _, rule := range f.Rules {
			if rule.State == coverage.Fail || p.believed() && (rule.State == coverage.Unproved || rule.State == coverage.Stale) {
				todo, command := workFor(rule, unproving[coverage.Ref{Spec: rule.From.Name, Rule: rule.ID}])
				add(rule.Key, todo, command)
			}
		}
		if files := s.earlier[f.Spec.Name]; len(files) > 0 {
			add("", "it also rests on proofs from an earlier run, in "+plain.List(files)+"; run those tests too or, if they are gone, delete their proofs",
				plain.Command(append([]string{"rm"}, files...)...))
		}
		if f.Total == 0 {
			add("", "write a rule that is not deferred, under \"## Rules\" in "+f.Spec.Path, "")
		}
	}
	for _, failure := range p.run.Unmarked {
		all = append(all, Work{Todo: failure.Name() + " fails; mend the code or the test", Command: cmp.Or(rerun(failure.Package, failure.Test), again)})
	}
	return all
}

// workFor is given the rule's tests that failed, and then those that did not run.
func workFor(rule coverage.Rule, tests []proving.Proof) (todo, command string) {
	id := "PROOF-" + strings.TrimPrefix(rule.ID, "RULE-")
	at := slices.IndexFunc(rule.From.Proofs, func(plan spec.Proof) bool { return slices.Contains(plan.Rules, rule.ID) })
	if at >= 0 {
		id = rule.From.Proofs[at].ID
	}
	switch {
	case rule.State == coverage.Fail:
		return fmt.Sprintf("%s fails; mend the code, the test or the rule", tests[0].TestName), rerun(tests[0].Package, tests[0].TestName)
	case len(tests) > 0:
		return fmt.Sprintf("%s was skipped (%s); give it what it needs to run", tests[0].TestName, cmp.Or(tests[0].Output, "it gave no reason")), rerun(tests[0].Package, tests[0].TestName)
	}
	for _, plan := range rule.From.Proofs {
		if plan.Tier == spec.Manual && slices.Contains(plan.Rules, rule.ID) {
			return fmt.Sprintf("carry out %s by hand", plan.ID), plain.Command("surety", "specs", "stamp", rule.From.Name, plan.ID)
		}
	}
	return fmt.Sprintf("write a test marked [proof:%s:%s:%s] that shows: %s", rule.From.Name, id, rule.ID, rule.Text), ""
}

// rerun is the command for one Go test, or empty for any other.
func rerun(pkg, test string) string {
	if pkg == "" {
		return ""
	}
	return plain.Command("go", "test", "-count=1", "-v", "-run", gotest.Pattern(test), pkg)
}
