// Package changed finds the lines of working files that a git revision does not have.
package changed

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/surety/surety/internal/git"
)

// ErrUnknown means that there is no such revision to compare with.
var ErrUnknown = errors.New("cannot compare with")

// Revision is a commit to compare with.
type Revision struct {
	repo  *git.Repo
	root  string
	blobs map[string]string
}

// Since finds a revision in the checkout that holds root.
func Since(ctx context.Context, root, name string) (*Revision, error) {
	repo, err := git.Open(ctx, root)
	if errors.Is(err, git.ErrNotACheckout) {
		return nil, fmt.Errorf("%w %s: %w", ErrUnknown, name, err)
	} else if err != nil {
		return nil, err
	}
	commit, err := repo.Output(ctx, "rev-parse", "--verify", "--end-of-options", name+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("%w %s: it names no commit of this checkout", ErrUnknown, name)
	}
	entries, err := repo.Tree(ctx, strings.TrimSpace(string(commit)))
	if err != nil {
		return nil, err
	}
	r := &Revision{repo: repo, root: root, blobs: map[string]string{}}
	for _, entry := range entries {
		r.blobs[filepath.Join(repo.Root, entry.Path)] = entry.ID
	}
	return r, nil
}

// Lines returns the numbers of the lines of text that the revision's file lacks. The file's name
// is relative to the root.
func (r *Revision) Lines(ctx context.Context, name string, text []byte) (map[int]bool, error) {
	var old []byte
	if blob, ok := r.blobs[filepath.Join(r.root, name)]; ok {
		var err error
		if old, err = r.repo.Output(ctx, "cat-file", "blob", blob); err != nil {
			return nil, err
		}
	}
	return added(old, text), nil
}

func added(old, now []byte) map[int]bool {
	unix := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	lines, at := map[int]bool{}, 0
	for line := range strings.Lines(string(diff.Diff("old", unix(old), "new", unix(now)))) {
		switch {
		case line[0] == '@':
			_, start, _ := strings.Cut(line, "+")
			_, _ = fmt.Sscanf(start, "%d,", &at)
		case at > 0 && line[0] == '+':
			lines[at] = true
			at++
		case at > 0 && line[0] == ' ':
			at++
		}
	}
	return lines
}
