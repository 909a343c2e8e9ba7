package specs

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/commit"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/tree"
)

// commit commits what a verification wrote, less the proof files that git ignores. Ignored
// receipts are an error, since the commit is made for them.
func (p *proved) commit(ctx context.Context, subject string, written []string) (string, error) {
	if p.files.Repo == nil {
		return "", errors.New("git tracks no file of this project")
	}
	out, err := p.files.Repo.Output(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ":(literal)"+p.files.FromTop(spec.Folder))
	if err != nil {
		return "", err
	}
	ignored := map[string]bool{}
	for file := range strings.SplitSeq(string(out), "\x00") {
		ignored[file] = true
	}
	return commit.Paths(ctx, p.tree.Root, subject, slices.DeleteFunc(slices.Clone(written), func(file string) bool {
		return spec.IsProofFile(file) && ignored[p.files.FromTop(file)]
	}))
}

// uncommitted returns HEAD, if there is one, and a warning for each spec that differs from it. Before
// a commit, it also warns of each other such file that a proved feature is bound to.
func (p *proved) uncommitted(ctx context.Context, forCommit bool) (head string, warnings []Warning, err error) {
	if p.files.Repo == nil {
		return "", nil, nil
	}
	isSpec := func(file string) bool { return strings.HasPrefix(file, spec.Folder+"/") && path.Ext(file) == ".md" }
	var bound map[string]bool
	if forCommit {
		bound = p.bound()
	}
	unbound := func(file string) bool {
		file = p.files.FromRoot(file)
		return !isSpec(file) && !bound[file]
	}
	s, err := tree.Checkout(ctx, p.files.Repo, tree.Options{Deep: true, Exclude: unbound})
	if err != nil {
		return "", nil, err
	}
	for _, file := range sets.Sorted(slices.DeleteFunc(slices.Concat(s.Staged, s.Mismatched, s.Untracked), unbound)) {
		what := "uncommitted changes that a receipt is bound to"
		if file = p.files.FromRoot(file); isSpec(file) {
			what = "uncommitted spec changes"
		}
		warnings = append(warnings, Warning{File: file, Message: what + "; commit them too, or an audit of HEAD will not match"})
	}
	return s.Head, warnings, nil
}

// bound holds the test files and Scope files of the proved features.
func (p *proved) bound() map[string]bool {
	bound := map[string]bool{}
	for _, f := range p.features {
		if !f.Status.Proved() {
			continue
		}
		inScope, _ := p.files.Match(f.Spec) // openProject has checked each Scope.
		files := slices.Clone(inScope)
		for _, e := range f.Entries {
			files = append(files, p.files.Named(e.TestFile)...)
		}
		for _, file := range files {
			bound[file] = true
		}
	}
	return bound
}
