package untar_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/pins/internal/untar"
)

var limits = untar.Limits{Bytes: 10, Entries: 6}

func file(name string, size int64) tar.Header {
	return tar.Header{Typeflag: tar.TypeReg, Name: name, Size: size, Mode: 0o444}
}

func symlink(name, target string) tar.Header {
	return tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: target}
}

func hardLink(name, target string) tar.Header {
	return tar.Header{Typeflag: tar.TypeLink, Name: name, Linkname: target}
}

func pack(t *testing.T, entries ...tar.Header) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	for _, entry := range entries {
		require.NoError(t, w.WriteHeader(&entry))
		_, err := w.Write([]byte(strings.Repeat("x", int(entry.Size))))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	require.NoError(t, zipped.Close())
	return packed.Bytes()
}

func TestAnArchiveUnpacksUpToItsLimits(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, untar.Into(dir, bytes.NewReader(pack(t,
		tar.Header{Typeflag: tar.TypeDir, Name: "./", Mode: 0o555},
		symlink("jdk/legal/b/LICENSE", "../a/LICENSE"),
		file("jdk/legal/a/LICENSE", 4),
		hardLink("jdk/NOTICE", "jdk/legal/a/LICENSE"),
		tar.Header{Typeflag: tar.TypeReg, Name: "jdk/bin/java", Size: 6, Mode: 0o6777},
		symlink("jdk/dangling", "nothing"),
	)), limits))
	for name, mode := range map[string]fs.FileMode{"jdk/legal/b/LICENSE": 0o600, "jdk/NOTICE": 0o600, "jdk/bin/java": 0o700} {
		info, err := os.Stat(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode(), name)
	}
	content, err := os.ReadFile(filepath.Join(dir, "jdk/legal/b/LICENSE"))
	require.NoError(t, err)
	assert.Equal(t, "xxxx", string(content))
}

func TestNothingLeavesTheFolder(t *testing.T) {
	parent := t.TempDir()
	outside := filepath.Join(parent, "outside")
	require.NoError(t, os.Mkdir(outside, 0o700))
	kept := filepath.Join(outside, "kept")
	require.NoError(t, os.WriteFile(kept, []byte("kept"), 0o600))
	whole := pack(t, file("a", 10))

	for name, c := range map[string]struct {
		archive []byte
		want    string
	}{
		"parent path":         {pack(t, file("a/../../outside/new", 1)), "leads outside"},
		"absolute path":       {pack(t, file(filepath.Join(outside, "new"), 1)), "leads outside"},
		"link to the parent":  {pack(t, symlink("a/l", "../../outside")), "leads outside"},
		"absolute link":       {pack(t, symlink("l", outside)), "leads outside"},
		"chain of links":      {pack(t, symlink("l", "a/up/../outside"), symlink("a/up", "..")), "escapes"},
		"loop of links":       {pack(t, symlink("a", "b"), symlink("b", "a")), "too many levels"},
		"file through a link": {pack(t, symlink("l", "../outside"), file("l/new", 1)), "exists"},
		"file over a link":    {pack(t, symlink("l", "../outside/kept"), file("l", 1)), "exists"},
		"hard link":           {pack(t, hardLink("l", "../outside/kept")), "escapes"},
		"one name twice":      {pack(t, file("a", 1), file("./a", 1)), "exists"},
		"pipe":                {pack(t, tar.Header{Typeflag: tar.TypeFifo, Name: "p"}), "not a file"},
		"too large":           {pack(t, file("a", 6), file("b", 5)), "limit of 10 bytes"},
		"too many":            {pack(t, file("a", 0), file("b", 0), file("c", 0), file("d", 0), file("e", 0), file("f", 0), file("g", 0)), "limit of 6 entries"},
		"cut short":           {whole[:len(whole)/3], "unexpected EOF"},
		"not gzip":            {[]byte("<html>Sign in</html>"), "invalid header"},
	} {
		dir, err := os.MkdirTemp(parent, "into")
		require.NoError(t, err)
		assert.ErrorContains(t, untar.Into(dir, bytes.NewReader(c.archive), limits), c.want, name)
		require.NoError(t, os.RemoveAll(dir))
	}

	all, err := fs.Glob(os.DirFS(parent), "*/*")
	require.NoError(t, err)
	assert.Equal(t, []string{"outside/kept"}, all)
	content, err := os.ReadFile(kept)
	require.NoError(t, err)
	assert.Equal(t, "kept", string(content))
}
