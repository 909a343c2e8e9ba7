package git

import (
	"context"
	"slices"
	"strings"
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
func (r *Repo) File(ctx context.Context, commit, path string) (Entry, []byte, error) {
	entries, err := r.Tree(ctx, commit)
	i, found := slices.BinarySearchFunc(entries, path, func(e Entry, path string) int { return strings.Compare(e.Path, path) })
	switch {
	case !found:
		return Entry{}, nil, err
	case entries[i].Mode == Gitlink:
		return entries[i], nil, nil
	}
	content, err := r.Output(ctx, "cat-file", "blob", entries[i].ID)
	return entries[i], content, err
}
