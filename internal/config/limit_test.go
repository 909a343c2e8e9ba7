package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNestingIsRefusedBeforeTheRestIsTokenized(t *testing.T) {
	text := strings.Repeat("[", 2<<20)
	allocations := testing.AllocsPerRun(1, func() {
		_, err := load(t, text)
		require.ErrorContains(t, err, "nesting limit of 256")
	})
	require.Less(t, allocations, float64(len(text)/4))
}

func TestKeysAreLimitedInEachMapping(t *testing.T) {
	check := func(label string, keys int) string {
		var text strings.Builder
		fmt.Fprintf(&text, "- label: %s\n  run: [a]\n  env:\n", label)
		for i := range keys {
			fmt.Fprintf(&text, "    K%d: 'a long value, so that the start that is tokenized first ends within a quote'\n", i)
		}
		return text.String()
	}
	c, err := load(t, "checks:\n"+check("a", 1000)+check("b", 1000))
	require.NoError(t, err)
	require.Len(t, c.Checks[1].Env, 1000)
	_, err = load(t, "checks:\n"+check("a", 1001))
	require.ErrorContains(t, err, "surety.yaml:1005: a mapping goes past the limit of 1000 keys")
}
