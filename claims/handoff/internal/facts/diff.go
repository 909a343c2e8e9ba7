package facts

import (
	"context"
	"slices"

	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/sets"
)

// Origin says who chose a base.
type Origin string

// The origins. All but Recorded are beyond the reach of the receipt's text.
const (
	Flag        Origin = "given by --base"
	Recorded    Origin = "recorded in the receipt"
	ForkPoint   Origin = "where this branch left the default one"
	Uncommitted Origin = "HEAD, by default"
	LastCommit  Origin = "before the last change, by default"
)

// defaultBranches are tried in order.
var defaultBranches = []string{"refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/remotes/origin/master", "refs/heads/main", "refs/heads/master"}

// maxLookBack bounds the search for a commit that changed something.
const maxLookBack = 100

// Diff is all that differs from a base: in HEAD, in the index or on disk.
type Diff struct {
	Base    string
	Origin  Origin
	Changed []string
	// Touched are further files that a policy is about: the receipt, and those that were changed and put back.
	Touched []string
	// OnlyOutputs says that nothing is changed but what the checks have left behind.
	OnlyOutputs bool
	// Secrets are on lines that the base lacks. Unscanned files could not be searched for them.
	Secrets   []Secret
	Unscanned []string
}

// Empty reports whether it shows no work.
func (d Diff) Empty() bool { return len(d.Changed) == 0 || d.OnlyOutputs }

func (g *gatherer) commits(ctx context.Context) error {
	g.Commits = map[string]Commit{}
	for _, item := range g.Receipt.Of(form.Base, form.Subject) {
		id, base, err := g.resolve(ctx, item.Value)
		if base != "" {
			var changed []string
			changed, err = g.repo.Between(ctx, id, g.Head)
			g.Commits[item.Value] = Commit{Base: base, Alike: len(changed) == 0 || slices.Equal(changed, []string{g.receipt})}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// resolve gives a revision's commit and its merge base with HEAD, where there are such.
func (g *gatherer) resolve(ctx context.Context, revision string) (id, base string, err error) {
	// Git dies on some revisions, such as the upstream of a branch that has none.
	if id, _ = g.repo.Commit(ctx, revision); id == "" {
		return "", "", context.Cause(ctx)
	}
	base, err = g.repo.MergeBase(ctx, id, g.Head)
	return id, base, err
}

func (g *gatherer) diffs(ctx context.Context) (err error) {
	if err := g.chooseBase(ctx); err != nil {
		return err
	}
	diffs := []*Diff{&g.Diff}
	if g.Wider != nil {
		diffs = append(diffs, g.Wider)
	}
	for _, d := range diffs {
		if err := g.policiesAt(ctx, d.Base); err != nil {
			return err
		}
	}
	for _, d := range diffs {
		if err := g.scan(ctx, d); err != nil {
			return err
		} else if err := g.history(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

func (g *gatherer) chooseBase(ctx context.Context) error {
	if g.Base != "" {
		_, base, err := g.resolve(ctx, g.Base)
		if err == nil && base == "" {
			return invalid("--base %s names no commit that shares history with HEAD; a shallow clone may lack it", g.Base)
		} else if err == nil {
			g.Diff, err = g.diff(ctx, base, Flag)
		}
		return err
	}
	usual, err := g.defaultDiff(ctx)
	g.Diff = usual
	recorded := g.Receipt.Of(form.Base)
	if err != nil || len(recorded) == 0 {
		return err
	}
	base := g.Commits[recorded[0].Value].Base
	if base == "" || base == usual.Base {
		return nil
	}
	if older, err := g.repo.MergeBase(ctx, base, usual.Base); err != nil {
		return err
	} else if older != base {
		g.Wider = &usual
	}
	g.Diff, err = g.diff(ctx, base, Recorded)
	return err
}

// defaultDiff is the first that is not empty: of the branch, of what is uncommitted, or of the last commit.
func (g *gatherer) defaultDiff(ctx context.Context) (Diff, error) {
	for _, branch := range defaultBranches {
		id, base, err := g.resolve(ctx, branch)
		if err != nil {
			return Diff{}, err
		} else if base != "" && base != g.Head {
			if d, err := g.diff(ctx, base, ForkPoint); err != nil || !d.Empty() {
				return d, err
			} else if undone, err := g.undone(ctx, base); err != nil || undone {
				return d, err
			}
		}
		if id != "" {
			break
		}
	}
	empty, err := g.diff(ctx, g.Head, Uncommitted)
	if err != nil || !empty.Empty() {
		return empty, err
	}
	commit := g.Head
	for range maxLookBack {
		if commit, err = g.repo.Commit(ctx, commit+"^"); commit == "" {
			break
		} else if d, err := g.diff(ctx, commit, LastCommit); err != nil || !d.Empty() {
			return d, err
		}
	}
	return empty, err
}

func (g *gatherer) diff(ctx context.Context, base string, origin Origin) (Diff, error) {
	committed, err := g.repo.Between(ctx, base, g.Head)
	if err != nil {
		return Diff{}, err
	}
	excused, err := g.disposable(ctx, base, g.receipt)
	isExcused := func(path string) bool { return excused && path == g.receipt }
	committed = slices.DeleteFunc(committed, isExcused)
	changed := slices.Concat(committed, slices.DeleteFunc(g.uncommitted(), isExcused))
	// A check is bound to a commit only if all that is uncommitted are outputs.
	onCommit := slices.ContainsFunc(g.Checks, func(c gate.Surveyed) bool { return c.Input.Mode == "committed" })
	return Diff{Base: base, Origin: origin, Changed: sets.Sorted(changed), OnlyOutputs: onCommit && len(committed) == 0}, err
}
