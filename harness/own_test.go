package harness_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/mutants"
)

// The nightly runs these mutants unattended.
func TestOurGeneratedMutantsStayOutOfFilesThatSignalOrDelete(t *testing.T) {
	c, err := config.Load("..")
	require.NoError(t, err)
	dangerous := func(file string) bool {
		text, err := os.ReadFile(filepath.Join(c.Root, file))
		require.NoError(t, err)
		return regexp.MustCompile(`\.(Remove|RemoveAll|Rename|Unlink|Kill|Signal)\(|\b(proc|durable|renameio)\.\w+\(`).Match(text)
	}
	require.True(t, dangerous("internal/proc/supervise.go"))
	require.True(t, dangerous("gate/internal/durable/durable.go"))

	all, err := mutants.List(t.Context(), c, mutants.Selection{})
	require.NoError(t, err)
	require.NotEmpty(t, all)
	seen := map[string]bool{}
	for _, m := range all {
		assert.False(t, !seen[m.File] && dangerous(m.File), m.File)
		seen[m.File] = true
	}
}
