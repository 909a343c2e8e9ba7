package apalache

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

func FuzzLog(f *testing.F) {
	const noError = "The outcome is: NoError   I@12:00:00.123\nChecker reports no error up to computation length 5\n"
	f.Add(banner + "\nState 0\n" + noError + "EXITCODE: OK\n")
	f.Add(banner + "\r\nThe outcome is: Error\r\nEXITCODE: ERROR (12)")
	f.Fuzz(func(t *testing.T, log string) {
		passes := func(log string) bool {
			said, err := scan(strings.NewReader(log))
			require.NoError(t, err)
			require.LessOrEqual(t, max(len(said.told), len(said.tail)), keptLines)
			violated, err := said.outcome(proc.Exit{}, 5)
			return err == nil && !violated
		}
		if passes(log) {
			require.Contains(t, log, "The outcome is: NoError")
			require.Equal(t, 1, strings.Count(log, "The outcome is:"))
			require.False(t, passes(log+"\n"+log))
			require.False(t, passes(log[:strings.LastIndex(log, "EXITCODE: OK")]))
		}
	})
}
