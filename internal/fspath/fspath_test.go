package fspath_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/fspath"
)

// layout holds a/b, ab, and link, which leads to a/b.
func layout(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(root+"/a/b", 0o700))
	require.NoError(t, os.Mkdir(root+"/ab", 0o700))
	require.NoError(t, os.Symlink("a/b", root+"/link"))
	return root
}

func TestReal(t *testing.T) {
	root := layout(t)
	for path, want := range map[string]string{
		".":                   "",
		"link":                "/a/b",
		"link/..":             "/a",
		"link/new/deeper/":    "/a/b/new/deeper",
		"link/../new":         "/a/new",
		"missing/../link/new": "/a/b/new",
		root + "/link":        "/a/b",
	} {
		assert.Equal(t, root+want, fspath.Real(root, path), path)
	}
	t.Chdir(root + "/link")
	assert.Equal(t, root+"/a", fspath.Real("", ".."))
}

func TestWithin(t *testing.T) {
	root := layout(t)
	for path, want := range map[string]bool{"/a": true, "/a/b": true, "/a/new/deeper": true, "/ab": false, "": false} {
		assert.Equal(t, want, fspath.Within(root+"/a", root+path), path)
	}
	assert.True(t, fspath.Within(root+"/link", root+"/a/b/new"))
	assert.False(t, fspath.Within(root+"/missing", root+"/missing"))
}
