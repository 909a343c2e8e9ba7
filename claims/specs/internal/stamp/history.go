package stamp

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/textfile"
	"github.com/surety/surety/internal/tree"
)

// Judge returns a verdict for every stamp of these specs. Without a stamp it starts no process.
func Judge(ctx context.Context, files *scope.Files, specs []*spec.Spec) ([]Verdict, error) {
	h := history{files: files}
	var verdicts []Verdict
	for _, s := range specs {
		for _, proof := range s.Proofs {
			if proof.Stamp == nil {
				continue
			}
			found, err := h.gather(ctx, s, proof)
			if err != nil {
				return nil, err
			}
			reason := staleness(s, proof, found)
			verdicts = append(verdicts, Verdict{Spec: s, Proof: proof, Fresh: reason == "", Reason: reason})
		}
	}
	return verdicts, nil
}

// history asks git about stamps, and asks about each commit once. Its paths lead from the top of
// the checkout.
type history struct {
	files       *scope.Files
	head        string
	uncommitted []string
	commits     map[string]*past
}

// past is a stamp's commit. id is empty if it is unknown.
type past struct {
	id       string
	ancestor bool
	touched  []string
	specs    map[string]string
}

func (h *history) gather(ctx context.Context, s *spec.Spec, proof spec.Proof) (facts, error) {
	f := facts{checkout: h.files.Repo != nil}
	if !f.checkout || len(s.Scope) == 0 {
		return f, nil
	}
	at, err := h.since(ctx, strings.ToLower(proof.Stamp.Commit))
	if err != nil {
		return f, err
	}
	if f.known, f.ancestor = at.id != "", at.ancestor; !f.ancestor {
		return f, nil
	}
	inScope, err := h.files.Match(s)
	if err != nil {
		return f, err
	}
	if f.then, err = h.asStamped(ctx, s, proof, at); err != nil {
		return f, err
	}
	f.inScope, f.committed, f.uncommitted = len(inScope), h.touching(s, f.then, at.touched), h.touching(s, f.then, h.uncommitted)
	return f, nil
}

// touching returns the paths that are in a spec's Scope, or were in it then: to take a changed file
// out of the Scope does not renew a stamp.
func (h *history) touching(s, then *spec.Spec, paths []string) []string {
	// Today's Scope has been matched already, and an old one that cannot be read names nothing.
	now, _ := h.files.Among(s, paths)
	before, _ := h.files.Among(cmp.Or(then, s), paths)
	// Stamping edits the spec, so only the wording of its rules is held against it.
	return slices.DeleteFunc(sets.Sorted(now, before), func(file string) bool {
		return strings.HasPrefix(file, spec.Folder+"/") && path.Base(file) == path.Base(s.Path)
	})
}

// asStamped returns a spec as it was when a stamp was made, or nil if no commit holds it.
func (h *history) asStamped(ctx context.Context, s *spec.Spec, proof spec.Proof, at *past) (*spec.Spec, error) {
	then, err := h.read(ctx, at.specs[s.Name])
	if err != nil || states(then, proof) {
		return then, err
	}
	// Another tool may stamp a rule that is not committed yet.
	first, err := h.firstStamped(ctx, s, proof, at.id)
	return cmp.Or(first, then), err
}

// firstStamped returns the oldest committed version of a spec that carries this stamp, if there is one.
func (h *history) firstStamped(ctx context.Context, s *spec.Spec, proof spec.Proof, since string) (*spec.Spec, error) {
	anywhere := ":(literal)" + h.files.FromTop(spec.Folder)
	out, err := h.files.Repo.Output(ctx, "rev-list", "--reverse", "--topo-order", "--full-history", since+".."+h.head, "--", anywhere)
	if err != nil {
		return nil, err
	}
	for id := range strings.FieldsSeq(string(out)) {
		specs, err := h.specsAt(ctx, id)
		if err != nil {
			return nil, err
		}
		then, err := h.read(ctx, specs[s.Name])
		if err != nil {
			return nil, err
		}
		if then != nil && slices.ContainsFunc(then.Proofs, func(p spec.Proof) bool {
			return p.ID == proof.ID && p.Stamp != nil && *p.Stamp == *proof.Stamp
		}) {
			return then, nil
		}
	}
	return nil, nil
}

// look reads the state of the checkout, once.
func (h *history) look(ctx context.Context) error {
	if h.commits != nil {
		return nil
	}
	now, err := tree.Checkout(ctx, h.files.Repo, tree.Options{Deep: true})
	if err != nil {
		return err
	}
	h.head, h.uncommitted, h.commits = now.Head, sets.Sorted(now.Staged, now.Mismatched, now.Untracked), map[string]*past{}
	return nil
}

func (h *history) since(ctx context.Context, commit string) (*past, error) {
	if err := h.look(ctx); err != nil || h.commits[commit] != nil {
		return h.commits[commit], err
	}
	at, repo := &past{}, h.files.Repo
	h.commits[commit] = at
	id, err := repo.Commit(ctx, commit)
	// A branch can be named like a commit, and would follow HEAD.
	if err != nil || h.head == "" || !strings.HasPrefix(id, commit) {
		return at, err
	}
	base, err := repo.MergeBase(ctx, id, h.head)
	if at.id, at.ancestor = id, base == id; !at.ancestor {
		return at, err
	}
	// The log finds a change that was undone. It shows a merge only where that differs from every
	// parent, so the plain difference finds a merge that took the other side's older file.
	each, err := repo.Output(ctx, "log", "--format=", "--no-show-signature", "--root", "-c", "--name-only", "-z",
		"--no-renames", "--no-relative", "--ignore-submodules=none", id+".."+h.head, "--")
	if err != nil {
		return nil, err
	}
	net, err := repo.Between(ctx, id, h.head)
	if err != nil {
		return nil, err
	}
	at.touched = sets.Sorted(net, strings.FieldsFunc(string(each), func(r rune) bool { return r == 0 }))
	at.specs, err = h.specsAt(ctx, at.id)
	return at, err
}

// specsAt returns the blob of each spec of a commit, by name, as a spec may have moved since.
func (h *history) specsAt(ctx context.Context, commit string) (map[string]string, error) {
	entries, err := h.files.Repo.Tree(ctx, commit)
	blobs, folder := map[string]string{}, h.files.FromTop(spec.Folder)
	for _, entry := range entries {
		below, ok := strings.CutPrefix(entry.Path, folder+"/")
		if ok && path.Ext(below) == ".md" && !strings.Contains("/"+below, "/.") && entry.Mode != git.Gitlink {
			blobs[spec.Stem(below)] = entry.ID
		}
	}
	return blobs, err
}

// read parses a committed spec, if blob names one. Of one that was invalid it keeps what can be read.
func (h *history) read(ctx context.Context, blob string) (*spec.Spec, error) {
	if blob == "" {
		return nil, nil
	}
	raw, err := h.files.Repo.Blob(ctx, blob, spec.Limit)
	if err != nil && !textfile.IsTooLarge(err) {
		return nil, err
	}
	text, _ := textfile.Decode(raw, spec.Limit)
	then, _ := spec.Parse(blob, string(text))
	return then, nil
}
