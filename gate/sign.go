package gate

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/gate/internal/attest"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/revision"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/internal/textfile"
)

// SignOptions say how [Project.Sign] decides and signs.
type SignOptions struct {
	ReadyOptions
	// Key is the path of an OpenSSH ed25519 private key without a passphrase.
	Key string
	// Out, if set, is a file outside the input and the evidence folder, which the envelope replaces at one stroke.
	Out string
}

// Sign decides as [Project.Ready] does, and returns the verdict with its DSSE envelope, also if
// it is blocked. It refuses, and writes nothing, unless the verdict is about exactly one commit.
func (p Project) Sign(ctx context.Context, opts SignOptions) (v Verdict, envelope []byte, err error) {
	key, err := readKey(opts.Key)
	if err != nil {
		return Verdict{}, nil, err
	}
	r, err := p.rule(ctx, opts.ReadyOptions)
	if err != nil {
		return Verdict{}, nil, err
	}
	top, commit, err := r.oneCommit(ctx)
	if err != nil {
		return Verdict{}, nil, fmt.Errorf("not signed: %w", err)
	}
	if envelope, err = attest.Sign(r.statement(top, commit), key); err == nil && opts.Out != "" {
		err = writeEnvelope(opts, top, r.evidence, envelope)
	}
	if err != nil {
		return Verdict{}, nil, err
	}
	return r.view(ctx), envelope, nil
}

var keyLimit = textfile.Limit{Name: "key or signers", MiB: 4}

func readKey(path string) (ed25519.PrivateKey, error) {
	text, err := textfile.Read(path, keyLimit)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		// What was given for a path may be the key itself.
		return nil, usage("--sign takes the path of a key file: %v", failed.Err)
	} else if err != nil {
		return nil, usage("%v", err)
	}
	key, err := attest.ParseKey(text)
	if err != nil {
		return nil, usage("%s: %v", path, err)
	}
	return key, nil
}

// oneCommit returns the checkout's top and its HEAD, if the config and each required check are about
// that commit alone. It looks at the files once more, last of all, so that a change meanwhile shows.
func (r ruling) oneCommit(ctx context.Context) (top, commit string, err error) {
	repo, err := git.Open(ctx, r.root)
	if err == nil {
		commit, err = repo.Head(ctx)
	}
	if err != nil || commit == "" {
		return "", "", cmp.Or(err, errors.New("the checkout has no commit yet"))
	}
	var outputs []string
	for _, check := range r.checks {
		if check.InputRoot == repo.Root {
			outputs = append(outputs, check.Outputs...)
		}
	}
	ownErr := r.requireOwnConfig(ctx, repo, commit)
	if err := requireClean(ctx, repo.Root, commit, outputs); err != nil {
		return "", "", err
	}
	for i, check := range r.checks {
		switch cause := check.notAbout(repo.Root, commit); {
		case cause == "" || check.Informational:
		case r.Checks[i].Outcome == ready.Changed: // it is bound as the revision declares it, so the cause would mislead
			return "", "", fmt.Errorf("check %s is not as commit %s requires it; leave out --sign to see how", check.Label, r.policyFrom)
		default:
			return "", "", fmt.Errorf("check %s %s", check.Label, cause)
		}
	}
	return repo.Root, commit, ownErr
}

func (g gathered) notAbout(top, commit string) string {
	switch {
	case g.Fault != nil:
		return "has no input: " + g.Fault.Error()
	case g.Input.Mode == receipt.SourceOnly:
		return "is source-only, and so about no commit; take `sourceOnly` off it, or make it informational"
	case g.InputRoot != top:
		return "runs in another checkout, " + g.InputRoot
	case g.Input.Mode != receipt.Committed:
		return "is bound to uncommitted changes; commit them or remove them, and run it again"
	case g.Input.ID != commit:
		return "was judged on " + g.Input.ID + ", and HEAD has moved since"
	}
	return ""
}

// requireOwnConfig is needed because a clean checkout may hold a config that git ignores.
func (r ruling) requireOwnConfig(ctx context.Context, repo *git.Repo, commit string) error {
	if r.own == nil {
		return nil
	}
	head, err := revision.Open(ctx, repo, commit)
	if err != nil {
		return err
	}
	committed, err := head.Config(ctx, r.root)
	if err != nil {
		return fmt.Errorf("the config is not the commit's own: %w", err)
	} else if committed.Root != r.root || committed.Digest != r.own.Digest {
		return errors.New("the config is not the commit's own; commit " + config.FileName + " and all that it includes")
	}
	return nil
}

// requireClean lets outputs excuse untracked files, and no tracked one.
func requireClean(ctx context.Context, top, commit string, outputs []string) error {
	in, fault := input.Locate(ctx, top, receipt.Committed)
	if fault != nil {
		return fault
	}
	s, fault := in.Snapshot(ctx, decide.Check{Mode: receipt.Committed})
	if fault != nil {
		return fault
	} else if s.Head != commit {
		return fmt.Errorf("HEAD has moved from %s to %s", commit, s.Head)
	}
	untracked := slices.DeleteFunc(s.Untracked, func(path string) bool { return decide.Matches(outputs, path) })
	if paths := sets.Sorted(s.Staged, s.Mismatched, untracked); len(paths) > 0 {
		return fmt.Errorf("a signed verdict is about a commit, and the checkout differs from HEAD in %s", plain.List(paths))
	}
	return nil
}

func (r ruling) statement(top, commit string) attest.Verdict {
	v := attest.Verdict{Commit: commit, ConfigDigest: digest.Of(), PolicyFrom: r.policyFrom, Reasons: codes(r.Reasons)}
	v.Config, _ = filepath.Rel(top, filepath.Join(r.root, config.FileName)) // both are absolute
	if r.own != nil {
		v.ConfigDigest = r.own.Digest
	}
	for i, s := range r.Checks {
		if r.checks[i].Informational {
			continue
		}
		known := r.checks[i].known
		check := attest.Check{Label: r.checks[i].Label, Declaration: known.Declaration, Outcome: s.Outcome, Reasons: codes(s.Reasons)}
		if known.Chain != nil {
			for _, a := range known.Chain.Voices(known.Declaration) {
				if sum := a.Finish.Receipt; sum != "" && !slices.Contains(check.Receipts, sum) {
					check.Receipts = append(check.Receipts, sum)
				}
			}
		}
		if s.Waiver != nil {
			check.Waiver = &attest.Waiver{Reason: s.Waiver.Reason, Author: s.Waiver.Author}
		}
		v.Checks = append(v.Checks, check)
	}
	return v
}

func writeEnvelope(opts SignOptions, top, evidence string, envelope []byte) error {
	path := fspath.Real("", opts.Out)
	if fspath.Within(top, path) {
		return usage("--out %s is inside the input %s; name a file outside it", opts.Out, top)
	} else if fspath.Within(evidence, path) {
		return usage("--out %s is inside the evidence folder %s; name a file outside it", opts.Out, evidence)
	}
	if old, err := os.Stat(path); err == nil {
		if key, err := os.Stat(opts.Key); !old.Mode().IsRegular() || (err == nil && os.SameFile(old, key)) {
			return usage("--out %s is the key, or is not a regular file", opts.Out)
		}
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return usage("--out %s: there is no folder %s", opts.Out, filepath.Dir(path))
	}
	return renameio.WriteFile(path, envelope, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}
