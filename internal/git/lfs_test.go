package git_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/gittest"
)

const version = "version https://git-lfs.github.com/spec/v1\n"

var (
	sum     = strings.Repeat("ab", 32)
	pointer = version + "oid sha256:" + sum + "\nsize 12\n"
)

func TestParsePointer(t *testing.T) {
	for _, blob := range []string{pointer, strings.ReplaceAll(pointer, "\n", "\r\n"), strings.TrimSpace(pointer), strings.Replace(pointer, "git-lfs", "hawser", 1)} {
		got, is := git.ParsePointer([]byte(blob))
		assert.True(t, is, blob)
		assert.Equal(t, git.Pointer{SHA256: sum, Size: 12}, got, blob)
	}
	for _, useless := range []string{
		version, pointer + "more 1\n", strings.Replace(pointer, "oid", "ext-0-zip sha256:"+sum+"\noid", 1),
		strings.Replace(pointer, "sha256", "md5", 1), strings.Replace(pointer, "12", "-12", 1), strings.Replace(pointer, "12", strings.Repeat("9", 19), 1),
	} {
		got, is := git.ParsePointer([]byte(useless))
		assert.True(t, is, useless)
		assert.Zero(t, got, useless)
	}
	for _, content := range []string{"", "version 2\n", "see " + pointer, pointer + strings.Repeat("\n", 1024)} {
		_, is := git.ParsePointer([]byte(content))
		assert.False(t, is, content)
	}
}

func FuzzParsePointer(f *testing.F) {
	f.Add([]byte(pointer))
	f.Add([]byte(version + "size 1"))
	f.Fuzz(func(t *testing.T, blob []byte) {
		got, is := git.ParsePointer(blob)
		if got == (git.Pointer{}) {
			return
		}
		require.True(t, is)
		require.Contains(t, string(blob), got.SHA256)
		again, _ := git.ParsePointer(fmt.Appendf(nil, "%soid sha256:%s\nsize %d\n", version, got.SHA256, got.Size))
		require.Equal(t, got, again)
	})
}

func TestCloneBringsSubmodulesAndLFSFiles(t *testing.T) {
	t.Parallel()
	library := gittest.New(t)
	library.Commit()
	top := gittest.New(t)
	sub := top.AddSubmodule("lib", library)
	sub.UseLFS("*.bin")
	sub.Write("a.bin", "committed")
	sub.Write("empty.bin", "")
	sub.Commit()
	head := top.Commit()
	sub.Write("a.bin", "later")
	sub.Commit()

	repo, err := git.Open(t.Context(), top.Dir)
	require.NoError(t, err)
	clone := gittest.At(t, t.TempDir())
	require.NoError(t, repo.Clone(t.Context(), head, clone.Dir))
	assert.Equal(t, "committed", clone.Read("lib/a.bin"))

	top.Remove(".git/modules/lib/lfs/objects")
	assert.ErrorContains(t, repo.Clone(t.Context(), head, t.TempDir()), `the submodule "lib": the content of "a.bin" is not fetched`)
	top.Remove("lib/.git")
	assert.ErrorContains(t, repo.Clone(t.Context(), head, t.TempDir()), `the submodule "lib": it is not checked out`)
}
