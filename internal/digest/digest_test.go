package digest_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/digest"
)

func TestPlainDigests(t *testing.T) {
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // the SHA-256 standard's example
	assert.Equal(t, abc, digest.Bytes([]byte("abc")))

	sum, size, err := digest.Stream(strings.NewReader("abc"))
	require.NoError(t, err)
	assert.Equal(t, abc, sum)
	assert.EqualValues(t, 3, size)

	path := filepath.Join(t.TempDir(), "file")
	_, err = digest.File(path)
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = digest.File(filepath.Dir(path))
	require.Error(t, err, "a failed read is not an empty file")
	require.NoError(t, os.WriteFile(path, []byte("abc"), 0o600))
	sum, err = digest.File(path)
	require.NoError(t, err)
	assert.Equal(t, abc, sum)
}

func TestFieldsAreFramed(t *testing.T) {
	assert.Equal(t, digest.Bytes([]byte("\x00\x00\x00\x00\x00\x00\x00\x02ab\x00\x00\x00\x00\x00\x00\x00\x01c")), digest.Of("ab", "c"))

	seen := map[string]bool{}
	for _, fields := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"b", "a"}, {"ab", ""}, {"a\x00b"}} {
		assert.NotContains(t, seen, digest.Of(fields...), fields)
		seen[digest.Of(fields...)] = true
	}

	stepwise := digest.New()
	stepwise.Add("ab")
	assert.Equal(t, digest.Of("ab"), stepwise.Sum())
	stepwise.Add("c")
	assert.Equal(t, digest.Of("ab", "c"), stepwise.Sum())
}
