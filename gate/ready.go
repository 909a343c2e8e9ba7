package gate

import (
	"context"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/config"
)

// Verdict is the decision about the input as it is now.
type Verdict struct {
	Outcome string `json:"outcome"` // ready or blocked
	// Finding says that a required check is known to have failed, and not merely unfinished.
	Finding bool `json:"finding"`
	// Worktree says that the verdict is about uncommitted changes, and so about no commit.
	Worktree bool       `json:"worktree"`
	Reasons  []string   `json:"reasons"`
	Checks   []Standing `json:"checks"`
	// Warnings name the changed files that outputs hide. They do not change the outcome.
	Warnings []string `json:"warnings,omitempty"`
	// PolicyFrom is the commit that [ReadyOptions.PolicyFrom] named.
	PolicyFrom string `json:"policyFrom,omitempty"`
}

// ReadyOptions say by whose rules a verdict is reached.
type ReadyOptions struct {
	// PolicyFrom names a revision whose required checks and policy hold beside the project's own.
	PolicyFrom string
}

// Ready decides ready or blocked. It writes nothing.
func (p Project) Ready(ctx context.Context, opts ReadyOptions) (Verdict, error) {
	r, err := p.rule(ctx, opts)
	if err != nil {
		return Verdict{}, err
	}
	return r.view(ctx), nil
}

// ruling is a decision, and all that it was made from.
type ruling struct {
	ready.Inherited
	// own is the project's config as it is now, and root its folder. If it is gone, own is nil.
	own                        *config.Config
	root, evidence, policyFrom string
	// checks and the verdict's standings are parallel.
	checks []gathered
}

// gathered is a check and its history. The fault says why there is none.
type gathered struct {
	declared.Check
	known ready.Check
	fault error
	// hides says why a revision's check may not leave out the outputs that a change adds.
	hides string
}

func gather(ctx context.Context, c *config.Config, evidence string) (all []gathered) {
	for _, check := range declared.FromConfig(ctx, c) {
		known, fault := attempt.Gather(store.Open(evidence), check)
		all = append(all, gathered{Check: check, known: known, fault: fault})
	}
	return all
}

func policyOf(c *config.Config) ready.Policy {
	return ready.Policy{BlockPassAfterFailure: c.Policy.PassAfterFailure == config.PolicyBlock, BlockWaivers: c.Policy.Waivers == config.PolicyBlock}
}

func (p Project) rule(ctx context.Context, opts ReadyOptions) (r ruling, err error) {
	if opts.PolicyFrom != "" {
		return p.inherit(ctx, opts.PolicyFrom)
	}
	if r.own, err = p.config(ctx); err != nil {
		return r, err
	}
	r.root = r.own.Root
	if r.evidence, err = p.evidence(ctx, r.root); err != nil {
		return r, err
	}
	r.checks = gather(ctx, r.own, r.evidence)
	known := make([]ready.Check, len(r.checks))
	for i, check := range r.checks {
		known[i] = check.known
	}
	r.Verdict, r.Origins = ready.Decide(known, policyOf(r.own)), make([]ready.Origin, len(known))
	return r, context.Cause(ctx)
}

func (r ruling) view(ctx context.Context) Verdict {
	v := Verdict{Outcome: "blocked", Finding: r.Finding, Reasons: codes(r.Reasons), PolicyFrom: r.policyFrom, Warnings: r.hidden(ctx)}
	if r.Ready {
		v.Outcome = "ready"
	}
	for i, s := range r.Checks {
		check := r.checks[i]
		standing := viewStanding(check.Check, s)
		standing.Differs, standing.Message = r.Origins[i].Differs, check.hides
		standing.list(r.evidence, check.known, check.fault)
		v.Worktree = v.Worktree || (standing.Required && check.Input.Mode == receipt.Worktree)
		v.Checks = append(v.Checks, standing)
	}
	return v
}

func (r ruling) hidden(ctx context.Context) []string {
	checks := make([]declared.Check, len(r.checks))
	for i, check := range r.checks {
		checks[i] = check.Check
	}
	return declared.Hidden(ctx, checks)
}
