// Package commit makes the commits that `--commit` asks for.
package commit

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/surety/surety/internal/proc"
)

// ErrNothing means that the files are already committed as they are.
var ErrNothing = errors.New("nothing to commit")

// redirecting are the variables that would point git at another checkout, or change what a path means.
var redirecting = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Paths commits these files, given as slash paths from root, and returns the commit's id. Whatever
// else is staged stays staged. It is the user's own commit: their identity, hooks and signing apply.
func Paths(ctx context.Context, root, subject string, paths []string) (string, error) {
	if len(paths) == 0 {
		// To git, no path means every path.
		return "", ErrNothing
	}
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(redirecting, name)
	})
	// The magic, unlike the variable, does not reach the hooks.
	pathspecs := ":(literal)" + strings.Join(paths, "\x00:(literal)")
	git := func(args ...string) (string, error) {
		out, err := proc.Output(ctx, proc.Spec{Args: append([]string{"git"}, args...), Dir: root, Env: env, Stdin: strings.NewReader(pathspecs)})
		return string(out), err
	}
	if _, err := git("add", "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
		return "", err
	}
	staged, err := git("diff", "--cached", "--name-only", "--no-renames", "--relative", "-z")
	if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(strings.Split(staged, "\x00"), func(file string) bool { return slices.Contains(paths, file) }) {
		return "", ErrNothing
	}
	if _, err := git("commit", "--quiet", "--only", "--message", subject, "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
		return "", err
	}
	ctx = context.WithoutCancel(ctx) // The commit is made, and an error would deny it.
	id, err := git("rev-parse", "HEAD")
	return strings.TrimSpace(id), err
}
