package guide_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/guide"
)

func FuzzScan(f *testing.F) {
	f.Add("# Guidelines\n\n- One\n  more\n2. Two\n\n```\n# x\n```\nText\n## Sub\n> q\n\n# Other\n- no\n")
	f.Add("Guidelines\n===\n<!-- BEGIN a -->\n# b\n<!-- END a -->\n- <!-- start x --> y\n\n[r]: /u\n")
	f.Fuzz(func(t *testing.T, text string) {
		if text = strings.ReplaceAll(text, "\r\n", "\n"); !utf8.ValidString(text) {
			return
		}
		d, line := guide.Scan([]byte(text), "Guidelines"), 1
		for i, g := range d.Guidelines {
			require.NotEmpty(t, g.Text)
			require.GreaterOrEqual(t, g.Line, line)
			line = g.Line
			overlapped, _ := d.Find(g.Text)
			require.Contains(t, overlapped, i)
		}
		// No word is lost between the pieces.
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			_, found := d.Find(word)
			require.True(t, found, word)
		}
	})
}
