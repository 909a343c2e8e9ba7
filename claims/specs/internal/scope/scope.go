// Package scope finds the files that a spec's Scope names. It matches git's pathspecs itself,
// against one listing, so that a thousand features cost no more processes than one.
package scope

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/tree"
)

// Files is one listing of a project's checkout: its tracked and unignored files, less proof files
// and receipts. Its methods take and return slash paths from the project's root, unless they say
// otherwise. It is not safe for concurrent use.
type Files struct {
	// Repo is nil where there is no checkout, or it ignores the project. Every file then counts.
	Repo *git.Repo

	// prefix leads from top to the project's root. It is empty or ends in a slash.
	top, prefix string
	// paths lead from top, and are sorted. mirrored holds each of them backwards, sorted.
	paths, mirrored []string
	index           map[string]git.IndexEntry
	selections      map[string]selection
}

type selection struct{ files, unmatched []string }

// List lists the checkout that holds the project at root.
func List(ctx context.Context, root string) (*Files, error) {
	root = fspath.Real("", root)
	f, err := listCheckout(ctx, root)
	if err != nil {
		return nil, err
	}
	if f == nil {
		all, err := tree.Working(ctx, root, nil)
		if err != nil {
			return nil, err
		}
		f = &Files{top: root, paths: all.Paths()}
	}
	f.paths, f.selections = slices.DeleteFunc(f.paths, f.isOutput), map[string]selection{}
	return f, nil
}

// listCheckout returns nil if git knows no file below root.
func listCheckout(ctx context.Context, root string) (*Files, error) {
	repo, err := git.Open(ctx, root)
	if errors.Is(err, git.ErrUnavailable) || errors.Is(err, git.ErrNotACheckout) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	listing, err := repo.List(ctx, repo.Root)
	if err != nil {
		return nil, err
	}
	f := &Files{Repo: repo, top: repo.Root, paths: listing.Untracked, index: make(map[string]git.IndexEntry, len(listing.Index))}
	f.prefix = strings.TrimPrefix(root+"/", repo.Root+"/")
	for _, entry := range listing.Index {
		f.paths, f.index[entry.Path] = append(f.paths, asListed(entry.Entry)), entry
	}
	slices.Sort(f.paths)
	if f.paths = slices.Compact(f.paths); len(startingWith(f.paths, f.prefix)) == 0 {
		return nil, nil
	}
	return f, nil
}

// asListed ends a submodule in a slash, as git ends a nested repository, so that "sub/" names it.
func asListed(entry git.Entry) string {
	if entry.Mode == git.Gitlink {
		return entry.Path + "/"
	}
	return entry.Path
}

// FromTop turns a path from the project's root into one from the top of the checkout.
func (f *Files) FromTop(file string) string { return path.Join(f.prefix, file) }

// FromRoot is the reverse of [Files.FromTop].
func (f *Files) FromRoot(file string) string {
	file = strings.TrimSuffix(file, "/")
	if below, ok := strings.CutPrefix(file, f.prefix); ok {
		return below
	}
	up, _ := filepath.Rel(f.prefix, file) // Both are relative and clean, so there is an answer.
	return up
}

func (f *Files) isOutput(file string) bool { return spec.IsOutput(f.FromRoot(file)) }

// Match returns the files in a spec's Scope, which the caller must not change. A tracked file that
// was deleted is among them. The error, a *config.Error, is for a pathspec that cannot be read.
func (f *Files) Match(s *spec.Spec) ([]string, error) {
	selected, err := f.selected(s)
	return selected.files, err
}

// Check warns of each part of a Scope that matches no file. Its error is that of [Files.Match].
func (f *Files) Check(s *spec.Spec) ([]spec.Warning, error) {
	selected, err := f.selected(s)
	var warnings []spec.Warning
	for _, text := range selected.unmatched {
		warnings = append(warnings, s.Warn(s.Lines["Scope"], "Scope %q matches no file", text))
	}
	return warnings, err
}

// Among returns those of some paths from the top of the checkout that a spec's Scope names, whether
// or not they exist now. What it returns leads from the project's root.
func (f *Files) Among(s *spec.Spec, paths []string) ([]string, error) {
	include, exclude, err := f.parse(s)
	var named []string
	for _, file := range paths {
		listed := file
		if f.index[file].Mode == git.Gitlink {
			listed += "/"
		}
		if anyMatches(include, listed) && !anyMatches(exclude, listed) && !f.isOutput(file) {
			named = append(named, f.FromRoot(file))
		}
	}
	return named, err
}

// item is a pathspec with its spelling.
type item struct {
	pathspec
	text string
}

func anyMatches(items []item, file string) bool {
	return slices.ContainsFunc(items, func(i item) bool { return i.matches(file) })
}

func (f *Files) parse(s *spec.Spec) (include, exclude []item, err error) {
	for _, text := range s.Scope {
		switch p, err := parse(f.top, f.prefix, text); {
		case err != nil:
			return nil, nil, spec.Fault(s.Path, s.Lines["Scope"], "Scope %q: %v", text, err)
		case p.exclude:
			exclude = append(exclude, item{p, text})
		default:
			include = append(include, item{p, text})
		}
	}
	if len(include) == 0 && len(exclude) > 0 {
		include = []item{{pathspec{base: f.prefix}, "."}}
	}
	return include, exclude, nil
}

func (f *Files) selected(s *spec.Spec) (selection, error) {
	key := strings.Join(s.Scope, "\n")
	if known, ok := f.selections[key]; ok {
		return known, nil
	}
	include, exclude, err := f.parse(s)
	if err != nil {
		return selection{}, err
	}
	var selected selection
	for _, i := range include {
		before := len(selected.files)
		for _, file := range f.candidates(i.pathspec) {
			if i.matches(file) && !anyMatches(exclude, file) {
				selected.files = append(selected.files, f.FromRoot(file))
			}
		}
		if len(selected.files) == before {
			selected.unmatched = append(selected.unmatched, i.text)
		}
	}
	slices.Sort(selected.files)
	selected.files = slices.Compact(selected.files)
	f.selections[key] = selected
	return selected, nil
}

// candidates narrows the listing by how a match must start or end, whichever leaves fewer.
func (f *Files) candidates(p pathspec) []string {
	const few = 16
	byHead := startingWith(f.paths, p.head())
	if len(byHead) <= few || p.tail() == "" {
		return byHead
	}
	if f.mirrored == nil {
		f.mirrored = mirror(f.paths...)
		slices.Sort(f.mirrored)
	}
	byTail := startingWith(f.mirrored, mirror(p.tail())[0])
	if len(byTail) >= len(byHead) {
		return byHead
	}
	// A pattern also names the folder that is spelled like it, such as "app/[id]/page".
	spelled, submodules := startingWith(f.paths, p.base+p.pattern), startingWith(f.mirrored, "/")
	return slices.Concat(mirror(byTail...), mirror(submodules...), spelled)
}

func mirror(paths ...string) []string {
	mirrored := make([]string, len(paths))
	for i, file := range paths {
		backwards := []byte(file)
		slices.Reverse(backwards)
		mirrored[i] = string(backwards)
	}
	return mirrored
}

func startingWith(sorted []string, head string) []string {
	from, _ := slices.BinarySearch(sorted, head)
	count := sort.Search(len(sorted)-from, func(i int) bool { return !strings.HasPrefix(sorted[from+i], head) })
	return sorted[from : from+count]
}
