package policy_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/plain"
)

// No argument, launcher or earlier line hides a blocked tool: it is found, or the answer is not sure.
func FuzzBlocked(f *testing.F) {
	f.Add("cd a && make", "-o 'x y'")
	f.Add("if (", "\\\n")
	set := parse(f, `"blocked_tools": ["curl"]`)
	f.Fuzz(func(t *testing.T, earlier, argument string) {
		call := plain.Command("curl", argument)
		for _, argv := range [][]string{
			{"/usr/bin/curl", argument},
			{"sudo", argument, "curl"},
			{"env", "A=" + argument, "curl"},
			{"sh", "-c", call},
			{"bash", "-ec", plain.Command("echo", earlier) + "\n" + plain.Command("eval", call)},
		} {
			tools, sure := set.Blocked(argv)
			require.True(t, len(tools) == 1 || !sure, "%q", argv)
		}
		if tools, _ := set.BlockedInScript(earlier); !strings.ContainsRune(earlier, 'u') {
			require.Empty(t, tools)
		}
	})
}
