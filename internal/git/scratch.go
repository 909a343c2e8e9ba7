package git

import "context"

// Clone checks a commit out in dir, a new folder. The clone borrows this repository's objects, and
// nothing is written here.
func (r *Repo) Clone(ctx context.Context, commit, dir string) error {
	return runAll(ctx,
		query{dir: r.Root, env: []string{"GIT_ALLOW_PROTOCOL=file"}, args: []string{"clone", "--quiet", "--shared", "--no-checkout", "--template=", "--", r.gitDir, dir}},
		query{dir: dir, args: []string{"checkout", "--quiet", "--detach", commit}})
}

// Adopt makes a temporary folder a checkout, whose one commit holds all of its files.
func Adopt(ctx context.Context, dir string) error {
	identity := []string{"GIT_AUTHOR_NAME=surety", "GIT_AUTHOR_EMAIL=surety@invalid", "GIT_COMMITTER_NAME=surety", "GIT_COMMITTER_EMAIL=surety@invalid"}
	return runAll(ctx,
		query{dir: dir, args: []string{"init", "--quiet", "--template="}},
		query{dir: dir, args: []string{"-c", "core.safecrlf=false", "add", "--all", "--force"}},
		query{dir: dir, env: identity, args: []string{"-c", "maintenance.auto=false", "commit", "--quiet", "--no-gpg-sign", "--message=A scratch copy"}})
}

func runAll(ctx context.Context, queries ...query) error {
	for _, q := range queries {
		if _, err := q.run(ctx); err != nil {
			return err
		}
	}
	return nil
}
