package receipt

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
)

var (
	labelPattern  = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)
	commitPattern = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
)

// How to mend each kind of name, for error messages.
const (
	LabelRule       = "a label is 1 to 64 letters, digits, dots, dashes or underscores, and starts with a letter or digit"
	CommitRule      = "a commit is 40 or 64 lowercase hex digits, as `git rev-parse HEAD` prints it"
	DescriptionRule = "a source description has 1 to 500 characters"
	GlobRule        = "a glob is relative to the top of the input, such as go.sum or gen/**"
)

// IsLabel reports whether s can name a check.
func IsLabel(s string) bool { return labelPattern.MatchString(s) }

// IsCommit reports whether s is a full SHA-1 or SHA-256 object name.
func IsCommit(s string) bool { return commitPattern.MatchString(s) }

// IsDigest reports whether s is a SHA-256 in hex.
func IsDigest(s string) bool { return len(s) == 64 && IsCommit(s) }

// IsText reports whether s can be both passed to a process and stored exactly in JSON.
func IsText(s string) bool { return utf8.ValidString(s) && !strings.Contains(s, "\x00") }

// IsDescription reports whether s can describe a source-only input.
func IsDescription(s string) bool {
	return IsText(s) && strings.TrimSpace(s) != "" && utf8.RuneCountInString(s) <= 500
}

// IsGlob reports whether s is a pattern over paths below the top of the input.
func IsGlob(s string) bool {
	return s != "" && IsText(s) && !strings.HasPrefix(s, "/") && doublestar.ValidatePattern(s)
}
