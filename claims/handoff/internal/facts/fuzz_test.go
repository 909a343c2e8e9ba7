package facts

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzParseVersions(f *testing.F) {
	f.Add(":100644 000000 1a 00 D\x00a\x00")
	f.Add("\x00a b\n")
	f.Fuzz(func(t *testing.T, text string) {
		if all, err := parseVersions("c", text); err == nil {
			require.Len(t, all, strings.Count(text+"\x00", "\x00")/2)
		}
		name := strings.ReplaceAll(text, "\x00", "")
		all, err := parseVersions("c", "::100644 100644 100755 1a 2b 3c MM\x00"+name+"\x00:100644 000000 1a 00 D\x00"+name+"\x00")
		require.NoError(t, err)
		require.Equal(t, []version{{"c", name, "3c"}, {"c", name, ""}}, all)
	})
}
