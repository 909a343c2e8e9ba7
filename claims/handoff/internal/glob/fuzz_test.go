package glob_test

import (
	"io/fs"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/handoff/internal/glob"
)

func FuzzCovers(f *testing.F) {
	f.Add("src/**/*.{go,md}", "src/a/b.go")
	f.Add("[a", "[a/b")
	for _, pattern := range []string{"", ".", "/", "a", "./a/", "/a/b", "a/b/c", "a/bc", "b"} {
		f.Add(pattern, "a/b/c")
	}
	f.Fuzz(func(t *testing.T, pattern, file string) {
		if !fs.ValidPath(file) || file == "." || len(pattern)+len(file) > 60 {
			return
		}
		require.True(t, glob.Covers(file, file))
		if files := glob.Among([]string{file}); utf8.ValidString(pattern) {
			require.Equal(t, glob.Covers(pattern, file), len(files.Inside([]string{pattern})) == 1)
			require.Equal(t, glob.Covers(pattern, file), len(files.Outside([]string{pattern})) == 0)
		}
		if glob.Valid(pattern) && glob.Covers(pattern, file) {
			require.True(t, glob.Covers(pattern, file+"/below"))
			require.True(t, glob.CoversAtAnyDepth(pattern, file))
		}
	})
}
