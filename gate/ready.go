package gate

import (
	"cmp"
	"context"
	"os/user"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/git"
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

// Standing is where one declared check stands.
type Standing struct {
	Label string `json:"label"`
	// Outcome is pass, fail, skipped, error, waived, running or pending; or changed, under another revision's policy.
	Outcome  string   `json:"outcome"`
	Required bool     `json:"required"`
	Blocks   bool     `json:"blocks"`
	Reasons  []string `json:"reasons"`
	// Differs names the keys in which a changed check departs from the policy's revision.
	Differs []string `json:"differs,omitempty"`
	// Message says why the input or the history could not be read, which import blocks the check,
	// or which tracked files a change hides from it.
	Message string `json:"message,omitempty"`
	Input   Input  `json:"input"`
	// RequiredTests are the tests that a pass must include.
	RequiredTests []string `json:"requiredTests"`
	// AfterFailure says that the check passed, and that another attempt on this input did not.
	AfterFailure bool `json:"afterFailure"`
	// Waiver is the one in force. Attempts and Waivers are all for this input, oldest first; imported
	// attempts come last.
	Waiver   *Waiver   `json:"waiver"`
	Attempts []Attempt `json:"attempts"`
	Waivers  []Waiver  `json:"waivers"`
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
		standing := Standing{
			Label: check.Label, Outcome: string(s.Outcome), Required: !check.Informational, Blocks: !check.Informational && !s.Satisfied,
			Reasons: codes(s.Reasons), Input: viewInput(check.Input), AfterFailure: s.AfterFailure, RequiredTests: check.Produce.RequiredTests,
			Differs: r.Origins[i].Differs, Message: check.hides,
		}
		v.Worktree = v.Worktree || (standing.Required && check.Input.Mode == receipt.Worktree)
		if s.Waiver != nil {
			standing.Waiver = new(viewWaiver(check.Subject(), *s.Waiver))
		}
		if check.fault != nil {
			standing.Message = inEvidence(r.evidence, check.fault).Error()
		} else {
			standing.list(r.evidence, check.known)
		}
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

func (s *Standing) list(evidence string, known ready.Check) {
	chain := known.Chain
	if s.Blocks && s.Outcome != string(ready.Changed) {
		s.Message = beyondRunning(known)
	}
	for _, a := range chain.Everywhere() {
		s.Attempts = append(s.Attempts, viewAttempt(evidence, a))
	}
	for _, w := range chain.Waivers {
		s.Waivers = append(s.Waivers, viewWaiver(chain.Subject, w))
	}
}

// beyondRunning says what blocks a check however often it is run here, if anything does.
func beyondRunning(known ready.Check) string {
	if known.Chain.Partial() {
		return store.ErrPartial.Error()
	}
	for _, a := range known.Chain.Voices(known.Declaration) {
		switch {
		case !a.Imported || a.State == history.Unfinished:
		case a.State != history.Passed:
			return "no run here overrides the imported attempt " + a.Attempt + "; mend the cause and change the input, or waive the check"
		case known.Imported[a].Status != decide.Verified:
			return "the receipt or the logs of the imported attempt " + a.Attempt + " do not verify; restore them, or import into a new history"
		}
	}
	if slices.ContainsFunc(known.Chain.Everywhere(), func(a *history.Attempt) bool { return a.State == history.Unfinished }) {
		return "no run here overrides an imported attempt that has not ended"
	}
	return ""
}

const maxWaiverText = 2000

// Waive excuses a check on the input as it is now. An empty author is git's user.name, else the login name.
func (p Project) Waive(ctx context.Context, label, reason, author string) (Waiver, error) {
	d, err := p.declare(ctx)
	if err == nil {
		err = cmp.Or(requireLabels([]string{label}, d.labels()), d.requireOutside())
	}
	if err != nil {
		return Waiver{}, err
	}
	check := d.checks[slices.Index(d.labels(), label)]
	if author == "" {
		author = whoAmI(ctx, check.Cwd)
	}
	for _, text := range []string{reason, author} {
		if strings.TrimSpace(text) == "" || !utf8.ValidString(text) || utf8.RuneCountInString(text) > maxWaiverText {
			return Waiver{}, usage("a waiver needs a --reason and an --author, each of 1 to %d characters", maxWaiverText)
		}
	}
	switch {
	case d.policy.Waivers == config.PolicyBlock:
		return Waiver{}, usage("the policy in surety.yaml allows no waivers")
	case check.Fault != nil:
		return Waiver{}, check.Fault
	}
	waiver, err := store.Open(d.evidence).Waive(ctx, check.Subject(), history.Waive{Declaration: check.Declaration(), Reason: reason, Author: author})
	if err != nil {
		return Waiver{}, inEvidence(d.evidence, err)
	}
	return viewWaiver(check.Subject(), waiver), nil
}

func whoAmI(ctx context.Context, dir string) string {
	if repo, err := git.Open(ctx, dir); err == nil {
		if name, err := repo.Output(ctx, "config", "user.name"); err == nil {
			return strings.TrimSpace(string(name))
		}
	}
	if login, err := user.Current(); err == nil {
		return login.Username
	}
	return ""
}
