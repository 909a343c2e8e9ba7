package tree_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/tree"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

// fixture is a folder with the edits that these tests make.
type fixture struct {
	*gittest.Repo
	t *testing.T
}

func at(t *testing.T, dir string) fixture { return fixture{gittest.At(t, dir), t} }

// folder holds five files and no repository.
func folder(t *testing.T) fixture {
	f := at(t, t.TempDir()+"/root")
	f.Write("a.txt", "one\ntwo\n")
	f.Write("dir/b.txt", "three\n")
	f.Write("dir/sub/c.txt", "four\n")
	f.Write("run.sh", "true\n")
	f.chmod("run.sh", 0o755)
	f.Symlink("link", "a.txt")
	return f
}

// committed is a folder, committed.
func committed(t *testing.T, initArgs ...string) fixture {
	f := folder(t)
	f.Init(initArgs...)
	f.Commit()
	return f
}

func (f fixture) try(opts tree.Options) (*tree.Snapshot, error) {
	f.t.Helper()
	repo, err := git.Open(f.t.Context(), f.Dir)
	require.NoError(f.t, err)
	return tree.Checkout(f.t.Context(), repo, opts)
}

func (f fixture) must(s *tree.Snapshot, err error) *tree.Snapshot {
	f.t.Helper()
	require.NoError(f.t, err)
	return s
}

func (f fixture) checkout() *tree.Snapshot { return f.must(f.try(tree.Options{})) }

func (f fixture) directory() *tree.Snapshot {
	return f.must(tree.Directory(f.t.Context(), f.Dir, tree.Options{}))
}

func (f fixture) working() *tree.Snapshot { return f.must(tree.Working(f.t.Context(), f.Dir, nil)) }

func (f fixture) chmod(name string, mode os.FileMode) {
	require.NoError(f.t, os.Chmod(f.Path(name), mode))
}

func (f fixture) rename(from, to string) {
	require.NoError(f.t, os.Rename(f.Path(from), f.Path(to)))
}

func (f fixture) fifo(name string) {
	f.Remove(name)
	require.NoError(f.t, unix.Mkfifo(f.Path(name), 0o644))
}

// sneak overwrites a file and puts its mtime back.
func (f fixture) sneak(name, content string) {
	info, err := os.Stat(f.Path(name))
	require.NoError(f.t, err)
	f.Write(name, content)
	require.NoError(f.t, os.Chtimes(f.Path(name), info.ModTime(), info.ModTime()))
}

// again has git write a file anew, under the current settings.
func (f fixture) again(name string) {
	f.Remove(name)
	f.Git("checkout", "--", name)
}

// findings is the lists of a snapshot.
type findings struct {
	Staged, Mismatched, Untracked, Flagged, Gitlinks, Filtered, Uninitialised, Moved, Unfetched []string
}

func findingsOf(s *tree.Snapshot) findings {
	return findings{s.Staged, s.Mismatched, s.Untracked, s.Flagged, s.Gitlinks, s.Filtered, s.Uninitialised, s.Moved, s.Unfetched}
}

func list(paths ...string) []string { return paths }

// paths returns the files that a snapshot covers.
func paths(s *tree.Snapshot) []string { return tree.Changed(&tree.Snapshot{}, s) }
