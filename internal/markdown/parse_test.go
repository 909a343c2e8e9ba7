package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/markdown"
)

func TestNestingIsLimited(t *testing.T) {
	tooDeep := func(text string) int {
		_, line := markdown.Parse([]byte("# Title\n" + text))
		return line
	}
	for _, marker := range []string{">", "> ", "- ", "+ ", "1. "} {
		assert.Zero(t, tooDeep(strings.Repeat(marker, 256)+"a\n\n"+strings.Repeat(marker+"a\n", 1000)), marker)
		assert.Equal(t, 2, tooDeep(strings.Repeat(marker, 257)+"a"), marker)
		assert.Equal(t, 2, tooDeep(strings.Repeat(marker, 10_000)+"a\n"+strings.Repeat(marker, 300)+"b"), marker)
	}
	var indented strings.Builder
	for depth := range 300 {
		indented.WriteString(strings.Repeat("  ", depth) + "- a\n")
	}
	assert.Equal(t, 258, tooDeep(indented.String()))
}
