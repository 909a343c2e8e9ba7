// Package gittest builds real git repositories for tests.
//
//	repo := gittest.New(t)
//	repo.Write("main.go", "package main\n")
//	head := repo.Commit()
//
// Its own git commands read neither the user's configuration nor ambient GIT_*
// variables, and it is safe in parallel tests. Call [Isolate] from TestMain to
// keep the user's configuration from the code under test too.
package gittest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

// isolation hides the user's and the system's configuration.
var isolation = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull,
	"GIT_CONFIG_NOSYSTEM=1",
}

// Repo is a checkout that is removed when its test ends. Its methods fail the
// test on any error, and take slash paths relative to Dir.
type Repo struct {
	// Dir is the top level, with symlinks resolved.
	Dir string
	tb  testing.TB
}

// Isolate hides the user's and the system's git configuration from this
// process and its children.
func Isolate() {
	for _, pair := range isolation {
		name, value, _ := strings.Cut(pair, "=")
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
}

// New creates a repository with no commit, on branch main. initArgs are added
// to `git init`.
func New(tb testing.TB, initArgs ...string) *Repo {
	tb.Helper()
	r := At(tb, tb.TempDir())
	r.Init(initArgs...)
	return r
}

// At wraps a directory, which it creates if need be, without running git: a
// linked worktree, a clone, a plain folder, or a place for [Repo.Init].
func At(tb testing.TB, dir string) *Repo {
	tb.Helper()
	require.NoError(tb, os.MkdirAll(dir, 0o755))
	resolved, err := filepath.EvalSymlinks(dir)
	require.NoError(tb, err)
	return &Repo{Dir: resolved, tb: tb}
}

// Init makes Dir a repository with no commit, on branch main.
func (r *Repo) Init(args ...string) {
	r.tb.Helper()
	r.Git(append([]string{"init", "--quiet", "--template=", "--initial-branch=main"}, args...)...)
}

// Path returns the absolute path of name.
func (r *Repo) Path(name string) string {
	return filepath.Join(r.Dir, filepath.FromSlash(name))
}

// Write creates or overwrites a file, and creates the directories above it.
func (r *Repo) Write(name, content string) {
	r.tb.Helper()
	require.NoError(r.tb, os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	require.NoError(r.tb, os.WriteFile(r.Path(name), []byte(content), 0o644))
}

// Read returns a file's content.
func (r *Repo) Read(name string) string {
	r.tb.Helper()
	content, err := os.ReadFile(r.Path(name))
	require.NoError(r.tb, err)
	return string(content)
}

// Symlink creates name as a symbolic link to target.
func (r *Repo) Symlink(name, target string) {
	r.tb.Helper()
	require.NoError(r.tb, os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	require.NoError(r.tb, os.Symlink(target, r.Path(name)))
}

// Remove deletes a file, or a directory with all that it holds.
func (r *Repo) Remove(name string) {
	r.tb.Helper()
	require.NoError(r.tb, os.RemoveAll(r.Path(name)))
}

// Commit commits every change, or none, and returns the new commit's id.
func (r *Repo) Commit() string {
	r.tb.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message=Change")
	return r.Head()
}

// AddSubmodule clones another repository at path, with its own submodules, and commits that.
func (r *Repo) AddSubmodule(path string, from *Repo) *Repo {
	r.tb.Helper()
	r.Git("submodule", "--quiet", "add", from.Dir, path)
	r.Git("submodule", "--quiet", "update", "--init", "--recursive")
	r.Commit()
	return At(r.tb, r.Path(path))
}

// UseLFS has the real git-lfs store the files that match a pattern.
func (r *Repo) UseLFS(pattern string) {
	r.tb.Helper()
	_, err := r.Try("lfs", "install", "--local")
	require.NoError(r.tb, err, "this test needs git-lfs: apt-get install git-lfs")
	r.Write(".gitattributes", pattern+" filter=lfs -text\n")
}

// Head returns the id of the commit that is checked out.
func (r *Repo) Head() string {
	r.tb.Helper()
	return r.Git("rev-parse", "HEAD")
}

// Git runs git in Dir and returns its output without the final newline.
func (r *Repo) Git(args ...string) string {
	r.tb.Helper()
	out, err := r.Try(args...)
	require.NoError(r.tb, err)
	return out
}

// Try is [Repo.Git] for a command that may fail.
func (r *Repo) Try(args ...string) (string, error) {
	ambient := slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "GIT_") })
	out, err := proc.Output(r.tb.Context(), proc.Spec{
		Args: append([]string{
			"git",
			"-c", "user.name=Test", "-c", "user.email=test@example.invalid",
			"-c", "core.excludesFile=" + os.DevNull, "-c", "core.attributesFile=" + os.DevNull,
			"-c", "core.fsync=none", "-c", "maintenance.auto=false", "-c", "gc.auto=0", "-c", "protocol.file.allow=always",
		}, args...),
		Dir: r.Dir,
		Env: append(ambient, isolation...),
	})
	return string(bytes.TrimSuffix(out, []byte("\n"))), err
}
