package textfile_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/textfile"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a: 1\nb: é😀\n", "\xef\xbb\xbfa\r\n", "\xff\xfea\x00\r\x00\n\x00", "\xfe\xff\xd8\x00", "caf\xe9", "\u0A0D", "天ਨ"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		decoded, err := textfile.Decode(raw, textfile.Config)
		if err != nil {
			return
		}
		require.True(t, utf8.Valid(decoded))
		// In UTF-16, U+0A0D and some unended last lines are taken for 8-bit text.
		text := strings.NewReplacer("\r", "", "\u0A0D", "?").Replace(string(decoded)) + "\n"
		for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
			saved := append([]byte(mark), textfile.EncodeLike([]byte(mark), strings.ReplaceAll(text, "\n", "\r\n"))...)
			again, err := textfile.Decode(saved, textfile.Config)
			require.NoError(t, err)
			require.Equal(t, text, string(again))
		}
	})
}
