package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/facts"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/policy"
	"github.com/surety/surety/internal/plain"
)

// The rules of a policy, as checks_blocked names them.
const (
	restrictedPath = "restricted_path"
	secretPattern  = "secret_pattern"
	blockedTool    = "blocked_tool"
	requiredField  = "required_receipt_field"
)

// allowingOwnWords exempts from the secret patterns what Surety itself writes into a receipt.
func allowingOwnWords(f facts.Facts) policy.Set {
	ids := append(slices.Collect(maps.Keys(f.Commits)), f.Head, f.Diff.Base)
	const fullID = 40
	return f.Policies.Allowing(append(where(ids, func(id string) bool { return len(id) >= fullID && commitID.MatchString(id) }), facts.OwnWords...)...)
}

// enforcement is what the policies make of a change.
type enforcement struct {
	policy.Set
	blocks []form.Block
	// found has each block, as a receipt lists it.
	found map[string]bool
	// unenforced is beyond Surety. A gap is within its reach, and was missed this time.
	unenforced, gaps []string
}

// block takes a target whose parts are redacted.
func (e *enforcement) block(rule, target string) {
	b := form.Block{Rule: rule, Target: plain.Line(target), Status: "blocked_by_policy"}
	if !e.found[b.String()] {
		e.blocks, e.found[b.String()] = append(e.blocks, b), true
	}
}

// tools takes what [policy.Set.Blocked] says of a command.
func (e *enforcement) tools(command string, tools []string, sure bool) {
	for _, tool := range tools {
		e.block(blockedTool, e.Redact(tool))
	}
	if note := "blocked_tools: it cannot be told which programs are run by " + e.Redact(command); !sure && !slices.Contains(e.unenforced, note) {
		e.unenforced = append(e.unenforced, note)
	}
}

// enforce applies the policies to the diff and the recorded commands.
func enforce(f facts.Facts) *enforcement {
	e := &enforcement{Set: f.Policies, found: map[string]bool{}}
	for _, path := range where(f.Diff.Changed, e.Restricts) {
		e.block(restrictedPath, e.Redact(path))
	}
	for _, path := range f.Diff.Touched {
		if e.Restricts(path) {
			e.block(restrictedPath, e.Redact(path)+" (the receipt, or changed and put back)")
		}
		if e.Holds(path) {
			e.block(secretPattern, policy.Withheld)
		}
	}
	if ignored := where(f.Ignored, e.Restricts); len(ignored) > 0 {
		e.unenforced = append(e.unenforced, "restricted_paths: git ignores these, so no change to them shows: "+plain.List(redactAll(e.Set, ignored)))
	}
	if len(f.Undeclared) > 0 {
		e.gaps = append(e.gaps, "not searched for blocked tools: "+plain.List(redactAll(e.Set, f.Undeclared))+", which ran on this input; pass the --manifest that declares them")
	}
	for _, s := range f.Diff.Secrets {
		target := e.Redact(s.Path)
		if s.Line > 0 {
			target = fmt.Sprintf("%s:%d", target, s.Line)
		}
		if s.Copy != "" {
			target += " (as " + s.Copy + ")"
		}
		e.block(secretPattern, target)
	}
	for _, c := range f.Checks {
		if holdsSecret(e.Set, c.Argv) {
			e.block(secretPattern, e.Redact(c.Source)+" (the command of "+e.Redact(c.Label)+")")
		}
		if tools, sure := e.Blocked(c.Argv); launched(c) {
			e.tools("the check "+c.Label, tools, sure)
		}
	}
	for _, key := range e.All(func(p policy.Policy) []string { return p.Unenforced }) {
		e.unenforced = append(e.unenforced, "policy key "+e.Redact(key))
	}
	if len(f.Diff.Unscanned) > 0 {
		e.gaps = append(e.gaps, fmt.Sprintf("not searched for secrets, as past the %s limit of %d MiB, unreadable or another repository: %s",
			facts.ScanLimit.Name, facts.ScanLimit.MiB, plain.List(redactAll(e.Set, f.Diff.Unscanned))))
	}
	for _, fault := range f.OldPolicies {
		e.gaps = append(e.gaps, "the base's policy cannot be applied: "+fault)
	}
	return e
}

func holdsSecret(policies policy.Set, argv []string) bool {
	return policies.Holds(argv...) || policies.Holds(plain.Command(argv...), strings.Join(argv, " "))
}

// holdsSecret also covers an item that shares a line with a secret, which may run on into it.
func (j *judge) holdsSecret(item form.Item) bool {
	return j.Policies.Holds(item.Text, item.Value) || j.Policies.Holds(item.Paths...) || slices.ContainsFunc(j.secretLines, func(m policy.Match) bool {
		return m.First <= max(item.Line, item.Last) && item.Line <= m.Last
	})
}

// withholds says whether an item's text may not be shown. A pattern may match only the first line of a
// key, so what follows a secret is withheld too, up to the next known field. Items must come in order.
func (j *judge) withholds(item form.Item) bool {
	if j.holdsSecret(item) {
		j.secretIn = item.Field
	} else if item.Field != j.secretIn && item.Field != form.Other {
		j.secretIn = ""
	}
	return j.secretIn != ""
}

// policyChecks are the names of those checks for which some policy has a rule.
func policyChecks(policies policy.Set) []string {
	has := map[string]bool{
		form.PolicyLoaded: len(policies) > 0, form.SecretsChecked: policies.Scans(), form.ToolsChecked: policies.BlocksTools(),
		form.PathsChecked: slices.ContainsFunc(policies, func(p policy.Policy) bool { return len(p.RestrictedPaths) > 0 }),
	}
	return where(form.PolicyChecks, func(name string) bool { return has[name] })
}

// enforce adds what the policies make of the receipt itself, and says each breach that it leaves out.
func (j *judge) enforce() {
	e := enforce(j.Facts)
	file := e.Redact(j.report.File)
	for _, m := range j.secretLines {
		e.block(secretPattern, fmt.Sprintf("%s:%d", file, m.First))
	}
	for _, item := range j.receipt.Items {
		if e.Holds(item.Text, item.Value) && item.Field != form.Changed && item.Field != form.Blocked {
			e.block(secretPattern, fmt.Sprintf("%s:%d", file, item.Line))
		}
		if command := commandOf(item); command.Said != "" && command.Said != form.Omitted && command.Said != form.Waived && len(j.named(command)) == 0 {
			tools, _ := e.BlockedInScript(command.Spelling)
			e.tools("", tools, true) // a command without a receipt is unsupported in any case
		}
	}
	for _, name := range e.All(func(p policy.Policy) []string { return p.RequiredFields }) {
		if present, filled := j.receipt.Has(name); !present {
			e.block(requiredField, e.Redact(name))
		} else if !filled {
			j.say(form.Other, 0, name, unsupported("not filled in, and the policy requires it"))
		}
	}
	listed := map[string]bool{}
	for _, item := range j.receipt.Of(form.Blocked) {
		listed[item.Value] = true
	}
	for _, b := range e.blocks {
		if !listed[b.String()] {
			j.say(form.Blocked, 0, "the policy is kept", contradicted(b.Rule+" at "+b.Target+remedy(b)))
		}
	}
	for _, gap := range e.gaps {
		j.say(form.Blocked, 0, "the policy is kept", unsupported(gap))
	}
	j.report.Blocked, j.report.Unverified, j.breaches = e.blocks, e.unenforced, e.found
	j.report.Policies = e.All(func(p policy.Policy) []string { return []string{p.Name} })
}

func remedy(b form.Block) string {
	switch {
	case b.Rule == requiredField:
		return "; add it to the receipt"
	case b.Rule == secretPattern && strings.Contains(b.Target, " (as committed"):
		return "; take it out of the commits, not only the file"
	}
	return ""
}

func (j *judge) blocked(item form.Item) ruling {
	if j.breaches[item.Value] {
		return checked("the policy forbids it").with(Finding)
	}
	return taken("the diff and the recorded commands do not show it").with(Incomplete)
}

func (j *judge) policyFile(item form.Item) ruling {
	switch {
	case j.PolicyFiles[item.Value]:
		return checked("")
	case j.isTemplate():
		return unsupported("there is no such file")
	}
	return contradicted("there is no such file; a path starts at the top of the checkout")
}

func (j *judge) policyVersion(item form.Item) ruling {
	switch {
	case len(j.Policies) == 0:
		return unsupported("no policy is in force; pass --policy")
	case !slices.ContainsFunc(j.Policies, func(p policy.Policy) bool { return !p.Old && p.Version == item.Value }):
		return contradicted("the policy has version " + j.Policies.Redact(j.Policies[0].Version))
	}
	return checked("")
}
