package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

// The outcomes of a check that a receipt can be held to.
const passed, failed, waived = "pass", "fail", "waived"

// fails holds also for a pass that the project's policy does not take, because it follows a failure.
func fails(c gate.Surveyed) bool { return c.Outcome == failed || (c.AfterFailure && c.Blocks) }

// launched says that the command was started on this input.
func launched(c gate.Surveyed) bool {
	return slices.ContainsFunc(c.Attempts, func(a gate.Attempt) bool { return a.State != "refused" })
}

// standing says in a few words where a check stands.
func standing(c gate.Surveyed) string {
	text := c.Outcome
	switch {
	case c.Outcome == passed:
		text = "passed"
	case c.Outcome == failed:
		text = "failed"
	case c.Waiver != nil:
		text = "waived by " + c.Waiver.Author + ": " + c.Waiver.Reason
		if launched(c) {
			text += " (its last attempt: " + c.Attempts[len(c.Attempts)-1].State + ")"
		}
	case c.Outcome == "error":
		text = "no result"
	}
	if c.AfterFailure {
		text += " after a failure on this input"
	}
	if len(c.Reasons) > 0 && c.Outcome != failed {
		text += " (" + strings.Join(c.Reasons, ", ") + ")"
	}
	return text
}

func evidence(c gate.Surveyed) string {
	on := map[string]string{"committed": "commit", "worktree": "uncommitted worktree", "source-only": "source-only files"}[c.Input.Mode]
	if on == "" {
		return c.Label + ": " + standing(c)
	}
	return c.Label + " on " + on + " " + short(c.Input.ID) + ": " + standing(c)
}

// named returns the checks that a command is. A label narrows them, and never stands in for a wrong command.
func (j *judge) named(command form.Command) []gate.Surveyed {
	all := slices.DeleteFunc(slices.Clone(j.Checks), func(c gate.Surveyed) bool { return !command.Names(c.Label, c.Argv) })
	label := cmp.Or(command.Label, command.Spelling)
	if slices.ContainsFunc(j.Checks, func(c gate.Surveyed) bool { return c.Label == label }) {
		return slices.DeleteFunc(all, func(c gate.Surveyed) bool { return c.Label != label })
	}
	return all
}

// worst rules on a command by the check that it fits least.
func worst(checks []gate.Surveyed, ifNone ruling, rule func(gate.Surveyed) ruling) ruling {
	if len(checks) == 0 {
		return ifNone
	}
	rank := func(r ruling) int { return slices.Index([]Outcome{"", Incomplete, Finding}, r.effect) }
	r := rule(checks[0])
	for _, c := range checks[1:] {
		if next := rule(c); rank(next) > rank(r) {
			r = next
		}
	}
	return r
}

func (j *judge) run(item form.Item) ruling {
	if item.Said == form.Omitted || item.Said == form.Waived {
		return j.notRun(item)
	}
	none := unsupported("no check has this label or exactly this command, so it has no receipt; declare it in surety.yaml or a --manifest, and record it with `surety run`")
	if item.Said == form.Failed {
		none.effect = Finding
	}
	return worst(j.named(item.Command), none, func(c gate.Surveyed) ruling {
		switch {
		case c.Outcome == passed && item.Said == form.Failed, c.Outcome == failed && item.Said == form.Passed:
			return contradicted(evidence(c))
		case c.Outcome == failed && item.Said == form.Ran && !j.admits(c) && j.favourable():
			return contradicted(evidence(c) + ", which the receipt does not say")
		case fails(c) && c.Required:
			return checked(evidence(c)).with(Finding)
		case c.Outcome == failed:
			return checked(evidence(c) + "; it is informational")
		case c.Outcome == passed:
			j.shown = true
			return checked(evidence(c))
		case c.Outcome == waived && item.Said == form.Passed && launched(c) && c.Attempts[len(c.Attempts)-1].Outcome == failed:
			return contradicted(evidence(c))
		}
		return unsupported(evidence(c) + "; record it with `surety run " + c.Label + "`")
	})
}

// admits says whether the receipt says anywhere that a check failed.
func (j *judge) admits(c gate.Surveyed) bool {
	return slices.ContainsFunc(j.mentions(c), func(item form.Item) bool { return item.Said == form.Failed })
}

func (j *judge) mentions(c gate.Surveyed) []form.Item {
	return slices.DeleteFunc(j.receipt.Of(form.Run, form.NotRun, form.Checks), func(item form.Item) bool {
		return !slices.ContainsFunc(j.named(commandOf(item)), func(other gate.Surveyed) bool { return other.Label == c.Label && other.Source == c.Source })
	})
}

func commandOf(item form.Item) form.Command {
	if item.Field == form.Checks {
		return form.Command{Spelling: item.Value, Said: form.Ran}
	}
	return item.Command
}

func (j *judge) notRun(item form.Item) ruling {
	return worst(j.named(item.Command), taken("no check has this label or command"), func(c gate.Surveyed) ruling {
		switch {
		case c.Outcome == passed || c.Outcome == failed || (item.Said == form.Waived && c.Outcome != waived):
			return contradicted(evidence(c))
		case c.Blocks:
			return checked(evidence(c) + "; it is required").with(Incomplete)
		}
		return checked(evidence(c))
	})
}

// checkRun rules on a name, which may be a check's, a policy's or the author's own.
func (j *judge) checkRun(item form.Item) ruling {
	item.Command = commandOf(item)
	switch {
	case len(j.named(item.Command)) > 0 || strings.Contains(item.Value, " "):
		return j.run(item)
	case !slices.Contains(form.PolicyChecks, item.Value):
		return taken("no check has this label")
	case len(j.Policies) == 0:
		return unsupported("no policy is in force; pass --policy")
	case !slices.Contains(policyChecks(j.Policies), item.Value):
		return taken("the policy has no rule of this kind")
	}
	return checked("repeated now")
}

// omissions adds what the receipt ought to say.
func (j *judge) omissions() {
	for _, c := range j.Checks {
		if !c.Required || len(j.mentions(c)) > 0 {
			continue
		}
		switch text := "the required check " + c.Label + " is left out"; {
		case fails(c):
			j.say(form.Run, 0, text, contradicted(evidence(c)))
		case c.Blocks || (c.Outcome == waived && !j.discloses(c.Label)):
			j.say(form.NotRun, 0, text, unsupported(evidence(c)))
		}
	}
	if !j.shown {
		j.say(form.Run, 0, "some command passed", unsupported("the receipt names none that has a verified receipt for this input"))
	} else if !slices.ContainsFunc(j.Checks, func(c gate.Surveyed) bool { return c.Required }) {
		j.say(form.Run, 0, "some check is required", unsupported("every check is informational"))
	}
	if failing := claimsThatAre(claims.Failing, j.Claims); len(failing) > 0 {
		j.say(form.Unverified, 0, "no claim of the register is failing", contradicted(plain.List(failing)+"; see `surety claims check`"))
	}
	if len(j.StaleFailures) > 0 {
		j.say(form.Unverified, 0, "no claim of the register is failing", unsupported(j.list(j.StaleFailures)+" failed when last checked, on other files; run `surety check`"))
	}
	for _, status := range []claims.Status{claims.Stale, claims.NotRun, claims.Incomplete, claims.NotVerified, claims.Planned} {
		if ids := claimsThatAre(status, j.Claims); len(ids) > 0 {
			j.report.Unverified = append(j.report.Unverified, "claims of the register that are "+string(status)+": "+j.list(ids))
		}
	}
}

func claimsThatAre(status claims.Status, all []claims.Claim) (ids []string) {
	for _, claim := range all {
		if claim.Status == status {
			ids = append(ids, claim.ID)
		}
	}
	return ids
}

func (j *judge) discloses(label string) bool {
	return slices.ContainsFunc(j.receipt.Of(form.Unverified), func(item form.Item) bool {
		return strings.Contains("_"+form.Key(item.Text)+"_", "_"+form.Key(label)+"_")
	})
}
