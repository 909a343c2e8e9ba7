package hollow

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

func declaredIn(t *testing.T, file string) []string {
	text, err := os.ReadFile(filepath.Join("testdata/cart", file))
	require.NoError(t, err)
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^func ((?:Test|Example)\w*)`).FindAllStringSubmatch(string(text), -1) {
		names = append(names, match[1])
	}
	require.NotEmpty(t, names)
	return names
}

func TestJudge(t *testing.T) {
	dir := fspath.Real("", "testdata/cart")
	runner, err := gotest.NewRunner(t.Context(), dir)
	require.NoError(t, err)
	defer runner.Close()
	tests, err := Load(t.Context(), runner, dir, nil)
	require.NoError(t, err)
	judge := func(t *testing.T, name string) Verdict {
		verdict, err := tests.Judge(name)
		require.NoError(t, err)
		return verdict
	}

	t.Run("hollow", func(t *testing.T) {
		reasons := map[string]string{"Silent": noAssertion, "Constant": constantly, "Mirror": mirrored, "Unreachable": unreachable, "Swallowed": swallowed}
		for _, name := range declaredIn(t, "hollow_test.go") {
			want := reasons[regexp.MustCompile(`[A-Z][a-z]+`).FindString(strings.TrimPrefix(name, "Test"))]
			require.NotEmpty(t, want, name)
			assert.Equal(t, want, judge(t, name).Hollow, name)
		}
	})
	t.Run("sound", func(t *testing.T) {
		for _, name := range declaredIn(t, "sound_test.go") {
			assert.Empty(t, judge(t, name).Hollow, name)
		}
	})
	t.Run("subtests", func(t *testing.T) {
		for name, want := range map[string]string{
			"TestNamed": "",
			"TestNamed/[proof:cart:PROOF-1:RULE-1]_is_sound": "",
			"TestNamed/[proof:cart:PROOF-2:RULE-1]_a/b":      noAssertion,
			"TestNamed/twice#01":                             "",
			"TestNamed/outer":                                "",
			"TestNamed/outer/sound":                          "",
			"TestNamed/outer/silent":                         noAssertion,
			"TestNamed/closure":                              "",
			"TestNamed/unknown":                              "",
			"TestTables/row_checked":                         "",
			"TestTables/row_unchecked":                       constantly,
			"TestTables/sound":                               "",
			"TestTables/silent":                              noAssertion,
			"TestTables/sound_1":                             "",
			"TestTables/silent_1":                            noAssertion,
			"TestUnknownNames/2":                             "",
			"TestThroughAHelper/[proof]_sound":               "",
			"TestThroughAHelper/[proof]_silent":              noAssertion,
		} {
			assert.Equal(t, want, judge(t, name).Hollow, name)
		}
	})
	t.Run("place", func(t *testing.T) {
		place := judge(t, "TestMirrorHelper").Place
		text, err := os.ReadFile(place.Filename)
		require.NoError(t, err)
		assert.Regexp(t, `^check\.Equal\(t, Sum\(1\), Sum\(1\)\)`, string(text[place.Offset:]), "the test's own call, not the helper's line")
	})
}
