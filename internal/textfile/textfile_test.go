package textfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/textfile"
)

func TestEveryEditorsFileReadsTheSame(t *testing.T) {
	for _, raw := range []string{
		"é\nb", "é\r\nb", "\uFEFFé\r\nb",
		"\xff\xfe\xe9\x00\r\x00\n\x00b\x00",
		"\xfe\xff\x00\xe9\x00\r\x00\n\x00b",
	} {
		text, err := textfile.Decode([]byte(raw), textfile.Config)
		require.NoError(t, err, "%q", raw)
		assert.Equal(t, "é\nb", string(text), "%q", raw)
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for _, raw := range []string{"caf\xe9 noir", "\uFEFFcaf\xe9 noir", "caf\xc3"} {
		_, err := textfile.Decode([]byte(raw), textfile.Config)
		assert.ErrorContains(t, err, "save it as UTF-8", "%q", raw)
	}
}

func TestRead(t *testing.T) {
	path, limit := filepath.Join(t.TempDir(), "notes"), textfile.Limit{Name: "notes", MiB: 1}
	_, err := textfile.Read(path, limit)
	require.ErrorIs(t, err, fs.ErrNotExist)

	for _, content := range []string{"", "a", "\uFEFF" + strings.Repeat("é", 100_000), strings.Repeat("a", 1<<20)} {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		text, err := textfile.Read(path, limit)
		require.NoError(t, err)
		assert.Equal(t, strings.TrimPrefix(content, "\uFEFF"), string(text))
	}

	require.NoError(t, os.Truncate(path, 1<<20+1))
	_, err = textfile.Read(path, limit)
	assert.EqualError(t, err, path+": larger than the notes limit of 1 MiB")
}
