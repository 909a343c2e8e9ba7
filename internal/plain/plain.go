// Package plain keeps text from users as text: nothing it returns can steer a terminal or a shell.
package plain

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text escapes control characters, direction overrides and invalid UTF-8, keeping lines and tabs.
func Text(s string) string { return escape(s, "\n\t") }

// Line is [Text] on one line.
func Line(s string) string { return escape(s, "") }

func escape(s, keep string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		unsafe := unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || (r == utf8.RuneError && size == 1)
		if unsafe && !strings.ContainsRune(keep, r) {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

var bareWord = regexp.MustCompile(`^[A-Za-z0-9_@%+=:,./-]+$`)

// Command writes arguments as a command that a POSIX shell reads back as the same arguments.
func Command(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg
		if !bareWord.MatchString(arg) {
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// List names the first few items on one line and counts the rest.
func List(items []string) string {
	const shown = 10
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", List(items[:shown]), len(items)-shown)
	}
	return Line(strings.Join(items, ", "))
}
