package glob_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/handoff/internal/glob"
)

func FuzzCovers(f *testing.F) {
	f.Add("src/**/*.{go,md}", "src/a/b.go")
	f.Add("[a", "[a/b")
	f.Fuzz(func(t *testing.T, pattern, file string) {
		if !fs.ValidPath(file) || file == "." || len(pattern)+len(file) > 60 {
			return
		}
		require.True(t, glob.Covers(file, file))
		if glob.Valid(pattern) && glob.Covers(pattern, file) {
			require.True(t, glob.Covers(pattern, file+"/below"))
			require.True(t, glob.CoversAtAnyDepth(pattern, file))
		}
	})
}
