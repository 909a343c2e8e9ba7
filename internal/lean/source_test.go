package lean_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/lean"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/textfile"
)

func TestSourcesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	const data = "\xff\xfe\r\n\x00"
	for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		dir, want := gittest.At(t, t.TempDir()), lean.Sources{"data.bin": []byte(data)}
		dir.Write("data.bin", data)
		for name, line := range map[string]string{
			"A/B.lean": "def α := 1", "lakefile.toml": `name = "a"`, "lean-toolchain": "leanprover/lean4:v" + pins.LeanVersion,
		} {
			dir.Write(name, mark+string(textfile.EncodeLike([]byte(mark), line+"\r\n")))
			want[name] = []byte(line + "\n")
		}
		sources, err := lean.Read(dir.Dir)
		require.NoError(t, err, "%q", mark)
		require.Equal(t, want, sources, "%q", mark)
	}
}

func TestTheLimitComesBeforeAnyReading(t *testing.T) {
	dir := gittest.At(t, t.TempDir())
	dir.Write("A.lean", "\n-- caf\xe9")
	_, err := lean.Read(dir.Dir)
	require.ErrorContains(t, err, "A.lean: line 2 is in another encoding")
	for _, name := range []string{"a", "b"} {
		dir.Write(name, "")
		require.NoError(t, os.Truncate(filepath.Join(dir.Dir, name), 128<<20))
	}
	_, err = lean.Read(dir.Dir)
	require.ErrorContains(t, err, "Lean project limit of 256 MiB")
}
