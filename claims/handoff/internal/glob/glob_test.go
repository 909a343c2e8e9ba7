package glob_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/claims/handoff/internal/glob"
)

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		pattern, file    string
		covers, anywhere bool
	}{
		{"src", "src/a.go", true, true},
		{"./src/", "src/x/a.go", true, true},
		{"src", "src2/a.go", false, false},
		{"src/", "lib/src/a.go", false, true},
		{"/src/", "lib/src/a.go", false, false},
		{".env", "app/.env", false, true},
		{"*.pem", "a/b/key.pem", true, true},
		{"src/*.go", "src/x/a.go", false, false},
		{"src/*", "src/x/a.go", true, true},
		{"pages/[id].js", "pages/[id].js", true, true},
		{"nested", "nested/", true, true},
		{".", "a", true, true},
		{"", "a", false, false},
	} {
		assert.Equal(t, c.covers, glob.Covers(c.pattern, c.file), "%+v", c)
		assert.Equal(t, c.covers, len(glob.Among([]string{c.file}).Inside([]string{c.pattern})) == 1, "%+v", c)
		assert.Equal(t, c.anywhere, glob.CoversAtAnyDepth(c.pattern, c.file), "%+v", c)
	}
}
