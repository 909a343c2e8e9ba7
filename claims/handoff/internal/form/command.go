package form

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/surety/surety/internal/plain"
)

// Said is what a receipt says became of a command.
type Said string

// Ran leaves the result open, and Omitted the reason.
const (
	Ran     Said = "run"
	Passed  Said = "passed"
	Failed  Said = "failed"
	Omitted Said = "not run"
	Waived  Said = "waived"
)

// Command is a command that a receipt names.
type Command struct {
	// Spelling is a command line, or a check's label. Label, if set, tells checks with one command apart.
	Spelling, Label string
	Said            Said
}

func (c Command) String() string { return c.Spelling + " (" + string(c.Said) + ")" }

// Names reports whether it is a check's label, or reads as exactly its arguments.
func (c Command) Names(label string, argv []string) bool {
	if c.Spelling == label || c.Spelling == plain.Line(plain.Command(argv...)) {
		return true
	}
	if strings.ContainsAny(c.Spelling, "$#{~") {
		return false // a shell would expand it, or drop the rest
	}
	words, err := shell.Fields(c.Spelling, func(string) string { return "" })
	return err == nil && slices.Equal(words, argv)
}

const resultWords = `pass(?:ed|es)?|ok|green|succe(?:ss|eded)|fail(?:ed|s|ure)?|skipped|waived|not run`

var (
	labelled  = regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9._-]*): *$`)
	ofCheck   = regexp.MustCompile(`^\W*check ([A-Za-z0-9][A-Za-z0-9._-]*):`)
	filler    = regexp.MustCompile(`(?i)^(\[[ x]\]|\PL|\b(i|we|ran|and|then)\b)*$`)
	noteStart = regexp.MustCompile(`(?i)(?: [-–—→] | [-=]> | \(|: | (?:` + resultWords + `)\.?$)`)
	moreNote  = regexp.MustCompile(`(?i)^\s*(\d+\b|(` + resultWords + `|exit (code |status )?\d+|no failures)\W*$)`)
	// What would be a note is a command after a word that joins, or before a result of its own.
	joined    = regexp.MustCompile(`(?i)(^|[\s,;])(and then|and|then|also|plus|followed by|&&|\+) +`)
	ownResult = regexp.MustCompile(`(?i)\pL.*[ (](` + resultWords + `)\W*$`)
	// aboutIt starts words about the command before them.
	aboutIt   = regexp.MustCompile(`(?i)^\W*(\d|(a|all|an|as|both|but|each|every\w*|got|has|it|its|no|none|nothing|now|saw|so|tests?|that|the|they|this|was|which|with|` + resultWords + `|exit\w*)\b|$)`)
	noFailure = regexp.MustCompile(`(?i)\b(0|no) (tests? )?(fail\w*|errors?)`)
	// results are tried in order.
	results = []struct {
		said Said
		note *regexp.Regexp
	}{
		{Waived, regexp.MustCompile(`(?i)^\W*waived`)},
		{Omitted, regexp.MustCompile(`(?i)^\W*(skipped|pending|blocked|not[ _-](run|executed))`)},
		{Failed, regexp.MustCompile(`(?i)^\W*(fail|error)|\b[1-9]\d* (tests? )?fail|\bnot pass|\bexit(ed)?( with| code| status)* [1-9]|[✗✘❌]`)},
		{Passed, regexp.MustCompile(`(?i)\b(pass|ok\b|green|succe|exit(ed)?( with| code| status)* 0)|[✓✔✅]`)},
		{Failed, regexp.MustCompile(`(?i)\bfail`)},
	}
)

// result reads the note beside a command.
func result(note string, notRun bool) Said {
	note = noFailure.ReplaceAllString(note, "")
	said := Ran
	for _, r := range results {
		if r.note.MatchString(note) {
			said = r.said
			break
		}
	}
	if notRun && said != Waived {
		return Omitted
	}
	return said
}

// commands reads a list of commands, each perhaps in a code span, and perhaps with a note after it.
// Whatever is not plainly a note counts as a command, so that none escapes its check.
func commands(marked string, notRun bool) (found []Command) {
	var notes [][]string
	add := func(c Command, note string) { found, notes = append(found, c), append(notes, []string{note}) }
	inNote := false
	for _, entry := range entries(marked) {
		spans := codeSpan.FindAllStringSubmatchIndex(entry, -1)
		another := !notRun && !aboutIt.MatchString(joined.ReplaceAllString(entry, " ")) && (ownResult.MatchString(entry) || joined.MatchString(entry))
		if len(spans) == 0 && len(found) > 0 && ((inNote && !another) || moreNote.MatchString(entry)) {
			notes[len(notes)-1] = append(notes[len(notes)-1], entry)
			continue
		}
		before, label := strings.TrimSpace(strings.Split(entry, opens)[0]), ""
		if name := labelled.FindStringSubmatch(before); name != nil && len(spans) > 0 {
			label = name[1]
		} else if !filler.MatchString(before) {
			add(unquoted(before))
		}
		inNote = false
		for _, span := range spans {
			c, note := Command{Spelling: entry[span[2]:span[3]], Label: label}, strings.Split(entry[span[1]:], opens)[0]
			if name := ofCheck.FindStringSubmatch(note); name != nil {
				c.Label, note = name[1], note[len(name[0]):]
			}
			if at := joined.FindStringIndex(masked(note)); at != nil && !notRun && !aboutIt.MatchString(note[at[1]:]) && !filler.MatchString(note[at[1]:]) {
				add(c, note[:at[0]])
				add(unquoted(strings.TrimSpace(note[at[1]:])))
			} else {
				add(c, note)
			}
			inNote = strings.TrimSpace(note) != ""
		}
	}
	for i := range found {
		found[i].Said = result(strings.Join(notes[i], ","), notRun)
	}
	return found
}

// unquoted splits a command that is in no code span from its note.
func unquoted(text string) (c Command, note string) {
	at := len(text)
	if start := noteStart.FindStringIndex(masked(text)); start != nil {
		at = start[0]
	}
	return Command{Spelling: text[:at]}, text[at:]
}

var (
	enclosed  = regexp.MustCompile("\x01[^\x02]*\x02|(?:^|[ =])(?:'[^'\x01]*'|\"[^\"\x01]*\")|\\([^()\x01]*\\)")
	listComma = regexp.MustCompile(`[,;] `)
)

// masked hides the inside of code spans, quotes and parentheses, and keeps every offset.
func masked(text string) string {
	return enclosed.ReplaceAllStringFunc(text, func(s string) string { return s[:1] + strings.Repeat("_", len(s)-1) })
}

func entries(marked string) (list []string) {
	from := 0
	for _, comma := range listComma.FindAllStringIndex(masked(marked), -1) {
		list, from = append(list, marked[from:comma[0]]), comma[0]+1
	}
	return append(list, marked[from:])
}
