// Package facts gathers what a completion receipt is written from, and held against: the diff, the
// policies, the checks and the cited files. It judges nothing and writes nothing.
package facts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/policy"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/textfile"
	"github.com/surety/surety/internal/tree"
)

// InvalidError is a fault in what the user gave.
type InvalidError struct{ error }

func invalid(format string, args ...any) error { return InvalidError{fmt.Errorf(format, args...)} }

// Request says what to gather.
type Request struct {
	Project                gate.Project
	Base, Policy, Manifest string
	// File is the receipt's path, which need not exist. Without one, Redirect may be the file itself.
	File     string
	Redirect fs.FileInfo
	Receipt  form.Receipt
	Register func(ctx context.Context, without string) (claims.Assessment, error)
}

// Facts are those of one moment, unless Moved.
type Facts struct {
	// Top is the checkout's folder, and Project its name.
	Top, Project, Head string
	Dirty, Moved       bool
	// Present are the files that a diff can tell of, and Ignored the others.
	Present, Ignored []string
	// Kept is the receipt's path if it is in the checkout, and is not left out of the diff.
	Kept string

	Diff Diff
	// Wider is the diff from the default base, where the receipt has chosen a later one.
	Wider *Diff
	// Commits gives, for each revision in the receipt that names a commit, what it is to HEAD.
	Commits map[string]Commit

	Policies policy.Set
	// PolicyFiles says whether each policy that the receipt names exists. OldPolicies has the fault of
	// each one in a base that cannot be read.
	PolicyFiles map[string]bool
	OldPolicies []string

	Checks   []gate.Surveyed
	Warnings []string
	// Undeclared are the labels of other commands that ran on this input, if a policy blocks some tool.
	Undeclared []string
	Claims     []claims.Claim
	// StaleFailures are the stale claims whose last results had a failure.
	StaleFailures []string
	// Files has each cited path.
	Files map[string]File
}

// Commit is what a revision is to HEAD.
type Commit struct {
	// Base is its merge base with HEAD, and Alike says that it has HEAD's files, the receipt aside.
	Base  string
	Alike bool
}

type gatherer struct {
	Request
	Facts
	repo *git.Repo
	root *os.Root
	now  *tree.Snapshot
	// receipt is the slash path of the file to leave out, if it is in the checkout.
	receipt string
	// policyPaths are the slash paths of the policies in the checkout.
	policyPaths []string
}

// Gather reads the facts. Even with an error it returns the policies that it has read, which say what to withhold.
func Gather(ctx context.Context, request Request) (Facts, error) {
	g := gatherer{Request: request}
	err := g.gather(ctx)
	return g.Facts, err
}

func (g *gatherer) gather(ctx context.Context) (err error) {
	if g.repo, err = git.Open(ctx, cmp.Or(g.Request.Project.Dir, ".")); err != nil {
		return fmt.Errorf("%w; a completion receipt is about a diff", err)
	}
	if g.root, err = os.OpenRoot(g.repo.Root); err != nil {
		return err
	}
	defer g.root.Close()
	for _, step := range []func(context.Context) error{g.policies, g.checkout, g.commits, g.evidence, g.cited, g.ignored, g.undeclared} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	after, err := tree.Checkout(ctx, g.repo, tree.Options{Untracked: true, Deep: true})
	if err == nil {
		g.Moved = after.Head != g.now.Head || after.IndexFingerprint != g.now.IndexFingerprint || after.Fingerprint != g.now.Fingerprint
	}
	return err
}

// inside gives the slash path of a file in the checkout, or "". It follows no link at the path's end.
func (g *gatherer) inside(base, path string) string {
	folder, name := filepath.Split(path)
	relative, err := filepath.Rel(g.repo.Root, filepath.Join(fspath.Real(base, cmp.Or(folder, ".")), name))
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return relative
}

// isReceipt says whether the content of a committed file is a completion receipt.
func isReceipt(content []byte) bool {
	text, err := textfile.Decode(content, textfile.Receipt)
	if err != nil {
		return false
	}
	r, err := form.Parse("", text)
	return err == nil && slices.ContainsFunc(r.Items, func(item form.Item) bool { return item.Field == form.Verdict && item.Line > 0 })
}

// checkout reads the files, and decides whether the receipt may be left out. A source file does not
// become a receipt by holding one.
func (g *gatherer) checkout(ctx context.Context) (err error) {
	if g.now, err = tree.Checkout(ctx, g.repo, tree.Options{Untracked: true, Deep: true}); err != nil {
		return err
	} else if g.now.Head == "" {
		return errors.New("the checkout has no commit yet, so there is no diff; make one")
	}
	g.Top, g.Facts.Project, g.Head, g.Present = g.repo.Root, filepath.Base(g.repo.Root), g.now.Head, g.now.Paths()
	if g.File == "" && g.Redirect != nil {
		for _, path := range g.uncommitted() {
			if info, err := g.root.Lstat(path); err == nil && os.SameFile(info, g.Redirect) {
				g.File = filepath.Join(g.repo.Root, path)
			}
		}
	}
	if g.File != "" {
		g.Kept = g.inside("", g.File)
	}
	if !slices.Contains([]string{".md", ".markdown", ".json", ".txt"}, strings.ToLower(filepath.Ext(g.File))) {
		g.File = ""
	} else if ok, err := g.disposable(ctx, g.Head, g.Kept); ok {
		g.receipt, g.Kept = g.Kept, ""
	} else if err != nil {
		return err
	}
	g.Dirty = slices.ContainsFunc(g.uncommitted(), func(path string) bool { return path != g.receipt })
	return nil
}

func (g *gatherer) disposable(ctx context.Context, commit, path string) (bool, error) {
	entry, content, err := g.repo.File(ctx, commit, path, textfile.Receipt)
	if textfile.IsTooLarge(err) {
		return false, nil
	}
	return err == nil && (entry.Path == "" || isReceipt(content)), err
}

func (g *gatherer) uncommitted() []string {
	return slices.Concat(g.now.Staged, g.now.Mismatched, g.now.Untracked)
}

// evidence reads the diff even if the checks cannot be read, as the base's policy says what their error may show.
func (g *gatherer) evidence(ctx context.Context) error {
	unread := g.checks(ctx)
	return cmp.Or(g.diffs(ctx), unread)
}

func (g *gatherer) checks(ctx context.Context) error {
	survey, err := g.Request.Project.Survey(ctx, gate.SurveyOptions{Manifest: g.Manifest, Without: g.File, Disposable: isReceipt})
	g.Checks, g.Warnings = survey.Checks, survey.Warnings
	if _, wrong := errors.AsType[*gate.InputError](err); wrong {
		return InvalidError{err}
	} else if err == nil && g.Register != nil {
		err = g.register(ctx)
	}
	return err
}

func (g *gatherer) register(ctx context.Context) error {
	without := ""
	if g.receipt != "" {
		without = filepath.Join(g.repo.Root, g.receipt)
	}
	assessed, err := g.Register(ctx, without)
	results := assessed.ByID()
	g.Claims = assessed.Claims
	for _, claim := range g.Claims {
		if claim.Status == claims.Stale && slices.ContainsFunc(claim.Needs, func(id string) bool { return results[id].Outcome == result.Fail }) {
			g.StaleFailures = append(g.StaleFailures, claim.ID)
		}
	}
	return err
}
