package spec

import (
	"errors"
	"path"
	"regexp"
	"strings"
	"unicode"
)

var (
	heading    = pattern(`^##\s`)
	headerLine = pattern(`^>\s*([A-Za-z-]+):\s*(.*)$`)
	ruleLine   = pattern(`^-\s+(RULE-[0-9]+):\s*(.+)$`)
	ruleTag    = pattern(`(?i)\((deferred|confirmed|assumed\s*—(?:[^()]|\([^()]*\))*)\)$`)
	proofLine  = pattern(`^-\s+(PROOF-[0-9]+)\s*\(\s*(RULE-[0-9]+(?:\s*,\s*RULE-[0-9]+)*)\s*\):\s*(.*)$`)
	tierTag    = pattern(`(?:^|\s)@(\w+)(\([^()]*\))?$`)
	stampArgs  = pattern(`^\(\s*([^,]+?)\s*,\s*([0-9]{4}-[0-9]{2}-[0-9]{2})\s*,\s*([0-9a-fA-F]+)\s*\)$`)
	bullet     = pattern(`^\s*(?:[-*+]|[0-9]+[.)])\s|^\W*(?:RULE|PROOF)-[0-9]+\s*[:(]`)
	newBlock   = pattern("^\\s*(?:$|>|#+(?:\\s|$)|<!--|```|---)")
	// The commas of a pathspec's magic, as in ":(glob,icase)", separate nothing.
	listItem = pattern(`\s*:\([^)]*\)[^,]*|[^,]+`)
)

// pattern compiles an expression whose \s is any space, as pasted text has those that do not break.
func pattern(expr string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(expr, `\s`, `[\s\pZ]`))
}

const (
	rulesHeading = "## Rules"
	proofHeading = "## Proof"
)

// Parse reads the spec at this slash path from its text, which has LF line ends.
func Parse(file, text string) (*Spec, error) {
	s := &Spec{
		Name:   Stem(file),
		Path:   file,
		Anchor: strings.Contains(file, "/_anchors/") || strings.HasPrefix(strings.TrimSpace(text), "# Anchor:"),
		Lines:  map[string]int{},
		ruleAt: map[string]int{},
	}
	var faults []error
	section := ""
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line, at := strings.TrimRightFunc(line, unicode.IsSpace), i+1
		switch {
		case strings.Contains(line, "\r"):
			faults = append(faults, Fault(file, at, "a line ends in CR alone; save the file with LF or CRLF"))
		case heading.MatchString(line):
			section = strings.Join(strings.Fields(line), " ")
		case strings.HasPrefix(line, ">"):
			s.header(line, at)
		case section == proofHeading:
			s.proof(line, at)
		case section == rulesHeading:
			rule, ok := s.rule(line, at)
			if first, repeated := s.Rule(rule.ID); repeated {
				faults = append(faults, Fault(file, at, "%s is repeated from line %d; give each rule its own number", rule.ID, first.Line))
			} else if ok {
				rule.Text += wrapped(lines[at:])
				s.ruleAt[rule.ID] = len(s.Rules)
				s.Rules = append(s.Rules, rule)
			}
		case ruleLine.MatchString(line):
			s.warn(at, "this rule does not count: it is not under %q", rulesHeading)
		}
	}
	if len(s.Rules) == 0 {
		s.warn(0, "no rules: write '- RULE-1: text' under %q", rulesHeading)
	}
	for _, proof := range s.Proofs {
		for _, id := range proof.Rules {
			if _, ok := s.Rule(id); !ok {
				s.warn(proof.Line, "%s names %s, which this spec does not have", proof.ID, id)
			}
		}
	}
	return s, errors.Join(faults...)
}

// Stem is the name of the spec at this slash path.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), ".md") }

func (s *Spec) warn(line int, format string, args ...any) {
	s.Warnings = append(s.Warnings, s.Warn(line, format, args...))
}

func (s *Spec) header(line string, at int) {
	m := headerLine.FindStringSubmatch(line)
	if m == nil {
		return
	}
	key, value := m[1], m[2]
	if first := s.Lines[key]; first != 0 {
		if key == "Requires" || key == "Scope" {
			s.warn(at, "this %s is ignored: only the one on line %d counts", key, first)
		}
		return
	}
	s.Lines[key] = at
	switch key {
	case "Requires":
		s.Requires = list(value)
	case "Scope":
		s.Scope = list(value)
	case "Source":
		s.Source = value
	case "Path":
		s.SourcePath = value
	case "Pinned":
		s.Pinned = value
	case "Global":
		global := strings.EqualFold(value, "true")
		if s.Global = global && s.Anchor; global && !s.Anchor {
			s.warn(at, "Global is ignored: only an anchor can be global")
		}
	}
}

// list splits at commas, and drops blanks and repeats.
func list(value string) []string {
	var items []string
	seen := map[string]bool{}
	for _, item := range listItem.FindAllString(value, -1) {
		if item = strings.TrimSpace(item); item != "" && !seen[item] {
			items, seen[item] = append(items, item), true
		}
	}
	return items
}

func (s *Spec) rule(line string, at int) (Rule, bool) {
	m := ruleLine.FindStringSubmatch(line)
	if m == nil {
		if bullet.MatchString(line) {
			s.warn(at, "this is not a rule and does not count: write '- RULE-n: text', unindented")
		}
		return Rule{}, false
	}
	rule := Rule{ID: m[1], Text: m[2], Line: at}
	if tag := ruleTag.FindStringSubmatch(rule.Text); tag != nil {
		rule.Text = strings.TrimSpace(strings.TrimSuffix(rule.Text, tag[0]))
		rule.Deferred = strings.EqualFold(tag[1], "deferred")
		if rule.Assumed = strings.Contains(tag[1], "—"); rule.Assumed {
			s.warn(at, "%s is %s; once it is checked, tag it (confirmed)", rule.ID, tag[1])
		}
	}
	return rule, true
}

// wrapped is the rest of a rule's paragraph, given the lines after the rule's. It holds no tag, but
// to change it is to reword the rule.
func wrapped(lines []string) string {
	var rest strings.Builder
	for _, line := range lines {
		if newBlock.MatchString(line) || bullet.MatchString(line) || ruleLine.MatchString(line) {
			break
		}
		rest.WriteString(" " + strings.TrimSpace(line))
	}
	return rest.String()
}

func (s *Spec) proof(line string, at int) {
	m := proofLine.FindStringSubmatch(line)
	if m == nil {
		if bullet.MatchString(line) && strings.Contains(line, "PROOF-") {
			s.warn(at, "this is not a proof line: write '- PROOF-n (RULE-n): text', unindented")
		}
		return
	}
	proof := Proof{ID: m[1], Rules: list(m[2]), Text: m[3], Tier: "unit", Line: at}
	if tag := tierTag.FindStringSubmatch(proof.Text); tag != nil {
		proof.Text, proof.Tier = strings.TrimSpace(strings.TrimSuffix(proof.Text, tag[0])), tag[1]
		if proof.Tier == Manual && tag[2] != "" {
			if args := stampArgs.FindStringSubmatch(tag[2]); args != nil {
				proof.Stamp = &Stamp{Email: args[1], Date: args[2], Commit: args[3]}
			} else {
				s.warn(at, "%s counts as unstamped: a stamp is @manual(email, YYYY-MM-DD, commit)", proof.ID)
			}
		}
	}
	s.Proofs = append(s.Proofs, proof)
}

// WithoutStamp is a proof line less its trailing space and its manual tag, stamped or not.
func WithoutStamp(line string) string {
	line = strings.TrimRightFunc(line, unicode.IsSpace)
	if tag := tierTag.FindStringSubmatch(line); tag != nil && tag[1] == Manual {
		line = strings.TrimRightFunc(strings.TrimSuffix(line, tag[0]), unicode.IsSpace)
	}
	return line
}
