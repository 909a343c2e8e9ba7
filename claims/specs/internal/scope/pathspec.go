package scope

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// pathspec is one item of a Scope, as gitglossary(7) defines it.
type pathspec struct {
	exclude, icase bool
	// outside is a path that leaves the checkout, and so matches nothing.
	outside bool
	// base is the part of the project's own folder that the pattern starts in. It is literal,
	// and never folded. pattern is the rest.
	base, pattern string
	// wild is nil unless pattern has wildcards.
	wild *regexp.Regexp
}

// parse reads a pathspec that is relative to prefix, which is empty or ends in a slash.
func parse(top, prefix, text string) (pathspec, error) {
	magic, text, err := cutMagic(text)
	if err != nil {
		return pathspec{}, err
	}
	p := pathspec{exclude: magic["exclude"], icase: magic["icase"], pattern: text}
	if !magic["top"] {
		full := path.Join(prefix, text)
		if path.IsAbs(text) {
			var inside bool
			full, inside = strings.CutPrefix(path.Clean(text)+"/", top+"/")
			full, prefix, p.outside = path.Clean(full), "", !inside
		}
		p.outside = p.outside || full == ".." || strings.HasPrefix(full, "../")
		if last := text[strings.LastIndexByte(text, '/')+1:]; full == "." {
			full = ""
		} else if full != "" && (last == "" || last == "." || last == "..") {
			full += "/"
		}
		for p.base = prefix; !strings.HasPrefix(full, p.base); {
			p.base, _ = path.Split(strings.TrimSuffix(p.base, "/"))
		}
		p.pattern = full[len(p.base):]
	}
	if !magic["literal"] && strings.ContainsAny(p.pattern, wildcards) {
		p.wild, err = compile(p.pattern, magic["glob"], p.icase)
	}
	return p, err
}

func cutMagic(text string) (magic map[string]bool, rest string, err error) {
	magic = map[string]bool{}
	if long, ok := strings.CutPrefix(text, ":("); ok {
		words, rest, closed := strings.Cut(long, ")")
		if !closed {
			return nil, "", errors.New("its magic has no closing bracket")
		}
		for word := range strings.SplitSeq(words, ",") {
			switch word {
			case "", "top", "exclude", "literal", "glob", "icase":
				magic[word] = true
			default:
				return nil, "", fmt.Errorf("the magic %q is not supported; use top, exclude, literal, glob or icase", word)
			}
		}
		if magic["literal"] && magic["glob"] {
			return nil, "", errors.New("literal and glob exclude each other")
		}
		return magic, rest, nil
	}
	if short, ok := strings.CutPrefix(text, ":"); ok {
		text = strings.TrimLeft(short, "/!^")
		signs := short[:len(short)-len(text)]
		magic["top"], magic["exclude"] = strings.Contains(signs, "/"), strings.ContainsAny(signs, "!^")
		text = strings.TrimPrefix(text, ":")
	}
	return magic, text, nil
}

// matches takes a path from the top of the checkout. That of a submodule ends in a slash.
func (p pathspec) matches(file string) bool {
	name, ok := strings.CutPrefix(file, p.base)
	if !ok || p.outside {
		return false
	}
	if n := len(p.pattern); len(name) >= n && (name[:n] == p.pattern || p.icase && lower(name[:n]) == lower(p.pattern)) {
		if n == 0 || len(name) == n || p.pattern[n-1] == '/' || name[n] == '/' {
			return true
		}
	}
	return p.wild != nil && p.wild.MatchString(widen(strings.TrimSuffix(name, "/"), p.icase))
}

// head is how every matching path starts.
func (p pathspec) head() string {
	switch {
	case p.icase:
		return p.base
	case p.wild != nil:
		return p.base + p.pattern[:strings.IndexAny(p.pattern, wildcards)]
	}
	return p.base + p.pattern
}

// tail is how every path ends that matches by wildcards. A slash is left out, as "**/" may match
// nothing.
func (p pathspec) tail() string {
	if p.icase || p.wild == nil {
		return ""
	}
	return strings.TrimPrefix(p.pattern[strings.LastIndexAny(p.pattern, wildcards+"]")+1:], "/")
}
