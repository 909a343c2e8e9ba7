package declared_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gittest"
)

// reusable is a check in a checkout whose folder `local` is ignored.
func reusable(t *testing.T, dependsOn config.Reuse) (*gittest.Repo, declared.Check) {
	t.Helper()
	repo := gittest.New(t)
	for name, content := range map[string]string{
		".gitignore": "/local\n", ".gitattributes": "*.txt text\n", "a.txt": "a\n",
		"local/one/deep/file": "1", "local/two/deep/file": "2",
	} {
		repo.Write(name, content)
	}
	repo.Symlink("local/current", "one")
	repo.Symlink("local/alias", "current/deep/../deep/file")
	repo.Symlink("local/one/dangling", "../later")
	repo.Symlink("local/one/deep/loop", "..")
	repo.Commit()
	return repo, declared.FromConfig(t.Context(), &config.Config{Root: repo.Dir, Checks: []config.Check{
		{Label: "unit", Run: []config.Word{"true"}, Cwd: ".", Reuse: &dependsOn},
	}})[0]
}

func relink(r *gittest.Repo, name, target string) {
	r.Remove(name)
	r.Symlink(name, target)
}

func TestObserveSeesChanges(t *testing.T) {
	write := func(name, content string) func(*gittest.Repo) {
		return func(r *gittest.Repo) { r.Write(name, content) }
	}
	for name, c := range map[string]struct {
		glob   string
		change func(*gittest.Repo)
		field  string
	}{
		"line endings that git converts": {"none", write("a.txt", "a\r\n"), "snapshot"},
		"a file that appears":            {"local/new", write("local/new", ""), "input:local/new"},
		"a file deep in a folder":        {"local/one", write("local/one/deep/file", "3"), "input:local/one"},
		"a folder that two stars name":   {"local/o**", write("local/one/deep/file", "3"), "input:local/o**"},
		"a folder among alternatives":    {"local/{none,two}/**", write("local/two/deep/file", "3"), "input:local/{none,two}/**"},
		"a file behind links":            {"local/alias", write("local/one/deep/file", "3"), "input:local/alias"},
		"a link that led nowhere":        {"local/one/**", write("local/later", ""), "input:local/one/**"},
		"a link on the way":              {"local/alias", func(r *gittest.Repo) { relink(r, "local/current", "two") }, "input:local/alias"},
		"a folder that is emptied":       {"local/two", func(r *gittest.Repo) { r.Remove("local/two/deep/file") }, "input:local/two"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo, check := reusable(t, config.Reuse{Inputs: []string{c.glob}})
			before := check.Observe(t.Context())
			repo.Write("local/undeclared", "")
			require.Nil(t, reuse.Stable(before, check.Observe(t.Context())))
			c.change(repo)
			after := check.Observe(t.Context())
			require.Empty(t, after.Unknown)
			require.NotEqual(t, before.Values[c.field], after.Values[c.field])
			require.Equal(t, &reuse.Refusal{Code: reason.ReuseUnstable, Fields: []string{c.field}}, reuse.Stable(before, after))
		})
	}
}

func TestObserveSeesUndoneChanges(t *testing.T) {
	for name, change := range map[string]func(*testing.T, *gittest.Repo){
		"a file": func(_ *testing.T, r *gittest.Repo) { r.Write("local/one/deep/file", "1") },
		"a link": func(_ *testing.T, r *gittest.Repo) { relink(r, "local/current", "one") },
		"a folder": func(t *testing.T, r *gittest.Repo) {
			require.NoError(t, os.Rename(r.Path("local/one"), r.Path("local/away")))
			require.NoError(t, os.Rename(r.Path("local/away"), r.Path("local/one")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo, check := reusable(t, config.Reuse{Inputs: []string{"local/alias"}})
			before := check.ObserveAround(t.Context())
			change(t, repo)
			after := check.ObserveAround(t.Context())
			require.Equal(t, before.Values, after.Values)
			require.Equal(t, &reuse.Refusal{Code: reason.ReuseUnstable, Fields: []string{"input:local/alias"}}, reuse.Stable(before, after))
		})
	}
}

func TestObserveSaysWhatIsUnknown(t *testing.T) {
	repo, check := reusable(t, config.Reuse{
		Tools: []string{"./absent"}, Inputs: []string{"local/one", "local/two"}, Probes: [][]config.Word{{"false"}, {"yes"}},
	})
	require.NoError(t, syscall.Mkfifo(repo.Path("local/one/pipe"), 0o600))
	repo.Symlink("local/two/self", "self")
	repo.Git("update-index", "--assume-unchanged", "a.txt")
	unknown := check.Observe(t.Context()).Unknown
	causes := map[string]string{
		"tool:./absent": "executable-not-found", "input:local/one": "pipe is not a regular file", "input:local/two": "too many levels",
		"probe:false": "1", "probe:yes": "probe limit of 16 MiB", "snapshot": "index-flags-unsupported",
	}
	require.Len(t, unknown, len(causes))
	for field, cause := range causes {
		require.Contains(t, unknown[field], cause, field)
	}
}

// A probe is the slowest part of a look, and can write files itself.
func TestObserveReadsFilesAfterProbes(t *testing.T) {
	_, check := reusable(t, config.Reuse{Inputs: []string{"local/new"}, Probes: [][]config.Word{{"touch", "local/new", "stray"}}})
	first := check.Observe(t.Context())
	require.Equal(t, first.Values, check.Observe(t.Context()).Values)
}
