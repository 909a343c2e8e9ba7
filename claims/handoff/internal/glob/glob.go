// Package glob matches the paths of a checkout against what receipts and policies call a path.
package glob

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Covers reports whether a pattern names a file, or a folder above it. It starts at the top of the
// checkout, unless it is a lone wildcard name such as *.pem.
func Covers(pattern, file string) bool {
	return covers(pattern, file, strings.ContainsAny(pattern, "*?"))
}

// CoversAtAnyDepth is [Covers], but any lone name matches at every depth, as in .gitignore.
func CoversAtAnyDepth(pattern, file string) bool { return covers(pattern, file, true) }

// Valid reports whether a pattern is well formed, and can match something in a checkout.
func Valid(pattern string) bool {
	return pattern != "" && doublestar.ValidatePattern(pattern) && !slices.Contains(strings.Split(pattern, "/"), "..")
}

func covers(pattern, file string, floats bool) bool {
	if pattern == "" {
		return false
	}
	floats = floats && !strings.Contains(strings.TrimSuffix(pattern, "/"), "/")
	pattern, file = strings.TrimPrefix(path.Clean(pattern), "/"), strings.TrimSuffix(file, "/")
	if pattern == "." || pattern == "" || strings.HasPrefix(file+"/", pattern+"/") {
		return true
	} else if floats {
		pattern = "**/" + pattern
	}
	whole, _ := doublestar.Match(pattern, file)
	below, _ := doublestar.Match(pattern+"/**", file)
	return whole || below
}
