package facts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/sets"
)

// version is a file as one commit left it. Its blob is empty if it was deleted, or is a submodule.
type version struct{ commit, path, blob string }

// versions lists what each commit after a base changed, newest first. A merge has changed only what
// differs from all its parents.
func (g *gatherer) versions(ctx context.Context, base string) (all []version, err error) {
	commits, err := g.repo.Output(ctx, "rev-list", g.Head, "^"+base, "--")
	if err != nil {
		return nil, err
	}
	for commit := range strings.FieldsSeq(string(commits)) {
		out, err := g.repo.Output(ctx, "diff-tree", "-r", "-z", "-c", "--root", "--raw", "--no-commit-id", "--no-renames", "--ignore-submodules=none", commit, "--")
		if err != nil {
			return nil, err
		}
		changed, err := parseVersions(commit, string(out))
		if err != nil {
			return nil, err
		}
		all = append(all, changed...)
	}
	return all, nil
}

// parseVersions reads a raw diff. Before each path stand the modes, the ids and a status. The commit's
// own mode and id come last.
func parseVersions(commit, diff string) (all []version, err error) {
	for records := strings.Split(diff, "\x00"); len(records) > 1; records = records[2:] {
		v, fields := version{commit: commit, path: records[1]}, strings.Fields(records[0])
		if len(fields) < 5 {
			return nil, fmt.Errorf("unexpected output from git diff-tree: %.80q", records[0])
		}
		if mode := fields[len(fields)/2-1]; mode != "000000" && mode != "160000" {
			v.blob = fields[len(fields)-2]
		}
		all = append(all, v)
	}
	return all, nil
}

// undone reports whether the commits after a base did some work, whatever is left of it.
func (g *gatherer) undone(ctx context.Context, base string) (bool, error) {
	all, err := g.versions(ctx, base)
	return slices.ContainsFunc(all, func(v version) bool { return v.path != g.receipt }), err
}

// history adds what a policy must see and the diff hides: the receipt's own file, and what one commit
// did and a later one undid. Both are pushed with the change.
func (g *gatherer) history(ctx context.Context, d *Diff) error {
	if len(g.Policies) == 0 {
		return nil
	}
	all, err := g.versions(ctx, d.Base)
	if err != nil {
		return err
	}
	touch := func(path string) {
		if _, changed := slices.BinarySearch(d.Changed, path); !changed {
			d.Touched = append(d.Touched, path)
		}
	}
	if slices.Contains(g.uncommitted(), g.receipt) {
		touch(g.receipt)
	}
	for _, v := range all {
		touch(v.path)
	}
	if d.Touched = sets.Sorted(d.Touched); !g.Policies.Scans() {
		return nil
	}
	return g.scanVersions(ctx, d, all)
}

// scanVersions searches each version that [gatherer.scan] has not seen.
func (g *gatherer) scanVersions(ctx context.Context, d *Diff, all []version) error {
	head, err := g.repo.Tree(ctx, g.Head)
	if err != nil {
		return err
	}
	seen := map[git.Entry]bool{}
	for _, entry := range head {
		_, changed := slices.BinarySearch(d.Changed, entry.Path)
		seen[git.Entry{Path: entry.Path, ID: entry.ID}] = changed
	}
	ids := []string{g.Head, d.Base}
	for _, v := range all {
		ids = append(ids, v.commit)
	}
	inReceipt := g.Policies.Allowing(append(slices.Compact(ids), OwnWords...)...).SecretsInReceipt
	for _, v := range all {
		key := git.Entry{Path: v.path, ID: v.blob}
		if v.blob == "" || seen[key] || slices.ContainsFunc(d.Secrets, func(s Secret) bool { return s.Path == v.path }) {
			continue
		}
		seen[key] = true
		find := g.Policies.Secrets
		if v.path == g.receipt {
			find = inReceipt
		}
		content, err := g.repo.Blob(ctx, v.blob, ScanLimit)
		if err = d.excuseSize(v.path, err); err == nil {
			_, err = g.scanCopy(ctx, d, Secret{Path: v.path, Copy: "committed in " + v.commit[:12]}, content, find)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
