package facts

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"syscall"

	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/policy"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/textfile"
)

// ScanLimit bounds a file that is searched for secrets.
var ScanLimit = textfile.Limit{Name: "secret scan", MiB: 64}

// OwnWords are what Surety writes into a receipt, and a broad secret pattern may match.
var OwnWords = []string{form.SecretsChecked, "secret_pattern"}

// Secret is where one lies. It is in the file's name if Line is 0.
type Secret struct {
	Path string
	Line int
	// Copy is "staged", "committed" or "committed in COMMIT", or empty for the file on disk.
	Copy string
}

// scan searches each changed file as it is on disk and, where they differ, in the index and in HEAD.
func (g *gatherer) scan(ctx context.Context, d *Diff) error {
	if !g.Policies.Scans() {
		return nil
	}
	listing, err := g.repo.List(ctx, g.repo.Root)
	if err != nil {
		return err
	}
	staged := map[string]git.Entry{}
	for _, entry := range listing.Index {
		if _, differs := slices.BinarySearch(g.now.Staged, entry.Path); differs && entry.Mode != git.Gitlink {
			staged[entry.Path] = entry.Entry
		}
	}
	for _, path := range d.Changed {
		if g.Policies.Holds(path) {
			d.Secrets = append(d.Secrets, Secret{Path: path})
		}
		copies := map[string][]byte{}
		var whole bool
		if copies[""], whole = g.onDisk(path); !whole {
			d.leaveUnscanned(path)
		}
		if entry, differs := staged[path]; differs {
			copies["staged"], err = g.repo.Blob(ctx, entry.ID, ScanLimit)
			err = d.excuseSize(path, err)
		}
		if _, differs := slices.BinarySearch(g.now.Mismatched, path); differs && err == nil && d.Base != g.Head {
			_, copies["committed"], err = g.repo.File(ctx, g.Head, path, ScanLimit)
			err = d.excuseSize(path, err)
		}
		if err == nil {
			err = g.scanCopies(ctx, d, path, copies)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Diff) leaveUnscanned(path string) {
	if at, listed := slices.BinarySearch(d.Unscanned, path); !listed {
		d.Unscanned = slices.Insert(d.Unscanned, at, path)
	}
}

// excuseSize turns the error of a copy that is past the limit into a gap in the search.
func (d *Diff) excuseSize(path string, err error) error {
	if !textfile.IsTooLarge(err) {
		return err
	}
	d.leaveUnscanned(path)
	return nil
}

// scanCopies reports the first copy that has a new secret.
func (g *gatherer) scanCopies(ctx context.Context, d *Diff, path string, copies map[string][]byte) error {
	for _, which := range []string{"", "staged", "committed"} {
		if found, err := g.scanCopy(ctx, d, Secret{Path: path, Copy: which}, copies[which], g.Policies.Secrets); found || err != nil {
			return err
		}
	}
	return nil
}

// scanCopy adds each secret of one copy that the base lacks.
func (g *gatherer) scanCopy(ctx context.Context, d *Diff, at Secret, content []byte, find func([]byte) []policy.Match) (found bool, err error) {
	text := g.searchable(at.Path, content)
	matches := find(text)
	if len(matches) == 0 {
		return false, nil
	}
	_, old, err := g.repo.File(ctx, d.Base, at.Path, ScanLimit)
	if textfile.IsTooLarge(err) {
		err = nil // so every match counts as new
	}
	for _, match := range policy.Added(matches, text, g.searchable(at.Path, old)) {
		at.Line = match.First
		d.Secrets, found = append(d.Secrets, at), true
	}
	return found, err
}

func (g *gatherer) searchable(path string, content []byte) []byte {
	text := textfile.Loose(content)
	if slices.Contains(g.policyPaths, path) {
		return g.Policies.WithoutPatterns(text)
	}
	return text
}

// onDisk reads a file, or the target of a link. Of one that is gone, nothing is the whole.
func (g *gatherer) onDisk(path string) (content []byte, whole bool) {
	info, err := g.root.Lstat(path)
	switch {
	case err != nil:
		return nil, errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := g.root.Readlink(path)
		return []byte(target), err == nil
	case info.IsDir():
		// A file that gave way to a folder is gone. The files of another repository are not listed.
		_, err := g.root.Lstat(path + "/.git")
		return nil, err != nil
	case !info.Mode().IsRegular() || ScanLimit.Check(info.Size()) != nil:
		return nil, false
	}
	content, err = g.root.ReadFile(path)
	return content, err == nil
}
