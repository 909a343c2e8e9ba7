package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEntryIsMadeOnceAndAgainWhenDamaged(t *testing.T) {
	root := t.TempDir()
	t.Setenv(EnvDir, root)
	var made atomic.Int32
	get := func() {
		content, err := Entry(t.Context(), "kind", "key", func() ([]byte, error) {
			made.Add(1)
			return []byte("two\nlines"), nil
		})
		assert.NoError(t, err)
		assert.Equal(t, "two\nlines", string(content))
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(get)
	}
	group.Wait()
	assert.EqualValues(t, 1, made.Swap(0))

	path := filepath.Join(root, "kind", "key")
	good, err := os.ReadFile(path)
	require.NoError(t, err)
	cut := string(good[:len(good)-1])
	for _, damaged := range []string{"", cut, cut + "X", string(good) + "X", header("other", nil) + "\n"} {
		require.NoError(t, os.WriteFile(path, []byte(damaged), 0o600))
		get()
		assert.EqualValues(t, 1, made.Swap(0), "%q", damaged)
	}
}

func TestAFailureIsNotStored(t *testing.T) {
	t.Setenv(EnvDir, t.TempDir())
	for _, want := range []error{errors.New("first"), errors.New("second")} {
		_, err := Entry(t.Context(), "kind", "key", func() ([]byte, error) { return []byte("half"), want })
		assert.ErrorIs(t, err, want)
	}
}

func TestWaitingForALockEndsWithTheContext(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	unlock, err := Lock(t.Context(), path)
	require.NoError(t, err)
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), 2*lockRetry)
	defer cancel()
	_, err = Lock(ctx, path)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestAnUnusableFolderSaysHowToMoveIt(t *testing.T) {
	t.Setenv(EnvDir, os.DevNull)
	_, err := Dir("kind")
	assert.ErrorContains(t, err, EnvDir)
}
