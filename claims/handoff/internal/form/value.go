package form

import (
	"regexp"
	"slices"
	"strings"
)

// The verdicts, as v1 spells them, and the one that only an audit has.
const (
	Favourable    = "no_blocking_findings"
	NeedsFollowUp = "needs_followup"
	Changes       = "changes_requested"
	Incomplete    = "incomplete"
)

// Levels are those of risk and confidence, and Severities those of findings.
var (
	Levels     = []string{"low", "medium", "high"}
	Severities = []string{"critical", "high", "medium", "low"}
)

// Blocks reports whether a finding of this severity rules out a favourable verdict.
func Blocks(severity string) bool { return severity == "critical" || severity == "high" }

// A line of text has each code span between these two, which no text of a receipt can hold.
const opens, closes = "\x01", "\x02"

var (
	withoutMarks = strings.NewReplacer(opens, "", closes, "")
	asBackticks  = strings.NewReplacer(opens, "`", closes, "`")
	codeSpan     = regexp.MustCompile("\x01([^\x02]*)\x02")
	placeholder  = regexp.MustCompile(`(?i)^(todo|tbd|\.\.\.|…|<[^<>]*>|claude-code \| codex \| other|manual\|log\|.*|repo\|mcp-server\|.*)$`)
	nothing      = regexp.MustCompile(`(?i)^[(_*]*(none|nothing|n/a|no findings|-|—)[.)_*]*$`)
	severity     = regexp.MustCompile(`(?i)^\W*(?:severity\W+)?(critical|high|medium|low|blocking|blocker)(?: severity)?\**(?:[:\])]| [-–—] )\W*?\s*`)
	choices      = regexp.MustCompile(`[/|]`)
	remark       = regexp.MustCompile(`[.,;:(–—]| - `)
)

// verdicts maps each spelling, with its punctuation dropped.
var verdicts = map[string]string{
	"noblockingfindings": Favourable, "pass": Favourable,
	"needsfollowup": NeedsFollowUp, "needshumanfollowup": NeedsFollowUp,
	"changesrequested": Changes, "fail": Changes,
	"incomplete": Incomplete,
}

var levels = map[string]string{"low": "low", "medium": "medium", "high": "high"}

func squash(text string) string { return strings.ReplaceAll(Key(text), "_", "") }

// choose reads one of some words, which a remark may follow. Several of them are a template's list.
func choose(text string, words map[string]string) (value string, several bool) {
	offered := slices.DeleteFunc(choices.Split(text, -1), func(part string) bool { return words[squash(part)] == "" })
	return words[squash(remark.Split(text, 2)[0])], len(offered) > 1
}

// Severity splits the severity from the start of a finding. It is empty if there is none.
func Severity(finding string) (level, rest string) {
	found := severity.FindStringSubmatch(finding)
	if found == nil {
		return "", finding
	} else if level = strings.ToLower(found[1]); !slices.Contains(Severities, level) {
		level = "high"
	}
	return level, finding[len(found[0]):]
}

// add reads one value of a field.
func (r *reader) add(field Field, line, last int, marked string) {
	bare := strings.TrimSpace(withoutMarks.Replace(marked))
	item := Item{Field: field, Line: line, Last: last, Text: strings.TrimSpace(asBackticks.Replace(marked)), Value: bare}
	switch {
	case bare == "":
		return
	case placeholder.MatchString(strings.TrimSpace(marked)):
		item.Unfilled = true
	case field == Verdict:
		r.choice(&item, verdicts, `"no blocking findings", "needs human follow-up" or "changes requested"; in an audit "pass", "fail" or "incomplete"`)
	case field == Risk || field == Confidence:
		r.choice(&item, levels, "low, medium or high")
	case nothing.MatchString(strings.TrimSpace(marked)):
		if field != Accepted && field != Changed {
			return
		}
	case field == Run || field == NotRun:
		for _, item.Command = range commands(marked, field == NotRun) {
			item.Text = item.String()
			r.Items = append(r.Items, item)
		}
		return
	case field == Accepted || field == Excluded || field == Changed:
		item.Paths, item.Vague = paths(marked, field == Accepted)
	case field == Findings:
		item.Value, marked = Severity(marked)
		item.Cites = citations(marked, false)
	case field == Inspected:
		item.Cites = citations(marked, true)
	}
	r.Items = append(r.Items, item)
}

func (r *reader) choice(item *Item, words map[string]string, allowed string) {
	said := item.Value
	if item.Value, item.Unfilled = choose(said, words); item.Value == "" && !item.Unfilled {
		r.Fail(r.at(item.Line), "the %s must be %s", item.Field, allowed)
	}
	// A remark must not take back a favourable verdict.
	for spelling, verdict := range verdicts {
		if item.Value == Favourable && (verdict == NeedsFollowUp || spelling == "changesrequested") && strings.Contains(squash(said), spelling) {
			item.Unfilled = true
		}
	}
}
