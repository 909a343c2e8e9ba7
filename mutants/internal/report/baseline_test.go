package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFaultInABaselineHasItsLine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "known.json")
	require.NoError(t, os.WriteFile(file, []byte("\uFEFF{\"mutants\": [\r\n// ours\r\n]}"), 0o600))
	_, err := ReadBaseline(file)
	require.ErrorContains(t, err, "line 2 is not valid JSON")
}
