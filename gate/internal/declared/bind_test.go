package declared

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
)

func TestRebase(t *testing.T) {
	for _, c := range []struct{ glob, from, to, want string }{
		{"out/**", "/r", "/r", "out/**"},
		{"out/**", "/r/svc/a", "/r", "svc/a/out/**"},
		{"**/*.log", "/r/svc", "/r", "svc/**/*.log"},
		{"out", "/r/{a}[1]*", "/r", `\{a\}\[1\]\*/out`},
		{"site/*.log", "/r", "/r/site", "*.log"},
		{"**/*.log", "/r", "/r/site", "**/*.log"},
		{`a\[1\]/out`, "/r", "/r/a[1]", "out"},
		{"a[1]/out", "/r", "/r/a[1]", ""},
		{"sites/*.log", "/r", "/r/site", ""},
		{"*.log", "/r", "/r/site", ""},
		{"**/*.log", "/r", "/elsewhere", ""},
	} {
		var want []string
		if c.want != "" {
			want = []string{c.want}
		}
		assert.Equal(t, want, rebase([]string{c.glob}, c.from, c.to), c)
	}
}

// A glob that matched more after rebasing would hide a change to the input.
func TestRebaseNeverMatchesMore(t *testing.T) {
	matched := 0
	for _, dir := range []string{"a", "a/b", "a[1]", "{a,b}", "*"} {
		for _, glob := range []string{"x", "*", "**", "**/x", "a/**", "a/*", "a/b/x", "*/x", "{a,b}/x", "a[1]/x", "**/b/x"} {
			globs := []string{glob}
			for _, file := range []string{"x", "y", "a/x", "b/x", "a1/x", "a/b/x"} {
				below := dir + "/" + file
				up := rebase(globs, "/r/"+dir, "/r")
				assert.Equal(t, decide.Matches(globs, file), decide.Matches(up, below), "%s up from %s, on %s", glob, dir, file)
				assert.False(t, decide.Matches(up, "other/"+file), "%s up from %s, on %s", glob, dir, file)
				if decide.Matches(rebase(globs, "/r", "/r/"+dir), file) {
					matched++
					assert.True(t, decide.Matches(globs, below), "%s down to %s, on %s", glob, dir, file)
				}
			}
		}
	}
	assert.Greater(t, matched, 20)
}
