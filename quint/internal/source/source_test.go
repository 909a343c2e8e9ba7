package source

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImports(t *testing.T) {
	assert.Equal(t, []string{"./a", "../b"}, imports(`
		import a.* from "./a" // from "./comment"
		/* from "./block" */ val url = "http://from" val therefrom = "x"
		import b(S = "from") as B from /* why */
			"../b"`))
}

func TestDigestCoversTransitiveImportsAndNothingElse(t *testing.T) {
	read := func(deep, other string) *Set {
		root := t.TempDir()
		require.NoError(t, os.CopyFS(root, fstest.MapFS{
			"m.qnt":        {Data: []byte(`/* module no { */ module m { import a.* from "lib/a" import z.* from "absent" } module n{}`)},
			"lib/a.qnt":    {Data: []byte(`module a { import deep.* from "./deep" import m.* from "../m" }`)},
			"lib/deep.qnt": {Data: []byte(deep)},
			"other.qnt":    {Data: []byte(other)},
		}))
		set, err := Read(root, "m.qnt")
		require.NoError(t, err)
		return set
	}
	set := read("one\n", "one")
	assert.Equal(t, set.Digest(), read("\ufeffone\r\n", "two").Digest())
	assert.NotEqual(t, set.Digest(), read("two\n", "one").Digest())
	assert.Equal(t, []string{"m", "n"}, set.Modules())

	root, err := set.Copy(t.TempDir())
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(root, "lib/deep.qnt"))
	assert.NoFileExists(t, filepath.Join(root, "other.qnt"))
}
