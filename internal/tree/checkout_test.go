package tree_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/tree"
)

func TestDirtyCheckouts(t *testing.T) {
	t.Parallel()
	a := list("a.txt")
	for name, c := range map[string]struct {
		edit func(fixture)
		want findings
	}{
		"an edit that git status misses": {func(f fixture) {
			f.Git("config", "core.trustCtime", "false")
			require.NoError(f.t, os.Chtimes(f.Path("a.txt"), time.Unix(1e9, 0), time.Unix(1e9, 0)))
			f.Git("update-index", "--refresh")
			f.sneak("a.txt", "ONE\ntwo\n")
			require.Empty(f.t, f.Git("status", "--porcelain"))
		}, findings{Mismatched: a}},
		"line endings with no conversion": {func(f fixture) { f.Write("a.txt", "one\r\ntwo\r\n") }, findings{Mismatched: a}},
		"modes": {func(f fixture) {
			f.chmod("a.txt", 0o755)
			f.chmod("run.sh", 0o644)
		}, findings{Mismatched: list("a.txt", "run.sh")}},
		"types, with the same bytes": {func(f fixture) {
			f.Remove("link")
			f.Write("link", "a.txt")
			f.Remove("a.txt")
			f.Symlink("a.txt", "one\ntwo\n")
		}, findings{Mismatched: list("a.txt", "link")}},
		"a link's target": {func(f fixture) {
			f.Remove("link")
			f.Symlink("link", "./a.txt")
		}, findings{Mismatched: list("link")}},
		"a parent replaced by a symlink": {func(f fixture) {
			f.rename("dir", "../moved")
			f.Symlink("dir", "../moved")
		}, findings{Mismatched: list("dir/b.txt", "dir/sub/c.txt"), Untracked: list("dir")}},
		"FIFOs for a file and a parent": {func(f fixture) {
			f.fifo("a.txt")
			f.fifo("dir/sub")
		}, findings{Mismatched: list("a.txt", "dir/sub/c.txt")}},
		"a directory for a file": {func(f fixture) {
			f.Remove("a.txt")
			f.Write("a.txt/x", "")
		}, findings{Mismatched: a, Untracked: list("a.txt/x")}},
		"a deletion":        {func(f fixture) { f.Remove("a.txt") }, findings{Mismatched: a}},
		"a staged deletion": {func(f fixture) { f.Git("rm", "--cached", "a.txt") }, findings{Staged: a, Untracked: a}},
		"a staged mode":     {func(f fixture) { f.Git("update-index", "--chmod=+x", "a.txt") }, findings{Staged: a}},
		"an edit only in the index": {func(f fixture) {
			f.Write("a.txt", "staged")
			f.Git("add", "a.txt")
			f.Write("a.txt", "one\ntwo\n")
		}, findings{Staged: a}},
		"intent to add, also over an empty file": {func(f fixture) {
			f.Write("empty", "")
			f.Commit()
			f.Git("rm", "--cached", "empty")
			f.Write("new", "")
			f.Git("add", "--intent-to-add", "empty", "new")
		}, findings{Staged: list("empty", "new")}},
		"a conflict where only HEAD's side is left": {func(f fixture) {
			f.Git("checkout", "-b", "other")
			f.Remove("a.txt")
			f.Commit()
			f.Git("checkout", "main")
			f.Write("a.txt", "ours")
			f.Commit()
			_, err := f.Try("merge", "other")
			require.Error(f.t, err)
		}, findings{Staged: a}},
		"a replaced commit": {func(f fixture) {
			honest := f.Head()
			f.Write("a.txt", "forged")
			f.Git("replace", honest, f.Commit())
			f.Git("update-ref", "HEAD", honest)
			f.Git("config", "core.useReplaceRefs", "true")
			require.Empty(f.t, f.Git("status", "--porcelain"))
		}, findings{Staged: a, Mismatched: a}},
		"a replaced blob": {func(f fixture) {
			f.Write("a.txt", "forged")
			f.Git("replace", "HEAD:a.txt", f.Git("hash-object", "-w", "a.txt"))
		}, findings{Mismatched: a}},
		"flags": {func(f fixture) {
			f.Git("update-index", "--skip-worktree", "a.txt", "link")
			f.Git("update-index", "--assume-unchanged", "run.sh", "link")
			f.Write("a.txt", "hidden")
		}, findings{Flagged: list("a.txt", "link", "run.sh"), Mismatched: a}},
		"a sparse index": {func(f fixture) { f.Git("sparse-checkout", "set", "--cone", "--sparse-index", "other") },
			findings{Flagged: list("dir/b.txt", "dir/sub/c.txt"), Mismatched: list("dir/b.txt", "dir/sub/c.txt")}},
		"a gitlink": {func(f fixture) { f.nest("module"); f.Commit() }, findings{Gitlinks: list("module")}},
		"untracked files": {func(f fixture) {
			f.Git("config", "status.showUntrackedFiles", "no")
			f.Write("new/deep/x", "")
			f.nest("module")
		}, findings{Untracked: list("module/", "new/deep/x")}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := committed(t)
			c.edit(f)
			assert.Equal(t, c.want, findingsOf(f.checkout()))
		})
	}
}

// nest makes a repository at dir, with a committed and an ignored file.
func (f fixture) nest(dir string) fixture {
	inner := at(f.t, f.Path(dir))
	inner.Init()
	inner.Write(".gitignore", "ignored\n")
	inner.Write("ignored", "")
	inner.Commit()
	return inner
}

func TestUnbornHead(t *testing.T) {
	t.Parallel()
	f := folder(t)
	f.Init()
	f.Git("add", "dir", "link")
	s := f.checkout()
	assert.Empty(t, s.Head)
	assert.Equal(t, findings{Staged: list("dir/b.txt", "dir/sub/c.txt", "link"), Untracked: list("a.txt", "run.sh")}, findingsOf(s))
	assert.Equal(t, s.Staged, paths(s))
}

func TestOneRepoFollowsHead(t *testing.T) {
	t.Parallel()
	f := committed(t)
	repo, err := git.Open(t.Context(), f.Dir)
	require.NoError(t, err)
	f.must(tree.Checkout(t.Context(), repo, tree.Options{Exclude: func(p string) bool { return p == "a.txt" }}))
	before := f.must(tree.Checkout(t.Context(), repo, tree.Options{}))
	assert.Equal(t, findings{}, findingsOf(before))
	f.Write("a.txt", "next")
	head := f.Commit()
	after := f.must(tree.Checkout(t.Context(), repo, tree.Options{}))
	assert.Equal(t, head, after.Head)
	assert.Equal(t, findings{}, findingsOf(after))
	assert.Equal(t, list("a.txt"), tree.Changed(before, after))

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = tree.Checkout(ended, repo, tree.Options{})
	assert.Error(t, err)
}

func TestCheckoutRunsNothingAndWritesNothing(t *testing.T) {
	t.Parallel()
	f := committed(t)
	f.Write(".gitattributes", "a.txt filter=spy diff=spy\ndir/b.txt filter=spy\nlink filter=spy\nrun.sh filter=long\n")
	f.Write("empty", "")
	f.Commit()
	f.Write("../spy", "#!/bin/sh\necho ran >\"$0.log\"\nexit 1\n")
	f.chmod("../spy", 0o755)
	f.Symlink(".git/hooks/post-index-change", f.Path("../spy"))
	f.Git("rm", "--cached", "dir/b.txt")
	for _, key := range list("filter.spy.clean", "filter.long.process", "diff.spy.textconv", "diff.external", "core.fsmonitor") {
		f.Git("config", key, f.Path("../spy"))
	}
	f.Git("config", "core.untrackedCache", "true")
	f.Write("a.txt", "edited")
	f.Write("dir/b.txt", "edited")
	f.Write("dir/sub/c.txt", "four\n") // Invites git to refresh the index.

	before := f.directory()
	assert.Equal(t, findings{
		Filtered: list("a.txt", "run.sh"), Mismatched: list("a.txt", "dir/b.txt"),
		Staged: list("dir/b.txt"), Untracked: list("dir/b.txt"),
	}, findingsOf(f.checkout()))
	f.working()
	after := f.directory()
	assert.Contains(t, paths(after), ".git/index")
	assert.Empty(t, tree.Changed(before, after))
	assert.Empty(t, tree.Touched(before, after))
	assert.NoFileExists(t, f.Path("../spy.log"))

	f.Git("ls-files")
	assert.FileExists(t, f.Path("../spy.log"), "plain git runs the monitor")
}

func TestAFIFOThatGitWouldReadIsAnError(t *testing.T) {
	t.Parallel()
	for _, name := range list("dir/.gitignore", ".gitattributes") {
		f := committed(t)
		f.Write(name, "")
		f.Commit()
		f.Git("config", "filter.unused.clean", "false")
		f.fifo(name)
		_, err := f.try(tree.Options{})
		assert.ErrorContains(t, err, name+`" is a fifo`)
	}
}

func TestDirtyIdentity(t *testing.T) {
	t.Parallel()
	opts := tree.Options{Untracked: true, Exclude: func(p string) bool { return strings.HasSuffix(p, "b.txt") }}
	identity := func(f fixture) string {
		s := f.must(f.try(opts))
		return s.Head + s.IndexFingerprint + s.Fingerprint
	}
	f := committed(t)
	clone := at(t, t.TempDir())
	clone.Git("clone", "--quiet", f.Dir, ".")
	clone.chmod("a.txt", 0o600)
	clone.Write("dir/b.txt", "excluded")
	clone.Git("add", "dir/b.txt")
	clone.Write("b.txt", "excluded")
	assert.Equal(t, identity(f), identity(clone))
	assert.Equal(t, findings{}, findingsOf(clone.must(clone.try(opts))))

	seen := map[string]bool{identity(f): true}
	for i, edit := range []func(){
		func() { f.Write("new", "1") },
		func() { f.Write("new", "2") },
		func() { f.chmod("new", 0o755) },
		func() { f.rename("new", "old") },
		func() { f.Git("add", "old") },
		func() { f.Write("old", "3") },
		func() { f.Git("update-index", "--skip-worktree", "old") },
		func() { f.nest("module") },
		func() { f.Write("module/x", "") },
	} {
		edit()
		id := identity(f)
		assert.False(t, seen[id], "edit %d", i)
		seen[id] = true
	}
	assert.NotContains(t, paths(f.checkout()), "module/x")
}
