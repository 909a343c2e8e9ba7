package policy

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// Withheld stands for a text that holds a secret. All of the text goes, because a pattern often
// matches only the start of a secret, or the name before it.
const Withheld = "(withheld, as it matches a secret pattern)"

// Match is the lines on which a secret lies, counted from 1.
type Match struct{ First, Last int }

func (s Set) patterns() (all []*regexp.Regexp) {
	for _, p := range s {
		all = append(all, p.SecretPatterns...)
	}
	return all
}

// Allowing returns the policies with some texts exempt from the secret patterns. A broad pattern
// would otherwise find a secret in the ids and names that every receipt holds.
func (s Set) Allowing(harmless ...string) Set {
	s = slices.Clone(s)
	for i := range s {
		s[i].harmless = append([]string{Withheld}, harmless...)
	}
	return s
}

func (s Set) lessHarmless(text string) string {
	for _, harmless := range s.All(func(p Policy) []string { return p.harmless }) {
		text = strings.ReplaceAll(text, harmless, "_")
	}
	return text
}

// Scans reports whether there is a secret pattern.
func (s Set) Scans() bool { return len(s.patterns()) > 0 }

// Secrets finds the secrets in a file's text, in order.
func (s Set) Secrets(text []byte) (matches []Match) {
	for _, pattern := range s.patterns() {
		line, offset := 1, 0
		for _, span := range pattern.FindAllIndex(text, -1) {
			found := text[span[0]:span[1]]
			start := span[1] - len(bytes.TrimLeft(found, "\n"))
			line, offset = line+bytes.Count(text[offset:start], []byte("\n")), start
			matches = append(matches, Match{line, line + bytes.Count(bytes.Trim(found, "\n"), []byte("\n"))})
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return slices.Compare([]int{a.First, a.Last}, []int{b.First, b.Last}) })
	return slices.Compact(matches)
}

// SecretsInReceipt is [Set.Secrets], less what the policies allow.
func (s Set) SecretsInReceipt(text []byte) []Match {
	return s.Secrets([]byte(s.lessHarmless(string(text))))
}

// Added keeps the matches in text that lie on a line which the old text lacks.
func Added(matches []Match, text, old []byte) []Match {
	had := map[string]bool{}
	for line := range bytes.SplitSeq(old, []byte("\n")) {
		had[string(line)] = true
	}
	lines := bytes.Split(text, []byte("\n"))
	return slices.DeleteFunc(matches, func(m Match) bool {
		return !slices.ContainsFunc(lines[m.First-1:m.Last], func(line []byte) bool { return !had[string(line)] })
	})
}

// WithoutPatterns blanks the patterns themselves in the text of a policy file, where many match their own spelling.
func (s Set) WithoutPatterns(text []byte) []byte {
	for _, pattern := range s.patterns() {
		quoted, _ := jsontext.AppendQuote(nil, strings.TrimPrefix(pattern.String(), multiline)) // it came from JSON
		text = bytes.ReplaceAll(text, quoted, []byte(`""`))
	}
	return text
}

// Holds reports whether one of the texts holds a secret. Each word is tried alone too, so that a
// pattern with ^ or $ finds its secret in a command or a sentence.
func (s Set) Holds(texts ...string) bool {
	return slices.ContainsFunc(s.patterns(), func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(texts, func(text string) bool {
			text = s.lessHarmless(text)
			words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`'\",;()", r) })
			return pattern.MatchString(text) || slices.ContainsFunc(words, pattern.MatchString)
		})
	})
}

// Redact returns the text, or [Withheld].
func (s Set) Redact(text string) string {
	if s.Holds(text) {
		return Withheld
	}
	return text
}
