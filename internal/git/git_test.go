package git_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/proc"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func open(t *testing.T, dir string) *git.Repo {
	t.Helper()
	repo, err := git.Open(t.Context(), dir)
	require.NoError(t, err)
	return repo
}

func TestOpenFindsTheRoot(t *testing.T) {
	outside := gittest.At(t, t.TempDir())
	r := gittest.At(t, outside.Path("odd\nname "))
	r.Init()
	r.Write("a/b/file", "")
	outside.Symlink("link", r.Path("a/b"))
	t.Chdir(outside.Path("link"))
	for _, dir := range []string{r.Dir, r.Path("a/b"), outside.Path("link"), outside.Path("link") + "/..", ".", ".."} {
		assert.Equal(t, r.Dir, open(t, dir).Root, dir)
	}
}

func TestOpenSaysWhyThereIsNoCheckout(t *testing.T) {
	elsewhere := gittest.New(t)
	elsewhere.Git("config", "core.worktree", t.TempDir())
	for dir, want := range map[string]error{
		t.TempDir():                  git.ErrNotACheckout,
		gittest.New(t, "--bare").Dir: git.ErrNotACheckout,
		gittest.New(t).Path(".git"):  git.ErrNotACheckout,
		elsewhere.Dir:                git.ErrRootNotOwning,
		elsewhere.Path("missing"):    fs.ErrNotExist,
	} {
		_, err := git.Open(t.Context(), dir)
		assert.ErrorIs(t, err, want)
		assert.ErrorContains(t, err, dir)
		assert.NotErrorIs(t, err, git.ErrUnavailable)
	}

	broken := gittest.New(t)
	broken.Write(".git/config", "[unclosed")
	_, err := git.Open(t.Context(), broken.Dir)
	var failed *proc.Error
	require.ErrorAs(t, err, &failed)
	assert.Contains(t, failed.Stderr, "bad config")

	t.Setenv("PATH", t.TempDir())
	_, err = git.Open(t.Context(), elsewhere.Dir)
	assert.ErrorIs(t, err, git.ErrUnavailable)
}

func TestQueriesStayWithTheRepositoryThatWasOpened(t *testing.T) {
	outer := gittest.New(t)
	outer.Write("file", "")
	outer.Commit()
	inner := gittest.At(t, outer.Path("inner"))
	inner.Init()
	want := inner.Commit()
	inner.Git("config", "core.worktree", outer.Dir)

	repo := open(t, inner.Dir)
	assert.Equal(t, outer.Dir, repo.Root)
	head, err := repo.Head(t.Context())
	require.NoError(t, err)
	assert.Equal(t, want, head)
}

func TestAmbientVariablesAreDropped(t *testing.T) {
	r, other := gittest.New(t), gittest.New(t)
	r.Write("mine", "1")
	r.Commit()
	other.Write("theirs", "2")
	other.Commit()
	global := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(global, []byte("[from]\nfile = yes\n"), 0o644))
	for name, value := range map[string]string{
		"GIT_DIR": other.Path(".git"), "GIT_WORK_TREE": other.Dir, "GIT_INDEX_FILE": other.Path(".git/index"),
		"GIT_OBJECT_DIRECTORY": other.Path(".git/objects"), "GIT_CONFIG_GLOBAL": global,
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "from.count", "GIT_CONFIG_VALUE_0": "yes",
		"GIT_CONFIG_PARAMETERS": "'from.parameters=yes'",
	} {
		t.Setenv(name, value)
	}

	repo := open(t, r.Dir)
	assert.Equal(t, r.Dir, repo.Root)
	entries, err := repo.Tree(t.Context(), r.Head())
	require.NoError(t, err)
	want := git.Entry{Path: "mine", Mode: git.Regular, ID: r.Git("rev-parse", "HEAD:mine")}
	assert.Equal(t, []git.Entry{want}, entries)
	listing, err := repo.List(t.Context(), repo.Root)
	require.NoError(t, err)
	assert.Equal(t, git.Listing{Index: []git.IndexEntry{{Entry: want}}}, listing)
	out, err := repo.Output(t.Context(), "config", "--get-regexp", `^from\.`)
	require.NoError(t, err)
	assert.Equal(t, "from.file yes\n", string(out))
}

func TestConfigTakesTheLastValueInAnySpelling(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Write(".git/config", "[core]\nfileMode = no\nfileMode\nsymlinks = true\nsymlinks = 0\n")
	config, err := open(t, r.Dir).Config(t.Context())
	require.NoError(t, err)
	assert.True(t, config.FileMode)
	assert.False(t, config.Symlinks)
}

func TestBlobIDsSwitchesFiltersOff(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Write("file", "raw")
	r.Write(".gitattributes", "file filter=a=b.c\n")
	r.Git("config", "filter.a=b.c.clean", "echo filtered")
	r.Git("config", "filter.a=b.c.required", "true")
	raw := r.Git("hash-object", "--no-filters", "file")
	require.NotEqual(t, raw, r.Git("hash-object", "file"), "plain git runs the filter")

	repo := open(t, r.Dir)
	config, err := repo.Config(t.Context())
	require.NoError(t, err)
	ids, err := repo.BlobIDs(t.Context(), config, []string{"file"})
	require.NoError(t, err)
	assert.Equal(t, []string{raw}, ids)
}

func TestAMissingObjectIsNotFetched(t *testing.T) {
	t.Parallel()
	origin := gittest.New(t)
	origin.Write("dir/file", "content")
	head := origin.Commit()
	origin.Git("config", "uploadpack.allowFilter", "true")
	clone := gittest.At(t, t.TempDir())
	clone.Git("clone", "--quiet", "--no-checkout", "--filter=tree:0", "file://"+origin.Dir, ".")

	_, err := open(t, clone.Dir).Tree(t.Context(), head)
	require.ErrorContains(t, err, "ls-tree")
	assert.Contains(t, clone.Git("ls-tree", "-r", head), "dir/file", "plain git fetches it")
}
