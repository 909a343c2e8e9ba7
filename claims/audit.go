package claims

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/guide"
	"github.com/surety/surety/internal/result"
)

// Finding is a fault of the register itself, whatever the results say.
type Finding struct {
	Code string `json:"code"`
	// Outcome is Fail, except that cited work which is not there to be run is Inconclusive, as its result is.
	Outcome result.Outcome `json:"outcome"`
	File    string         `json:"file"`
	Line    int            `json:"line"`
	Message string         `json:"message"`
}

// String gives the finding as FILE:LINE: MESSAGE.
func (f Finding) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// Facts is what the files say. Whatever it lacks counts against the register.
type Facts struct {
	// Files lists the tree.
	Files []string
	// Documents holds the guides and the quoted files, and Unreadable says why one is not there.
	Documents  map[string]*guide.Document
	Unreadable map[string]string
	// Absent says, by cited result id, what that work needs and the files lack.
	Absent map[string]string
	// Page is the text of the generated page's file, and FreshPage what the config gives now.
	Page, FreshPage string
}

type audit struct {
	config   *config.Config
	facts    Facts
	findings []Finding
	changes  []Change
}

// Audit holds the register to the files. The changes are those of its findings that a review can settle.
func Audit(c *config.Config, facts Facts) ([]Finding, []Change) {
	a := &audit{config: c, facts: facts}
	a.guideFiles()
	a.rules(a.quotes())
	a.evidence()
	a.assumptions()
	a.page()
	slices.SortStableFunc(a.findings, func(x, y Finding) int { return cmp.Or(cmp.Compare(x.File, y.File), x.Line-y.Line) })
	return a.findings, a.changes
}

func (a *audit) fail(code string, at config.Pos, format string, args ...any) {
	a.findings = append(a.findings, Finding{code, result.Fail, at.File, max(at.Line, 1), fmt.Sprintf(format, args...)})
}

func (a *audit) evidence() {
	exists := map[string]bool{}
	for _, file := range a.facts.Files {
		for ; !exists[file]; file = path.Dir(file) {
			exists[file] = true
		}
	}
	for _, claim := range a.config.Claims {
		if claim.Status == config.StatusPlanned {
			if claim.Phase == "" {
				a.fail("phase-missing", claim.Pos, "claim %q is planned, but has no phase; say when it is due", claim.ID)
			}
			continue // Its evidence need not exist yet.
		}
		for _, p := range claim.Paths {
			if !exists[p.Text] {
				a.fail("path-missing", p.Pos, "claim %q: the evidence path %s is missing, or ignored by git", claim.ID, p.Text)
			}
		}
		for _, id := range claim.Evidence {
			if why := a.facts.Absent[id]; why != "" {
				a.fail("evidence-unknown", claim.Pos, "claim %q cites %s, but %s", claim.ID, id, why)
				a.findings[len(a.findings)-1].Outcome = result.Inconclusive
			}
		}
	}
}

func (a *audit) assumptions() {
	used := map[string]bool{}
	for _, claim := range a.config.Claims {
		for _, id := range claim.Assumptions {
			used[id] = true
		}
	}
	for _, assumption := range a.config.Assumptions {
		if !used[assumption.ID] {
			a.fail("assumption-unused", assumption.Pos, "no claim makes the assumption %q; cite it or remove it", assumption.ID)
		}
	}
}

func (a *audit) page() {
	const remedy = "run surety claims page"
	settings, have, want := a.config.Assurance, a.facts.Page, a.facts.FreshPage
	switch {
	case settings.Page == "":
	case have == "":
		a.fail("page-stale", settings.Pos, "the generated page %s is missing; %s", settings.Page, remedy)
	case have != want:
		same := 0
		for same < min(len(have), len(want)) && have[same] == want[same] {
			same++
		}
		at := config.Pos{File: settings.Page, Line: 1 + strings.Count(have[:same], "\n")}
		a.fail("page-stale", at, "the generated page is stale; %s", remedy)
	}
}

// With adds the register's findings to the answer. They outrank all but a failed result.
func (a Assessment) With(findings []Finding) Assessment {
	a.Findings = findings
	fails := slices.ContainsFunc(findings, func(f Finding) bool { return f.Outcome == result.Fail })
	reason := fmt.Sprintf("the register has %d findings", len(findings))
	if len(findings) == 1 {
		reason = "the register has 1 finding"
	}
	switch {
	case fails && a.Outcome == result.Fail:
		a.Reason += ", and " + reason
	case fails:
		a.Outcome, a.Reason = result.Fail, reason
	case len(findings) > 0 && a.Outcome == result.Pass:
		a.Outcome, a.Reason = result.Inconclusive, reason
	}
	return a
}

// Unassessed is the answer when there are no results to judge, for the given reason.
func Unassessed(c *config.Config, why string) Assessment {
	a := Assess(c, result.Run{}, result.Input{})
	a.Outcome, a.Reason, a.Stale = result.Inconclusive, why, false
	for i := range a.Claims {
		if claim := &a.Claims[i]; claim.Status == Stale {
			claim.Status, claim.Reason = NotRun, "there are no results"
		}
	}
	return a
}
