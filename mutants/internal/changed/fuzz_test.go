package changed

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The lines that are not reported as added are lines of the old text, in its order.
func FuzzAdded(f *testing.F) {
	f.Add("a\nb\n@@ +9,\n", "a\n+c\nb\n+++ d")
	f.Add("", "a\n")
	f.Fuzz(func(t *testing.T, old, now string) {
		old, now = strings.ReplaceAll(old, "\r", ""), strings.ReplaceAll(now, "\r", "")
		lines := added([]byte(old), []byte(strings.ReplaceAll(now, "\n", "\r\n")))
		rest := slices.Collect(strings.Lines(old))
		for i, line := range slices.Collect(strings.Lines(now)) {
			if !lines[i+1] {
				at := slices.Index(rest, line)
				require.GreaterOrEqual(t, at, 0, "line %d", i+1)
				rest = rest[at+1:]
			}
			delete(lines, i+1)
		}
		require.Empty(t, lines)
		require.Empty(t, added([]byte(now), []byte(now)))
	})
}
