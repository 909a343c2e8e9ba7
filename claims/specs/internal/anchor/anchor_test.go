package anchor_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/anchor"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/gittest"
)

func TestStale(t *testing.T) {
	gittest.Isolate()
	source, bare := gittest.New(t), t.TempDir()
	source.Write("still.md", "")
	old := source.Commit()
	source.Write("docs/moved.md", "")
	head := source.Commit()
	source.Git("clone", "-q", "--bare", ".", bare)
	require.NoError(t, os.Chtimes(source.Path("still.md"), time.Time{}, time.Date(2026, 3, 1, 12, 0, 0, 5, time.UTC)))
	for _, c := range []struct{ source, path, pin, want string }{
		{"", "", "", ""},
		{"https://example.invalid/a.git", "", "", "it has a Source and no Pinned"},
		{"https://example.invalid/a.git", "", old, ""},
		{source.Dir, "", head[:7], ""},
		{source.Dir, "", old, "moved past the pin " + old + ", to " + head[:12]},
		{"file://" + bare, "", head, ""},
		{"file://" + bare, "", old[:7], "moved past"},
		{"still.md", "", old, ""},
		{"docs", "", old, "moved past"},
		{"docs", "", "abcdef012", "has no commit"},
		{"./gone", "", old, "cannot be read"},
		{".", "still.md", "2026-03-01", ""},
		{"still.md", "", "2026-03-01T12:00:00Z", ""},
		{"still.md", "", "2026-03-01T11:59:59Z", "moved past"},
		{"still.md", "", "v2", "neither a commit nor"},
	} {
		tree := &spec.Tree{Root: source.Dir, Specs: []*spec.Spec{{Name: "a", Source: c.source, SourcePath: c.path, Pinned: c.pin}}}
		if warnings := anchor.Stale(t.Context(), tree); c.want == "" {
			assert.Empty(t, warnings, c)
		} else if assert.Len(t, warnings, 1, c) {
			assert.Contains(t, warnings[0].Message, c.want)
		}
	}
}
