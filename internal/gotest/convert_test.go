package gotest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRememberedAndStreamedOutputConvertAsTest2jsonDoes(t *testing.T) {
	r, err := NewRunner(t.Context(), t.TempDir())
	require.NoError(t, err)
	defer r.Close()
	const start, end = "\x16=== RUN   TestA\n", "\n\x16--- PASS: TestA (0.00s)\n"
	for _, size := range []int{100, shortOutput - 1, shortOutput, shortOutput + 1, 3 * shortOutput} {
		for _, verdict := range []string{"PASS", "FAIL", "PASS"} {
			printed := start + strings.Repeat("x", size-len(start+end)) + strings.Replace(end, "PASS", verdict, 1)
			var want, got strings.Builder
			require.NoError(t, r.runTest2json(t.Context(), strings.NewReader(printed), &want))
			require.NoError(t, r.convertOutput(t.Context(), strings.NewReader(printed), &got))
			assert.Equal(t, want.String(), got.String())
		}
	}
	assert.Len(t, r.converted.events, 4)
}
