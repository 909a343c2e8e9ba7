package declared

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/textfile"
)

// maxVersions bounds the walk back through commits that change only the file.
const maxVersions = 100

// Aside is one file that is no part of any input.
type Aside struct {
	path string // absolute, or "" for no file
	repo *git.Repo
	// versions are the file in HEAD, and in each ancestor that differs from HEAD in nothing else.
	versions []version
	binder   binder
}

// version has a zero entry where the commit lacks the file.
type version struct {
	commit  string
	entry   git.Entry
	content []byte
}

// SetAside prepares to leave out the file at this path, whose folder is free of symlinks. It goes no
// further back than a committed version that is not disposable; if HEAD's is not, nothing is left out.
func SetAside(ctx context.Context, path string, disposable func(content []byte) bool) (Aside, error) {
	a := Aside{binder: newBinder()}
	if path == "" {
		return a, nil
	}
	repo, err := git.Open(ctx, filepath.Dir(path))
	if errors.Is(err, git.ErrNotACheckout) {
		a.path = path
		return a, nil
	} else if err != nil {
		return a, err
	}
	name, _ := filepath.Rel(repo.Root, path) // both are absolute
	commit, err := repo.Head(ctx)
	for err == nil && commit != "" && len(a.versions) < maxVersions {
		v := version{commit: commit}
		if v.entry, v.content, err = repo.File(ctx, commit, name, textfile.Receipt); textfile.IsTooLarge(err) {
			return a, nil
		} else if err != nil || (v.entry.Path != "" && !disposable(v.content)) {
			break
		}
		a.path, a.repo, a.versions = path, repo, append(a.versions, v)
		commit, err = parentBut(ctx, repo, commit, name)
	}
	return a, err
}

// parentBut returns a commit's first parent if they differ in exactly this file, and otherwise "".
func parentBut(ctx context.Context, repo *git.Repo, commit, name string) (string, error) {
	parent, err := repo.Commit(ctx, commit+"^")
	if parent == "" {
		return "", err
	}
	if changed, err := repo.Between(ctx, parent, commit); !slices.Equal(changed, []string{name}) {
		return "", err
	}
	return parent, nil
}

// Alike binds a check to the input as it is now, and then to each that differs only in the file:
// where it is absent, as it is now, or as one of its versions.
func (a Aside) Alike(ctx context.Context, c Check) ([]Check, error) {
	b := a.binder
	if c.boundBy.snapshots != nil {
		b = c.boundBy
	}
	in := b.locate(ctx, &c)
	now := b.identify(ctx, &c, in)
	all := []Check{c}
	name, _ := filepath.Rel(in.Root, a.path)
	if now == nil || a.path == "" || !filepath.IsLocal(name) || (in.IsCheckout() && (a.repo == nil || a.repo.Root != in.Root)) {
		return all, nil
	}
	less := c
	less.Outputs = append(slices.Clone(c.Outputs), quoteGlob(name))
	rest := b.identify(ctx, &less, in)
	if rest == nil || rest.Head != now.Head {
		return all, nil
	}
	add := func(mode receipt.Mode, identity, fingerprint string) {
		c.Mode, c.Identity, c.Fingerprint = mode, identity, fingerprint
		c.Input = inputOf(c.Check)
		if !slices.ContainsFunc(all, func(other Check) bool { return other.Input == c.Input }) {
			all = append(all, c)
		}
	}
	if !in.IsCheckout() {
		add(c.Mode, c.Identity, rest.Fingerprint)
		for _, v := range a.versions {
			if v.entry.Path != "" {
				add(c.Mode, c.Identity, rest.FingerprintWith(name, v.entry.Mode, v.content))
			}
		}
		return all, nil
	}
	for _, v := range a.versions {
		if !decide.Dirty(rest) {
			add(receipt.Committed, v.commit, "")
		}
		indexes, files := []string{now.IndexFingerprint, rest.IndexFingerprint}, []string{now.Fingerprint, rest.Fingerprint}
		if v.entry.Path != "" {
			indexes, files = append(indexes, rest.IndexFingerprintWith(v.entry)), append(files, rest.FingerprintWith(name, v.entry.Mode, v.content))
		}
		for _, index := range indexes {
			for _, fingerprint := range files {
				add(receipt.Worktree, decide.WorktreeID(v.commit, index, fingerprint), "")
			}
		}
	}
	return all, nil
}
