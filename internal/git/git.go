// Package git asks the user's git program about a checkout, in a way that the
// surroundings cannot steer.
//
// Every query drops the ambient GIT_* variables, except those that select
// configuration files, and ignores replace refs. The queries that this package
// offers write only in temporary folders, use no network, and run no configured
// program: no filter, file system monitor, hook or textconv. Only [Repo.Clone]
// and [Adopt] may run a filter other than Git LFS, each in such a folder.
package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surety/surety/internal/proc"
)

// The reasons for which [Open] finds no checkout. Any other error is a failed
// query.
var (
	ErrUnavailable   = errors.New("git is not installed or cannot be run")
	ErrNotACheckout  = errors.New("not in a git checkout")
	ErrRootNotOwning = errors.New("outside its repository's top level (see core.worktree)")
)

// queryTimeout ends a query that would wait for ever, as git does when one of
// the files that it reads for itself is a FIFO.
const queryTimeout = 5 * time.Minute

// Repo is a checkout. Its methods are safe to call concurrently.
type Repo struct {
	// Root is the absolute top level, with symlinks resolved.
	Root string
	// ObjectFormat is "sha1" or "sha256".
	ObjectFormat string

	// gitDir is passed to every query. With core.worktree, discovery from Root
	// could find a repository other than the one that Open found.
	gitDir   string
	lastTree atomic.Pointer[commitTree]
}

// Open finds the checkout that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := resolve(dir)
	if err != nil {
		return nil, err
	}
	// Only the last answer may be a path, since a path may hold newlines.
	out, err := query{dir: dir, args: []string{
		"rev-parse", "--is-inside-work-tree", "--is-bare-repository", "--is-inside-git-dir",
		"--show-object-format", "--show-cdup", "--absolute-git-dir",
	}}.run(ctx)
	if err != nil {
		return nil, openError(dir, err)
	}
	lines := strings.SplitN(strings.TrimSuffix(string(out), "\n"), "\n", 6)
	switch {
	case len(lines) == 6 && lines[0] == "true" && (lines[3] == "sha1" || lines[3] == "sha256"):
		return &Repo{Root: filepath.Join(dir, lines[4]), ObjectFormat: lines[3], gitDir: lines[5]}, nil
	case len(lines) < 5 || lines[0] != "false":
		return nil, unexpected("rev-parse", string(out))
	case lines[1] == "true" || lines[2] == "true":
		return nil, fmt.Errorf("%s: %w", dir, ErrNotACheckout)
	default:
		return nil, fmt.Errorf("%s: %w", dir, ErrRootNotOwning)
	}
}

// resolve returns the directory that the kernel means by dir. filepath.Abs would
// name another one where ".." follows a symlink, even a symlink in $PWD.
func resolve(dir string) (string, error) {
	if !filepath.IsAbs(dir) {
		cwd, err := os.Getwd()
		if err != nil {
			return "", err
		}
		dir = cwd + "/" + dir
	}
	// A directory that cannot be entered must fail here, or the error from
	// starting git would read as if git were at fault.
	if _, err := os.Stat(dir + "/."); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

func openError(dir string, err error) error {
	if failed, ok := errors.AsType[*proc.Error](err); ok {
		if strings.Contains(failed.Stderr, "fatal: not a git repository") {
			return fmt.Errorf("%s: %w", dir, ErrNotACheckout)
		}
		return err
	}
	for _, cause := range []error{proc.ErrNotFound, fs.ErrNotExist, fs.ErrPermission} {
		if errors.Is(err, cause) {
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
	}
	return err
}

// Output runs git at the top level and returns its standard output. A failure
// of git itself is a *proc.Error.
//
// Hooks, the file system monitor, optional locks and the network are off. The
// caller must choose a command that neither writes nor converts content, which
// rules out `status`, `diff` and `cat-file --filters`.
func (r *Repo) Output(ctx context.Context, args ...string) ([]byte, error) {
	return r.query(args...).run(ctx)
}

// query is one call of git.
type query struct {
	dir   string
	args  []string
	env   []string
	stdin io.Reader
}

func (r *Repo) query(args ...string) query {
	return query{dir: r.Root, args: args, env: []string{"GIT_DIR=" + r.gitDir, "GIT_WORK_TREE=" + r.Root}}
}

func (q query) run(ctx context.Context) ([]byte, error) {
	return proc.Output(ctx, proc.Spec{
		Args:    append([]string{"git"}, q.args...),
		Dir:     q.dir,
		Env:     append(environment(), q.env...),
		Stdin:   q.stdin,
		Timeout: queryTimeout,
	})
}

// environment returns the process's variables, less those that could point git
// elsewhere, plus those that keep it passive.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		selectsFile := name == "GIT_CONFIG_GLOBAL" || name == "GIT_CONFIG_SYSTEM" || name == "GIT_CONFIG_NOSYSTEM"
		return strings.HasPrefix(name, "GIT_") && !selectsFile
	})
	return append(env,
		"LC_ALL=C", // openError reads a message.
		"GIT_NO_REPLACE_OBJECTS=1",
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", // Stops a lazy fetch in versions that lack the variable above.
		"GIT_FLUSH=0",         // Otherwise batch commands make one write for each path.
		// What `git -c` passes on, which outranks every file. In older versions
		// core.useReplaceRefs outranks the variable above, and any value of
		// core.fsmonitor but the empty one names a program.
		"GIT_CONFIG_PARAMETERS='core.useReplaceRefs=false' 'core.fsmonitor=' 'core.hooksPath=/dev/null' "+
			"'core.untrackedCache=false' 'core.commitGraph=false'",
	)
}

func unexpected(command, output string) error {
	return fmt.Errorf("git %s: unexpected output %.200q", command, output)
}

// saidNo reports whether git exited 1, which is how lookups say "not found".
func saidNo(err error) bool {
	failed, ok := errors.AsType[*proc.Error](err)
	return ok && failed.Exit.Is(1)
}
