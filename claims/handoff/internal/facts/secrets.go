package facts

import (
	"bytes"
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

// scanLimit bounds a file that is searched for secrets.
var scanLimit = textfile.Limit{Name: "secret scan", MiB: 64}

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
			d.Unscanned = append(d.Unscanned, path)
		}
		if entry, differs := staged[path]; differs {
			copies["staged"], err = g.repo.Output(ctx, "cat-file", "blob", entry.ID)
		}
		if _, differs := slices.BinarySearch(g.now.Mismatched, path); differs && err == nil && d.Base != g.Head {
			_, copies["committed"], err = g.repo.File(ctx, g.Head, path)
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
	_, old, err := g.repo.File(ctx, d.Base, at.Path)
	for _, match := range policy.Added(matches, text, g.searchable(at.Path, old)) {
		at.Line = match.First
		d.Secrets, found = append(d.Secrets, at), true
	}
	return found, err
}

// searchable is a file's text, or its bytes if it is not text.
func (g *gatherer) searchable(path string, content []byte) []byte {
	text, err := textfile.Decode(content, scanLimit)
	if err != nil {
		text = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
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
	case !info.Mode().IsRegular() || info.Size() > scanLimit.MiB<<20:
		return nil, false
	}
	content, err = g.root.ReadFile(path)
	return content, err == nil
}
