package git

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each target reads any bytes, and then reads them back as a name within what git would print.

func FuzzParseTree(f *testing.F) {
	f.Add("a b\tc\n\xff")
	f.Add("100644 blob 1a\ta\x00160000 commit 2b\tb\x00")
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := parseTree([]byte(text))
		require.True(t, slices.IsSortedFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) }))
		name := "a" + strings.ReplaceAll(text, "\x00", "")
		entries, err := parseTree([]byte("100755 blob 1a\t" + name + "\x00"))
		require.NoError(t, err)
		require.Equal(t, []Entry{{name, Executable, "1a"}}, entries)
	})
}

func FuzzParseListing(f *testing.F) {
	f.Add("? a b\tc\n\xff")
	f.Add("? new\x00H 100644 1a 0\ta\x00s 120000 2b 3\tb\x00")
	f.Fuzz(func(t *testing.T, text string) {
		if listing, err := parseListing([]byte(text + "\x00")); err == nil {
			require.Equal(t, strings.Count(text, "\x00")+1, len(listing.Index)+len(listing.Untracked))
		}
		name := "a" + strings.ReplaceAll(text, "\x00", "")
		listing, err := parseListing([]byte("? " + name + "\x00s 100644 1a 2\t" + name + "\x00"))
		require.NoError(t, err)
		require.Equal(t, Listing{[]IndexEntry{{Entry{name, Regular, "1a"}, 2, true, true}}, []string{name}}, listing)
	})
}

func FuzzParseConfig(f *testing.F) {
	f.Add("core.filemode\nfalse\x00filter.a.required\ntrue\x00", "a.b=c")
	f.Fuzz(func(t *testing.T, others, driver string) {
		driver = strings.NewReplacer("\x00", "", "\n", "").Replace(driver)
		config := parseConfig([]byte(others + "\x00filter." + driver + ".clean\nrun\nit\x00core.symlinks\nfalse\x00"))
		require.True(t, config.drivers[driver])
		require.False(t, config.Symlinks)
	})
}

func FuzzParseBlobs(f *testing.F) {
	f.Add("1a blob 2\nxy\n2b blob 9\n")
	f.Fuzz(func(t *testing.T, text string) {
		ids := []string{"1a", "2b"}
		_ = parseBlobs([]byte(text), "--batch", ids, func(_ string, size int, content []byte) { require.Len(t, content, size) })
		var got []string
		out := fmt.Appendf(nil, "1a blob %d\n%s\n2b blob 0\n\n", len(text), text)
		require.NoError(t, parseBlobs(out, "--batch", ids, func(_ string, _ int, content []byte) { got = append(got, string(content)) }))
		require.Equal(t, []string{text, ""}, got)
	})
}
