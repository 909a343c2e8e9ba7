package scope

import (
	"fmt"
	"regexp"
	"strings"
)

const wildcards = `*?[\`

// nothing is an expression that no text matches. Git gives a malformed pattern that meaning.
const nothing = `[^\x00-\x{10FFFF}]`

// compile turns git's wildcards into an expression over widened names. With glob, only "**"
// between slashes crosses a slash.
func compile(pattern string, glob, icase bool) (*regexp.Regexp, error) {
	one := "."
	if glob {
		one = "[^/]"
	}
	var re strings.Builder
	for rest := pattern; rest != ""; {
		c, opensFolder := rest[0], len(rest) == len(pattern) || pattern[len(pattern)-len(rest)-1] == '/'
		rest = rest[1:]
		switch {
		case c == '?':
			re.WriteString(one)
		case c == '*':
			double := glob && opensFolder && strings.HasPrefix(rest, "*")
			switch rest = strings.TrimLeft(rest, "*"); {
			case double && rest == "":
				re.WriteString(".*")
			case double && rest[0] == '/':
				re.WriteString("(?:.*/)?")
				rest = rest[1:]
			default:
				re.WriteString(one + "*")
			}
		case c == '[':
			var class string
			class, rest = bracket(rest, glob, icase)
			re.WriteString(class)
		case c == '\\' && rest == "":
			re.WriteString(nothing)
		default:
			if c == '\\' {
				c, rest = rest[0], rest[1:]
			}
			re.WriteString(regexp.QuoteMeta(widen(string([]byte{c}), icase)))
		}
	}
	return regexp.Compile(`(?s)\A` + re.String() + `\z`)
}

var namedClass = regexp.MustCompile(`^\[:([^\]]*):\]`)

// bracket reads a set of bytes up to its "]".
func bracket(text string, glob, icase bool) (class, rest string) {
	negated := strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^")
	if negated {
		text = text[1:]
	}
	var set [256]bool
	low := -1 // the byte that a range would start at
	for first := true; first || !strings.HasPrefix(text, "]"); first = false {
		if name := namedClass.FindString(text); name != "" {
			members, err := regexp.Compile("[" + name + "]")
			if err != nil {
				return nothing, ""
			}
			for b := range 128 {
				set[b] = set[b] || members.Match([]byte{byte(b)})
			}
			text, low = text[len(name):], -1
			continue
		}
		isRange := low >= 0 && len(text) > 1 && text[0] == '-' && text[1] != ']'
		if isRange {
			text = text[1:]
		}
		if text = strings.TrimPrefix(text, `\`); text == "" {
			return nothing, ""
		}
		c := int(text[0])
		if text = text[1:]; !isRange {
			set[c], low = true, c
			continue
		}
		for b := low; b <= c; b++ {
			set[b] = true
		}
		low = -1
	}
	var members strings.Builder
	for b, in := range set {
		in = in || icase && 'a' <= b && b <= 'z' && set[b-'a'+'A']
		if in != negated && (b != '/' || !glob) {
			fmt.Fprintf(&members, `\x%02x`, b)
		}
	}
	if members.Len() == 0 {
		return nothing, ""
	}
	return "[" + members.String() + "]", text[1:]
}

// widen makes each byte a character, since git matches bytes and package regexp does not.
func widen(name string, icase bool) string {
	if icase {
		name = lower(name)
	}
	wide := make([]rune, len(name))
	for i := range len(name) {
		wide[i] = rune(name[i])
	}
	return string(wide)
}

// lower folds ASCII alone, as git does.
func lower(name string) string {
	folded := []byte(name)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
