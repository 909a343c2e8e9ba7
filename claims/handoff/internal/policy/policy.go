// Package policy reads a policy file, and applies its rules to paths, text and commands. It is pure.
package policy

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/glob"
	"github.com/surety/surety/claims/handoff/internal/jsondoc"
	"github.com/surety/surety/internal/config"
)

// Policy is one version of a policy file.
type Policy struct {
	Name, Version   string
	RestrictedPaths []string
	SecretPatterns  []*regexp.Regexp
	BlockedTools    []string
	RequiredFields  []string
	// Unenforced are the keys that Surety does not know, and the entries that nothing it sees could match.
	Unenforced []string
	// Old says that this is the file as the base of the change has it.
	Old bool
	// harmless texts are no secrets, whatever matches them.
	harmless []string
}

// Set is the policies in force. Every rule of each one holds.
type Set []Policy

// multiline makes ^ and $ match at each line of a file.
const multiline = "(?m)"

var (
	notInCheckout = regexp.MustCompile(`^(~\w*(/|$)|!|\$\{?[A-Z_]+\}?(/|$)|[A-Za-z]:[/\\])`)
	notAProgram   = regexp.MustCompile(`[|&;<>()*]`)
)

// Parse reads a policy. Its errors quote no value: a pattern may itself be a secret.
func Parse(name string, text []byte) (Policy, error) {
	start := config.Pos{File: name, Line: 1}
	doc, err := jsondoc.Parse(text, start)
	if err != nil {
		return Policy{}, err
	}
	var r jsondoc.Reader
	p := Policy{Name: name, Version: r.As(doc.Get("policy_version"), jsondoc.String).Text}
	if strings.TrimSpace(p.Version) == "" {
		r.Fail(start, `a policy needs "policy_version", such as "1.0"`)
	}
	for _, member := range doc.Inner {
		if member.Key != "policy_version" && member.Key != "risk_scope" {
			p.Unenforced = append(p.Unenforced, member.Key)
		}
	}
	lists := map[string]*[]string{"restricted_paths": &p.RestrictedPaths, "blocked_tools": &p.BlockedTools, "required_receipt_fields": &p.RequiredFields}
	for _, member := range r.As(doc.Get("risk_scope"), jsondoc.Object).Inner {
		list := lists[member.Key]
		if list == nil && member.Key != "secret_patterns" {
			p.Unenforced = append(p.Unenforced, "risk_scope."+member.Key)
			continue
		}
		for _, entry := range r.Each(member, jsondoc.String) {
			switch {
			case strings.TrimSpace(entry.Text) == "":
				r.Fail(entry.Pos, "an entry of %q is blank", member.Key)
			case list == nil:
				p.SecretPatterns = append(p.SecretPatterns, compile(&r, entry))
			case list == &p.RestrictedPaths && !glob.Valid(entry.Text):
				r.Fail(entry.Pos, `an entry of "restricted_paths" is no glob within the checkout: close each [ and {, and use no ..`)
			case list == &p.RestrictedPaths && notInCheckout.MatchString(entry.Text), list == &p.BlockedTools && notAProgram.MatchString(entry.Text):
				p.Unenforced = append(p.Unenforced, "risk_scope."+member.Key+", as to "+entry.Text)
			default:
				*list = append(*list, entry.Text)
			}
		}
	}
	if r.Err != nil {
		return Policy{}, r.Err
	}
	return p, nil
}

func compile(r *jsondoc.Reader, entry jsondoc.Value) *regexp.Regexp {
	pattern, err := regexp.Compile(multiline + entry.Text)
	if fault, invalid := errors.AsType[*syntax.Error](err); invalid {
		r.Fail(entry.Pos, `an entry of "secret_patterns" is no RE2 regular expression: %s`, fault.Code)
	} else if pattern.MatchString("") {
		r.Fail(entry.Pos, `an entry of "secret_patterns" matches the empty text, and so every file`)
	}
	return pattern
}

// All joins one list of each policy, without repeats.
func (s Set) All(list func(Policy) []string) (joined []string) {
	seen := map[string]bool{}
	for _, p := range s {
		for _, entry := range list(p) {
			if !seen[entry] {
				joined, seen[entry] = append(joined, entry), true
			}
		}
	}
	return joined
}

// Current returns the first policy that is not only the base's.
func (s Set) Current() (p Policy, exists bool) {
	if at := slices.IndexFunc(s, func(p Policy) bool { return !p.Old }); at >= 0 {
		return s[at], true
	}
	return Policy{}, false
}

// Restricts reports whether a file may not be changed.
func (s Set) Restricts(file string) bool {
	return slices.ContainsFunc(s, func(p Policy) bool {
		return slices.ContainsFunc(p.RestrictedPaths, func(pattern string) bool { return glob.CoversAtAnyDepth(pattern, file) })
	})
}
