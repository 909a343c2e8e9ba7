package changed

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyNewAndChangedLinesCount(t *testing.T) {
	lines := func(words string) []byte { return []byte(strings.ReplaceAll(words, " ", "\n")) }
	for _, tc := range []struct {
		old, now string
		want     []int
	}{
		{"a b c ", "a b c ", nil},
		{"a b c ", "a\r b\r c\r ", nil},
		{"a b c ", "a c ", nil},
		{"", "a b ", []int{1, 2}},
		{"a b c ", "a ++x @@ b c", []int{2, 3, 5}},
		{"a b c d e f g h i j k ", "x a b c d e f g h i y k ", []int{1, 11}},
	} {
		assert.Equal(t, tc.want, slices.Sorted(maps.Keys(added(lines(tc.old), lines(tc.now)))), "%q to %q", tc.old, tc.now)
	}
}
