package untar_test

import (
	"archive/tar"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/pins/internal/untar"
)

// Each line is an entry: a type, a name, and the target of a link.
func FuzzInto(f *testing.F) {
	f.Add("0 a/b\n2 a/c b\n1 d a/b\n5 e")
	f.Add("2 a .\n2 b a/..\n0 b/x")
	f.Fuzz(func(t *testing.T, listing string) {
		var entries []tar.Header
		for line := range strings.Lines(listing) {
			words := append(strings.Fields(line), "0", "x", "y")
			entry := tar.Header{Typeflag: words[0][0], Name: words[1], Linkname: words[2], Mode: 0o4777}
			if entry.Typeflag < tar.TypeReg || entry.Typeflag > tar.TypeFifo || tar.NewWriter(io.Discard).WriteHeader(&entry) != nil {
				return
			}
			// Whatever the code does, nothing can land outside this test's folder.
			if strings.Count(listing, "..") > 1 || filepath.IsAbs(entry.Name) || filepath.IsAbs(entry.Linkname) {
				return
			}
			entries = append(entries, entry)
		}
		outer, err := filepath.EvalSymlinks(t.TempDir())
		require.NoError(t, err)
		above := filepath.Join(outer, strings.Repeat("d/", 40))
		dir := filepath.Join(above, "into")
		require.NoError(t, os.MkdirAll(dir, 0o700))
		refusal := untar.Into(dir, bytes.NewReader(pack(t, entries...)), limits)
		beside, err := os.ReadDir(above)
		require.NoError(t, err)
		require.Len(t, beside, 1)
		for _, entry := range entries {
			if target, err := filepath.EvalSymlinks(filepath.Join(dir, entry.Name)); refusal == nil && err == nil {
				require.True(t, strings.HasPrefix(target+"/", dir+"/"), target)
			}
		}
	})
}
