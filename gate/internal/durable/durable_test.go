package durable_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/durable"
)

func setBoundary(t *testing.T, boundary func(step, path string) error) {
	durable.Boundary = boundary
	t.Cleanup(func() { durable.Boundary = nil })
}

// requireOnly holds if the file has this content, and no draft lies beside it.
func requireOnly(t *testing.T, path, content string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, content, string(data))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, entries, 1)
}

// No test can cut the power, so this one holds the steps to the order that survives it.
func TestContentIsSyncedBeforeItsNameAndItsNameBeforeReturn(t *testing.T) {
	for _, write := range []func(string, []byte) error{durable.Create, durable.Replace} {
		root := t.TempDir()
		var steps []string
		setBoundary(t, func(step, path string) error {
			name, err := filepath.Rel(root, path)
			steps = append(steps, step+" "+name)
			return err
		})
		require.NoError(t, write(filepath.Join(root, "a/b/file"), []byte("new")))
		assert.Equal(t, []string{
			"mkdir a", "sync .", "mkdir a/b", "sync a",
			"create a/b/file", "write a/b/file", "sync a/b/file", "publish a/b/file", "sync a/b",
		}, steps)
		requireOnly(t, filepath.Join(root, "a/b/file"), "new")
	}
}

func TestCreateNeverReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, durable.Create(path, []byte("old")))
	require.ErrorIs(t, durable.Create(path, []byte("new")), fs.ErrExist)
	requireOnly(t, path, "old")
}

func TestFailedWriteLeavesOldOrNew(t *testing.T) {
	for failing, want := range []string{"old", "old", "old", "old", "new"} {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
		met := -1
		setBoundary(t, func(string, string) error {
			if met++; met == failing {
				return syscall.ENOSPC
			}
			return nil
		})
		require.ErrorIs(t, durable.Replace(path, []byte("new")), syscall.ENOSPC)
		requireOnly(t, path, want)
	}
}
