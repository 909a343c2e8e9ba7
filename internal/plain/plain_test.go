package plain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/proc"
)

func TestEscaping(t *testing.T) {
	for text, want := range map[string]string{
		`naïve "日本" \ ` + "\uFFFD": `naïve "日本" \ ` + "\uFFFD",
		"\x1b[2Kpass\r":            `\x1b[2Kpass\r`,
		"\u009b\x7f\x00":           `\u009b\x7f\x00`,
		"a\u202eb\u2028":           `a\u202eb\u2028`,
		"a\xff\xc3":                `a\xff\xc3`,
	} {
		assert.Equal(t, want, plain.Text(text))
		assert.Equal(t, want, plain.Line(text))
		assert.Equal(t, want, plain.Line(want), "escaping twice")
	}
	assert.Equal(t, "a\n\tb", plain.Text("a\n\tb"))
	assert.Equal(t, `a\n\tb`, plain.Line("a\n\tb"))
}

func TestShellReadsACommandBack(t *testing.T) {
	args := []string{"./pkg/...", "", "two words", "it's", `"$HOME"`, "`id`", "*", "~", "#", `\`, "a;b", "line\n", "{a,b}"}
	out, err := proc.Output(t.Context(), proc.Spec{Args: []string{"sh", "-c", `printf '%s|' ` + plain.Command(args...)}})
	require.NoError(t, err)
	assert.Equal(t, strings.Join(args, "|")+"|", string(out))
	assert.Equal(t, "go test -run=X ./...", plain.Command("go", "test", "-run=X", "./..."))
}

func TestList(t *testing.T) {
	assert.Empty(t, plain.List(nil))
	assert.Equal(t, `a, b\n`, plain.List([]string{"a", "b\n"}))
	assert.Equal(t, "0, 1, 2, 3, 4, 5, 6, 7, 8, 9", plain.List(strings.Split("0123456789", "")))
	assert.Equal(t, "0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 2 more", plain.List(strings.Split("0123456789ab", "")))
}
