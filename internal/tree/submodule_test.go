package tree_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/tree"
)

func (f fixture) deep() *tree.Snapshot { return f.must(f.try(tree.Options{Deep: true})) }

// copied is another checkout with the same files and repository.
func (f fixture) copied(t *testing.T) fixture {
	dir := t.TempDir() + "/root"
	require.NoError(t, os.CopyFS(dir, os.DirFS(f.Dir)))
	return at(t, dir)
}

func (f fixture) in(dir string) fixture { return at(f.t, f.Path(dir)) }

// layered has the submodule libs/mid, which has the submodule leaf. Git is told to overlook both.
func layered(t *testing.T) fixture {
	var below *gittest.Repo
	for _, submodule := range list("", "leaf", "libs/mid") {
		r := gittest.New(t)
		r.Write("a.txt", "one")
		r.Write(".gitignore", "ignored\n")
		if below != nil {
			r.AddSubmodule(submodule, below)
			r.Git("config", "--file=.gitmodules", "submodule."+submodule+".ignore", "all")
			r.Git("config", "diff.ignoreSubmodules", "all")
			r.Git("config", "submodule."+submodule+".active", "false")
		}
		r.Commit()
		below = r
	}
	return fixture{below, t}
}

func TestSubmodulesAreJudgedLikeTheTop(t *testing.T) {
	t.Parallel()
	const mid, leaf = "libs/mid", "libs/mid/leaf"
	a, original := list(leaf+"/a.txt"), layered(t)
	empty := func(at string) findings { return findings{Uninitialised: list(at), Gitlinks: list(at)} }
	occupied := func(at string) findings {
		return findings{Uninitialised: list(at), Gitlinks: list(at), Mismatched: list(at)}
	}
	moved := func(at string) findings { return findings{Moved: list(at), Gitlinks: list(at), Mismatched: list(at)} }
	for name, c := range map[string]struct {
		edit func(fixture)
		want findings
	}{
		"an ignored file":   {func(f fixture) { f.Write(leaf+"/ignored", "") }, findings{}},
		"an edit":           {func(f fixture) { f.sneak(a[0], "ONE") }, findings{Mismatched: a}},
		"an untracked file": {func(f fixture) { f.Write(leaf+"/new", "") }, findings{Untracked: list(leaf + "/new")}},
		"a staged mode":     {func(f fixture) { f.in(leaf).Git("update-index", "--chmod=+x", "a.txt") }, findings{Staged: a}},
		"a flag":            {func(f fixture) { f.in(leaf).Git("update-index", "--assume-unchanged", "a.txt") }, findings{Flagged: a}},
		"a filter": {func(f fixture) {
			f.in(leaf).Git("config", "filter.secret.clean", "false")
			f.Write(".git/modules/libs/mid/modules/leaf/info/attributes", "a.txt filter=secret\n")
		}, findings{Filtered: a}},
		"another commit of the same files": {func(f fixture) { f.in(leaf).Commit() }, moved(leaf)},
		"no commit":                        {func(f fixture) { f.Remove(leaf); f.in(leaf).Init() }, moved(leaf)},
		"another commit, staged":           {func(f fixture) { f.in(mid).Commit(); f.Git("update-index", mid) }, findings{Staged: list(mid)}},
		"an empty folder":                  {func(f fixture) { f.Remove(leaf); f.in(leaf) }, empty(leaf)},
		"no folder":                        {func(f fixture) { f.Remove("libs") }, empty(mid)},
		"files without a repository":       {func(f fixture) { f.Remove(leaf + "/.git") }, occupied(leaf)},
		"a repository that is gone":        {func(f fixture) { f.Remove(".git/modules") }, occupied(mid)},
		"a checkout that lies elsewhere":   {func(f fixture) { f.in(leaf).Git("config", "core.worktree", f.t.TempDir()) }, occupied(leaf)},
		"a link to the checkout":           {func(f fixture) { f.rename(leaf, mid+"/ignored"); f.Symlink(leaf, "ignored") }, occupied(leaf)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := original.copied(t)
			c.edit(f)
			assert.Equal(t, c.want, findingsOf(f.deep()))
		})
	}
}

func TestSubmoduleFilesAreBound(t *testing.T) {
	t.Parallel()
	f := layered(t)
	const a = "libs/mid/leaf/a.txt"
	before := f.deep()
	f.Write("libs/mid/leaf/ignored", "")
	assert.Empty(t, tree.Touched(before, f.deep()))
	f.sneak(a, "ONE")
	assert.Equal(t, list(a), tree.Changed(before, f.deep()))
	f.sneak(a, "one")
	assert.Equal(t, list(a), tree.Touched(before, f.deep()))

	before = f.deep()
	f.rename("libs", "away")
	f.rename("away", "libs")
	assert.Contains(t, tree.Touched(before, f.deep()), a)

	// A glob that names the submodule does not name its files.
	f.Write(a, "edited")
	f.Write("libs/mid/a.txt", "edited")
	s := f.must(f.try(tree.Options{Deep: true, Exclude: func(p string) bool { return strings.Count(p, "/") < 3 }}))
	assert.Equal(t, findings{Mismatched: list(a)}, findingsOf(s))
	assert.Equal(t, list("libs/mid/leaf/.gitignore", a), paths(s))

	seen := map[string]bool{}
	for i, edit := range []func(){
		func() {},
		func() { f.Write("libs/mid/leaf/new", "1") },
		func() { f.Write("libs/mid/leaf/new", "2") },
		func() { f.in("libs/mid/leaf").Git("add", "a.txt") },
	} {
		edit()
		s := f.must(f.try(tree.Options{Deep: true, Untracked: true}))
		assert.False(t, seen[s.IndexFingerprint+s.Fingerprint], "edit %d", i)
		seen[s.IndexFingerprint+s.Fingerprint] = true
	}
}
