package declared

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/tree"
)

// FromConfig binds the config's checks to the input as it is now.
func FromConfig(ctx context.Context, c *config.Config) []Check {
	b := newBinder()
	checks := make([]Check, len(c.Checks))
	for i, declared := range c.Checks {
		check := fromConfig(c.Root, declared)
		in := b.locate(ctx, &check)
		check.Produce.OtherReports = otherReports(c, declared)
		check.Outputs, check.AllowRewrite = b.outputs(ctx, c, declared, in), rebase(declared.AllowRewrite, c.Root, in.Root)
		b.identify(ctx, &check, in)
		check.boundBy = b
		checks[i] = check
	}
	return checks
}

func fromConfig(root string, c config.Check) Check {
	check := Check{
		Check: decide.Check{Label: c.Label, Cwd: fspath.Real(root, c.Cwd), Argv: words(c.Run), Mode: receipt.Committed, AllowDaemons: c.AllowDaemons},
		Root:  root, Env: map[string]string{}, Timeout: c.Timeout, Informational: c.Informational, Empirical: c.Empirical,
		BuildInputs: c.BuildInputs,
		Produce: produce.Spec{
			Producer: c.Producer, FindingCodes: c.FindingCodes, SkipCodes: c.SkipCodes,
			Reports: c.Reports, JSON: c.JSON, RequiredTests: c.RequiredTests,
		},
	}
	if c.SourceOnly != "" {
		check.Mode, check.Identity = receipt.SourceOnly, c.SourceOnly
	}
	for name, value := range c.Env {
		check.Env[name] = string(value)
	}
	if c.Reuse != nil {
		check.Reuse = &Reuse{Env: c.Reuse.Env, Tools: c.Reuse.Tools, Inputs: c.Reuse.Inputs}
		for _, probe := range c.Reuse.Probes {
			check.Reuse.Probes = append(check.Reuse.Probes, words(probe))
		}
	}
	return check
}

func otherReports(c *config.Config, of config.Check) (others []produce.OtherReport) {
	for _, other := range c.Checks {
		if other.Label != of.Label {
			for _, glob := range other.Reports {
				others = append(others, produce.OtherReport{Label: other.Label, Glob: glob})
			}
		}
	}
	return others
}

func words(list []config.Word) []string {
	texts := make([]string, len(list))
	for i, word := range list {
		texts[i] = string(word)
	}
	return texts
}

// rebase respells globs that are relative to one folder for another, above or below it. Going
// down, it keeps only those that plainly reach there: leaving one out allows less, never more.
func rebase(globs []string, from, to string) []string {
	var rebased []string
	up, _ := filepath.Rel(to, from) // both are absolute
	down, _ := filepath.Rel(from, to)
	for _, glob := range globs {
		if from == to {
			rebased = append(rebased, glob)
		} else if filepath.IsLocal(up) {
			rebased = append(rebased, quoteGlob(up)+"/"+glob)
		} else if rest, found := strings.CutPrefix(glob, quoteGlob(down)+"/"); found || (filepath.IsLocal(down) && strings.HasPrefix(glob, "**/")) {
			rebased = append(rebased, rest)
		}
	}
	return rebased
}

var quoteGlob = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`).Replace

// binder reads each input once, however many checks share it.
type binder struct {
	inputs    map[string]input.Input
	snapshots map[string]*tree.Snapshot
	// untracked says, of a checkout and a glob, that the glob is known to match no tracked file.
	untracked map[[2]string]bool
}

func newBinder() binder {
	return binder{inputs: map[string]input.Input{}, snapshots: map[string]*tree.Snapshot{}, untracked: map[[2]string]bool{}}
}

// AsBound is the check with its input observed as it was read for the binding, which saves reading
// it again. That can be the first of two looks, and never the last.
func (c Check) AsBound() Check {
	c.recall = c.boundBy.snapshots != nil
	return c
}

func (b binder) locate(ctx context.Context, c *Check) input.Input {
	if c.recall {
		b = c.boundBy
	}
	key := list(c.Cwd, string(c.Mode))
	in, known := b.inputs[key]
	if info, err := os.Stat(c.Cwd); err != nil || !info.IsDir() {
		in, c.Fault = input.Input{Root: c.Cwd}, &reason.Error{Code: reason.CwdNotDirectory, Detail: c.Cwd + " is not a directory"}
	} else if !known {
		if in, c.Fault = input.Locate(ctx, c.Cwd, c.Mode); c.Fault != nil {
			c.Fault.Detail += "; without a checkout, bind the files as they are with `sourceOnly`"
		} else if in, c.Fault = in.Widen(ctx, c.Root); c.Fault == nil {
			b.inputs[key] = in
		}
	}
	top := in.Root
	if c.Mode == receipt.SourceOnly {
		top = c.Root
	}
	c.InputRoot, c.located = in.Root, in
	c.Place, _ = filepath.Rel(top, c.Cwd) // both are absolute
	return in
}

// identify gives a check the identity of its input as it is now, and returns what it read.
func (b binder) identify(ctx context.Context, c *Check, in input.Input) *tree.Snapshot {
	if c.Fault != nil {
		return nil
	} else if c.recall {
		b = c.boundBy
	}
	whole := c.Check
	if whole.Mode == receipt.Committed {
		whole.Mode = receipt.Worktree
	}
	key := list(in.Root, string(whole.Mode), list(c.Outputs...))
	s := b.snapshots[key]
	if s == nil {
		if s, c.Fault = in.Snapshot(ctx, whole); c.Fault != nil {
			return nil
		}
		b.snapshots[key] = s
	}
	switch c.Head = s.Head; {
	case decide.OnlyOutputs(c.Check, s):
		c.Fault = &reason.Error{Code: reason.OnlyOutputs, Detail: c.Cwd + " holds no file but the check's own outputs, so no change could show; narrow `outputs` and `reports`"}
		return nil
	case c.Mode == receipt.SourceOnly:
		c.Fingerprint = s.Fingerprint
	case s.Head == "":
		c.Fault = &reason.Error{Code: reason.HeadMismatch, Detail: "the checkout has no commit yet; make one, or bind the files as they are with `sourceOnly`"}
		return nil
	case decide.Incomplete(s) != "":
		c.Fault = input.Incomplete(s)
		return nil
	case decide.Dirty(s):
		c.Mode, c.Identity = receipt.Worktree, decide.WorktreeID(s.Head, s.IndexFingerprint, s.Fingerprint)
	default:
		c.Mode, c.Identity = receipt.Committed, s.Head
	}
	c.Input = inputOf(c.Check)
	return s
}

func inputOf(c decide.Check) history.Input {
	if c.Mode == receipt.SourceOnly {
		return history.Input{Mode: c.Mode, ID: c.Fingerprint}
	}
	return history.Input{Mode: c.Mode, ID: c.Identity}
}

// OnCommit is the check as it runs without --worktree. On a dirty tree the recorder refuses it, and
// the refusal is kept under the worktree that it was about.
func (c Check) OnCommit() Check {
	if c.Mode == receipt.Worktree && c.Head != "" {
		c.Mode, c.Identity = receipt.Committed, c.Head
	}
	return c
}
