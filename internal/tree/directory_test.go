package tree_test

import (
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/tree"
)

func TestDirectoryCoversEveryFile(t *testing.T) {
	t.Parallel()
	f := folder(t)
	f.Write(".gitignore", "*\n")
	f.Write("../outside/x", "1")
	f.Symlink("out", "../outside")
	f.fifo("pipe")
	want := list(".gitignore", "a.txt", "dir/b.txt", "dir/sub/c.txt", "link", "out", "pipe", "run.sh")
	if runtime.GOOS == "linux" { // macOS refuses such names.
		f.Write("\xff/\xfe", "")
		want = append(want, "\xff/\xfe")
	}
	before := f.directory()
	assert.Equal(t, want, paths(before))
	assert.Equal(t, len(want), before.Count)

	f.Write("../outside/x", "2")
	f.fifo("pipe")
	assert.Equal(t, before.Fingerprint, f.directory().Fingerprint)
	assert.Empty(t, tree.Touched(before, f.directory()))

	f.Remove("pipe")
	f.Write("pipe", "")
	f.Remove("link")
	f.Symlink("link", "./a.txt")
	f.Write("dir/new", "")
	assert.Equal(t, list("dir/new", "link", "pipe"), tree.Changed(before, f.directory()))

	notText := tree.Options{Exclude: func(p string) bool { return !strings.HasSuffix(p, ".txt") }}
	assert.Equal(t, list("a.txt", "dir/b.txt", "dir/sub/c.txt"), paths(f.must(tree.Directory(t.Context(), f.Dir, notText))))
}

func TestErrorsNameThePath(t *testing.T) {
	t.Parallel()
	f := folder(t)
	for _, name := range list("missing", "a.txt") {
		_, err := tree.Directory(t.Context(), f.Path(name), tree.Options{})
		assert.ErrorContains(t, err, f.Path(name))
		_, err = tree.Working(t.Context(), f.Path(name), nil)
		assert.ErrorContains(t, err, f.Path(name))
	}
}

func TestAnUnreadableFileIsAnError(t *testing.T) {
	t.Parallel()
	if os.Geteuid() == 0 {
		t.Skip("permissions do not bind the superuser")
	}
	f := folder(t)
	for _, name := range list("dir/b.txt", "dir/sub") {
		f.chmod(name, 0)
		_, err := tree.Directory(t.Context(), f.Dir, tree.Options{})
		f.chmod(name, 0o755)
		require.ErrorIs(t, err, fs.ErrPermission)
		assert.ErrorContains(t, err, f.Path(name))
	}
}

func TestWorkingCoversTrackedAndUnignoredFiles(t *testing.T) {
	t.Parallel()
	f := committed(t)
	f.nest("dir/module").nest("deeper")
	f.nest("vacant")
	f.Commit()
	f.Remove("vacant")
	f.Write("vacant/stray", "")
	f.nest("nested").Write("new", "")
	f.Remove("run.sh")
	f.nest("run.sh")
	f.Remove("a.txt")
	f.Write(".gitignore", "*.txt\n")
	f.Write("dir/ignored.txt", "")

	assert.Equal(t, list(
		".gitignore", "dir/b.txt", "dir/module/.gitignore", "dir/module/deeper/.gitignore", "dir/sub/c.txt",
		"link", "nested/.gitignore", "nested/new", "run.sh/.gitignore", "vacant/stray",
	), paths(f.working()))

	exclude := func(p string) bool { return p == "b.txt" || p == "module/.gitignore" }
	assert.Equal(t, list("module/deeper/.gitignore", "sub/c.txt"), paths(f.must(tree.Working(t.Context(), f.Path("dir"), exclude))))
}

func TestWorkingDependsOnFilesOnly(t *testing.T) {
	want := folder(t).directory().Fingerprint
	assert.Equal(t, want, folder(t).working().Fingerprint, "no repository")

	f := folder(t)
	f.Init()
	assert.Equal(t, want, f.working().Fingerprint, "untracked")
	f.Write("gone", "")
	f.Commit()
	f.Remove("gone")
	assert.Equal(t, want, f.working().Fingerprint, "committed")

	ignored := folder(t)
	outer := at(t, ignored.Path(".."))
	outer.Init()
	outer.Write(".gitignore", "*\n")
	assert.Equal(t, want, ignored.working().Fingerprint, "ignored by a checkout further up")

	t.Setenv("PATH", t.TempDir())
	assert.Equal(t, want, f.working().Fingerprint, "git is not installed")
}
