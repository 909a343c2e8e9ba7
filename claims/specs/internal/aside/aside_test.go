package aside

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAShieldUndoesWhatTestsWrite(t *testing.T) {
	root := t.TempDir()
	unit, e2e := filepath.Join(root, "specs", "cart.proofs-unit.json"), filepath.Join(root, "specs", "cart.proofs-e2e.json")
	require.NoError(t, os.MkdirAll(filepath.Dir(unit), 0o755))
	require.NoError(t, os.WriteFile(unit, []byte("old"), 0o644))
	require.NoError(t, Shield(root, func() {
		require.NoError(t, errors.Join(os.WriteFile(unit, nil, 0o644), os.WriteFile(e2e, nil, 0o644)))
	}))
	text, err := os.ReadFile(unit)
	require.NoError(t, err)
	assert.Equal(t, "old", string(text))
	assert.NoFileExists(t, e2e)
}

func TestAKilledRunLosesNoProofFile(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "specs", "shop", "cart.proofs-unit.json")
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(t, os.Symlink("shop", filepath.Join(root, "specs", "again")))
	require.NoError(t, os.WriteFile(file, []byte(`{"tier": "old", "proofs": []}`), 0o644))

	require.NoError(t, Hide(root))
	taken, unread, err := Take(root)
	require.NoError(t, err)
	assert.Empty(t, taken, "an old file is not the run's")
	assert.Empty(t, unread)

	// The run writes half a file, and is killed.
	require.NoError(t, os.WriteFile(file, []byte(`{"tier": "new",`), 0o644))
	require.ErrorContains(t, None(root), "was killed")

	unlock, err := Lock(root)
	require.NoError(t, err)
	defer unlock()
	require.NoError(t, None(root))
	taken, _, err = Take(root)
	require.NoError(t, err)
	require.Len(t, taken, 1)
	assert.Equal(t, "old", taken[0].Tier)
}
