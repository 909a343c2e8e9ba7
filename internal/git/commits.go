package git

import (
	"context"
	"slices"
	"strings"

	"github.com/surety/surety/internal/textfile"
)

// Commit returns the full id of the commit that a revision names, or "" if it names none.
func (r *Repo) Commit(ctx context.Context, revision string) (string, error) {
	out, err := r.Output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// MergeBase returns the best common ancestor of two commits, or "" if they have none.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	out, err := r.Output(ctx, "merge-base", a, b)
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// Between returns the paths that differ between two commits. A renamed file has both its names.
func (r *Repo) Between(ctx context.Context, from, to string) ([]string, error) {
	out, err := r.Output(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", from, to, "--")
	_, all := records(out)
	return slices.Collect(all), err
}

// File returns what a commit has at a slash path, and its content. The entry is zero if there is
// no file. The content of a symlink is its target, and a submodule has none.
func (r *Repo) File(ctx context.Context, commit, path string, limit textfile.Limit) (Entry, []byte, error) {
	entries, err := r.Tree(ctx, commit)
	i, found := slices.BinarySearchFunc(entries, path, func(e Entry, path string) int { return strings.Compare(e.Path, path) })
	switch {
	case !found:
		return Entry{}, nil, err
	case entries[i].Mode == Gitlink:
		return entries[i], nil, nil
	}
	content, err := r.Blob(ctx, entries[i].ID, limit)
	return entries[i], content, err
}

// Blob returns the content that has this id. It reads none of one that is past the limit.
func (r *Repo) Blob(ctx context.Context, id string, limit textfile.Limit) ([]byte, error) {
	var size int
	if err := r.eachBlob(ctx, "--batch-check", []string{id}, func(_ string, n int, _ []byte) { size = n }); err != nil {
		return nil, err
	}
	if err := limit.Check(int64(size)); err != nil {
		return nil, err
	}
	return r.Output(ctx, "cat-file", "blob", id)
}
